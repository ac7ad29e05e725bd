from django.conf import settings
from django.db import models
from django.utils import timezone

from armybuilder.accounts.keys import new_key
from armybuilder.rosters.models import Roster
from catalog.library.models import Release
from catalog.library.releases import game_of
from catalog.packs.games import Game
from catalog.packs.model import Entry, Format


class Held(models.Model):
    """Something that a secret key opens, and that is listed for the account or browser that made it."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    browser = models.CharField(max_length=64, blank=True, db_index=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True


class Match(Held):
    """`key` is the host's. `release` judges the lists: it is `base`, or the house rules on top of it.

    `seed` is drawn at the reveal, so that nobody can build a list around the rolls.
    """

    invitation = models.CharField(max_length=32, unique=True, default=new_key)
    name = models.CharField(max_length=120)
    notes = models.TextField(blank=True)
    base = models.ForeignKey(Release, models.PROTECT, related_name="+")
    release = models.ForeignKey(Release, models.PROTECT, related_name="+")
    terms = models.JSONField()
    house_rules = models.JSONField(default=list)
    event = models.BooleanField(default=False)
    referee = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True)
    zone = models.CharField(max_length=64, default="UTC")
    revealed = models.DateTimeField(null=True)
    seed = models.CharField(max_length=32, blank=True)
    changed = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> Game:
        return game_of(self.release)

    @property
    def format(self) -> Format:
        return self.game.formats[self.terms["format"]]

    @property
    def status(self) -> str:
        if self.revealed:
            return "revealed"
        return "closed" if self.deadline and timezone.now() >= self.deadline else "open"


class Player(Held):
    """`number` names the player in addresses that others see. `roster` is the army started from the match's page."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="players")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=60)
    claim = models.CharField(max_length=700, blank=True)
    roster = models.ForeignKey(Roster, models.SET_NULL, null=True, related_name="entrants")
    withdrawn = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="one_player_per_number")]

    def __str__(self) -> str:
        return self.name

    @property
    def faction(self) -> Entry | None:
        return self.match.game.entries.get(self.claim)


class Submission(models.Model):
    """A frozen list; a player's newest counts. `roster` is kept only to find the pictures that the list names."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="submissions")
    version = models.PositiveIntegerField()
    receipt = models.CharField(max_length=16)
    document = models.JSONField()
    roster = models.ForeignKey(Roster, models.SET_NULL, null=True, related_name="+")
    exception = models.CharField(max_length=500, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-version"]
        constraints = [models.UniqueConstraint(fields=["player", "version"], name="one_submission_per_version")]

    def __str__(self) -> str:
        return self.receipt
