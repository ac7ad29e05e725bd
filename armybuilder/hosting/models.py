from django.db import models


class Unused(models.Model):
    """A row of another table that nothing has referred to since this time."""

    table = models.CharField(max_length=100)
    row = models.CharField(max_length=64)
    since = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "row"], name="one_mark_per_row")]

    def __str__(self) -> str:
        return f"{self.table} {self.row}"
