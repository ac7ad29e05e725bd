from django.db import models
from django.utils import timezone

from armybuilder.accounts.keys import new_key


class PrintJob(models.Model):
    """A print that the worker makes. Whoever has its key may watch it and take its file.

    Its worker keeps moving `deadline` on, so it passes soon after that worker dies, on whichever machine.
    """

    key = models.CharField(max_length=32, unique=True, default=new_key)
    request = models.JSONField()
    name = models.CharField(max_length=100)
    preview = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True, db_index=True)
    started = models.DateTimeField(null=True)
    deadline = models.DateTimeField()
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    pages = models.PositiveIntegerField(default=0)
    notices = models.JSONField(default=list)
    failure = models.TextField(blank=True)
    file = models.FileField(upload_to="prints")

    def __str__(self) -> str:
        return self.name

    @property
    def status(self) -> str:
        if self.file:
            return "done"
        if self.error:
            return "failed"
        return "running" if self.started else "waiting"

    @property
    def error(self) -> str:
        if self.failure or self.file or timezone.now() < self.deadline:
            return self.failure
        if self.started:
            return "The print was interrupted, or took too long. Try again, or print fewer cards at once."
        return "The print was never started, as the site is too busy or its worker is not running. Try again."
