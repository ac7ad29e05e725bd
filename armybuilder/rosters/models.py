from django.conf import settings
from django.db import models

from armybuilder.accounts.keys import new_key
from catalog.library.models import Image, Release


class Snapshot(models.Model):
    """An army at one revision. `undo_to` and `redo_to` are the revisions that those two steps would bring back."""

    revision = models.PositiveIntegerField(default=1)
    release = models.ForeignKey(Release, models.PROTECT, related_name="+")
    document = models.JSONField()
    change = models.CharField(max_length=400)
    undo_to = models.PositiveIntegerField(null=True)
    redo_to = models.PositiveIntegerField(null=True)

    class Meta:
        abstract = True


class Roster(Snapshot):
    """The army as it is now. It has a view key only while it is shared."""

    edit_key = models.CharField(max_length=32, unique=True, default=new_key)
    view_key = models.CharField(max_length=32, unique=True, null=True, blank=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="rosters")
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    name = models.CharField(max_length=320)
    pictures = models.ManyToManyField(Image, related_name="rosters")
    created = models.DateTimeField(auto_now_add=True)
    updated = models.DateTimeField(auto_now_add=True)
    deleted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Revision(Snapshot):
    """The army as it was before an edit."""

    roster = models.ForeignKey(Roster, models.CASCADE, related_name="history")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["roster", "revision"], name="one_snapshot_per_revision")]

    def __str__(self) -> str:
        return f"Revision {self.revision}: {self.change}"
