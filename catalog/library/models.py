import secrets

from django.conf import settings
from django.db import models

LONGEST_ID = 100
# Between a pack's id and its key, in the address of an unlisted release.
KEY_SIGN = "~"


def new_pack_key() -> str:
    return secrets.token_hex(16)


class Visibility(models.TextChoices):
    """From the widest audience to the narrowest."""

    PUBLIC = "public"
    UNLISTED = "unlisted"
    PRIVATE = "private"


class Purpose(models.TextChoices):
    RELEASE = "release"
    PLAYTEST = "playtest", "A draft, as it was"
    MIX = "mix", "Packs that a player uses together"
    LAYER = "layer", "Rules made up on top of a release"
    CARRIED = "carried", "A base that came with a pack from elsewhere"


class StoredPack(models.Model):
    """A pack's place in the library. Its content is in its releases. A bundled pack has no owner."""

    slug = models.CharField(max_length=LONGEST_ID, unique=True)
    # Opens its unlisted releases.
    key = models.CharField(max_length=32, default=new_pack_key, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="packs")
    coauthors = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="coauthored_packs")

    class Meta:
        verbose_name = "pack"

    def __str__(self) -> str:
        return self.slug


class Image(models.Model):
    digest = models.CharField(max_length=64, primary_key=True)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.digest


class Release(models.Model):
    """Its content never changes; who may see it can.

    One without a number is a snapshot: it is in no list, and is reached only through what is pinned to it.
    """

    pack = models.ForeignKey(StoredPack, models.PROTECT, related_name="releases")
    number = models.PositiveIntegerField(null=True)
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.RELEASE)
    digest = models.CharField(max_length=64, db_index=True)
    schema = models.PositiveSmallIntegerField()
    bases = models.ManyToManyField("self", symmetrical=False, related_name="dependents")
    # Its bases, their bases, and so on.
    beneath = models.ManyToManyField("self", symmetrical=False, related_name="above")
    images = models.ManyToManyField(Image, related_name="releases")
    publisher = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)
    notes = models.TextField(blank=True)
    # Sentences that say what differs from the release numbered `since`.
    changes = models.JSONField(default=list)
    since = models.PositiveIntegerField(null=True)

    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    withdrawn = models.BooleanField(default=False)
    takedown = models.CharField("reason for taking it down", max_length=300, blank=True)
    # It, or something beneath it, has been taken down.
    blocked = models.BooleanField(default=False)

    # These repeat the content, so that lists need not open it.
    name = models.CharField(max_length=300)
    summary = models.TextField(blank=True)
    credit = models.CharField(max_length=300, blank=True)
    licence = models.TextField(blank=True)
    homebrew = models.BooleanField(default=False)
    game_slug = models.CharField(max_length=LONGEST_ID, db_index=True)
    game_name = models.CharField(max_length=300)
    cover = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pack", "number"], name="one_release_per_number")]

    def __str__(self) -> str:
        return f"{self.name}, release {self.number}" if self.number else self.name

    @property
    def private(self) -> bool:
        return self.visibility == Visibility.PRIVATE

    @property
    def address(self) -> str:
        """Its pack as a link or a request names it: the id, and for an unlisted release the key too."""
        if self.purpose in (Purpose.MIX, Purpose.LAYER):
            base = self.beneath.filter(pack=self.pack_id, number__isnull=False).defer(*BULKY).first()
            return base.address if base else self.pack.slug
        unlisted = self.number and self.visibility == Visibility.UNLISTED
        return f"{self.pack.slug}{KEY_SIGN}{self.pack.key}" if unlisted else self.pack.slug


class Content(models.Model):
    """A release's pack as canonical JSON. In the release's own row, SQLite would read past it for each column."""

    release = models.OneToOneField(Release, models.CASCADE, primary_key=True, related_name="content")
    canonical = models.BinaryField()

    def __str__(self) -> str:
        return str(self.release)


# What a list of releases leaves in the database.
BULKY = ("changes", "notes")
