from django.conf import settings
from django.db import models

from catalog.library.models import StoredPack


class Collection(models.Model):
    """The models that one user, or else one browser, has for a game: a count for each unit's ref.

    `pack` is the game itself, so they count in every release of it and in all that builds on it.
    """

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="collections")
    browser = models.CharField(max_length=64, blank=True)
    pack = models.ForeignKey(StoredPack, models.CASCADE, related_name="+")
    counts = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "pack"], name="one_collection_per_user"),
            models.UniqueConstraint(
                fields=["browser", "pack"], condition=models.Q(owner=None), name="one_collection_per_browser"
            ),
        ]

    def __str__(self) -> str:
        return f"Models for {self.pack}"
