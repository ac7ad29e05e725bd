from django.conf import settings
from django.db import models


class Visibility(models.TextChoices):
    PUBLIC = "public"
    UNLISTED = "unlisted"
    PRIVATE = "private"


class StoredPack(models.Model):
    """A pack's place in the library. Its content is in its releases. A bundled pack has no owner."""

    slug = models.CharField(max_length=100, unique=True)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="packs")
    coauthors = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="coauthored_packs")

    def __str__(self) -> str:
        return self.slug


class Image(models.Model):
    digest = models.CharField(max_length=64, primary_key=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.digest


class Release(models.Model):
    """Never changes. `content` is the pack's canonical JSON; the text fields repeat it, for lists and search.

    One without a number is a snapshot: it is in no list, and is reached only through what is pinned to it.
    """

    pack = models.ForeignKey(StoredPack, models.PROTECT, related_name="releases")
    number = models.PositiveIntegerField(null=True)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    digest = models.CharField(max_length=64, db_index=True)
    schema = models.PositiveSmallIntegerField()
    content = models.BinaryField()
    bases = models.ManyToManyField("self", symmetrical=False, related_name="dependents")
    images = models.ManyToManyField(Image, related_name="releases")
    name = models.CharField(max_length=300)
    summary = models.TextField(blank=True)
    credit = models.CharField(max_length=300, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "number"], name="one_release_per_number")]

    def __str__(self) -> str:
        return f"{self.name}, release {self.number}" if self.number else self.name
