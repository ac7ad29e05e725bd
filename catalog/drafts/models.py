from uuid import uuid4

from django.conf import settings
from django.db import models

from catalog.library.models import Image, StoredPack


class Draft(models.Model):
    """A pack as its authors are working on it. `stamp` changes with `revision`, and names that content in caches."""

    pack = models.OneToOneField(StoredPack, models.CASCADE, related_name="draft")
    name = models.CharField(max_length=300)
    revision = models.PositiveIntegerField(default=0)
    stamp = models.UUIDField(default=uuid4)
    updated = models.DateTimeField(auto_now_add=True)
    columns = models.JSONField(default=dict)
    card_check = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name


class Piece(models.Model):
    """One entry, declaration, patch or section. A deleted one keeps its row, so that undo puts it back in its place."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="pieces")
    key = models.CharField(max_length=700)
    group = models.CharField(max_length=320)
    position = models.PositiveIntegerField()
    data = models.JSONField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "key"], name="one_piece_per_key")]
        indexes = [models.Index(fields=["draft", "group", "position"])]

    def __str__(self) -> str:
        return self.key


class Step(models.Model):
    """One save, import or undo."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="steps")
    revision = models.PositiveIntegerField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    summary = models.CharField(max_length=400)
    created = models.DateTimeField(auto_now_add=True)
    undoes = models.OneToOneField("self", models.CASCADE, null=True, related_name="undone_by")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "revision"], name="one_step_per_revision")]

    def __str__(self) -> str:
        return self.summary


class Change(models.Model):
    step = models.ForeignKey(Step, models.CASCADE, related_name="changes")
    key = models.CharField(max_length=700, db_index=True)
    before = models.JSONField(null=True)
    after = models.JSONField(null=True)

    def __str__(self) -> str:
        return self.key


class Picture(models.Model):
    """Art that the draft's entries may name. It stays when they stop, so that undo can bring it back."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="pictures")
    path = models.CharField(max_length=300)
    image = models.ForeignKey(Image, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["draft", "path"], name="one_picture_per_path")]

    def __str__(self) -> str:
        return self.path


class Upload(models.Model):
    """A spreadsheet or pasted text, kept between its preview and its import."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=200)
    content = models.BinaryField()
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name
