"""What the API takes and gives for matches. Only `standings` decides what a reader may see."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers as s
from rest_framework.request import Request

from armybuilder.api import shapes
from armybuilder.api.documents import RosterField
from armybuilder.api.shapes import Shape, objects, texts
from armybuilder.jobs.choices import PrintChoices
from armybuilder.jobs.requests import SETTINGS
from armybuilder.matches import deadlines, entering, hosting, plans, standings, tables
from armybuilder.matches.access import Opened
from armybuilder.matches.standings import Standing
from catalog.packs.armies import report
from catalog.packs.reading import Source
from catalog.play import house_rules, matches


def optional(help_text: str, longest: int = 700) -> s.CharField:
    return s.CharField(required=False, allow_blank=True, max_length=longest, help_text=help_text)


class HouseRule(Shape):
    rule = s.ChoiceField(house_rules.RULES)
    of = s.CharField(max_length=700, help_text="A unit or option.")
    amount = optional("The cap, or the price.")


class MatchTerms(Shape):
    format = optional("The default is the pack's first.")
    limits = s.DictField(child=s.CharField(), required=False, help_text="By currency.")
    switches = s.ListField(child=s.CharField(), required=False, help_text="The format's switches that are on.")
    name = optional("The match's name.", plans.LONGEST_NAME)
    notes = optional("For the players to read.", plans.LONGEST_NOTES)
    house_rules = HouseRule(many=True, required=False)
    event = s.BooleanField(required=False, help_text="Many tables: rules across players hold at each, not overall.")
    referee = s.BooleanField(required=False, help_text="The host does not play, and may read the sealed lists.")
    deadline = optional("Such as 2030-05-31T19:00, in `zone` unless it has an offset. Blank for none.")
    zone = optional("Such as Europe/Paris.")


class NewMatch(MatchTerms):
    pack = s.CharField(max_length=700)
    release = s.IntegerField(required=False, min_value=1, max_value=10**6, help_text="The default is the newest.")


class Match(NewMatch):
    key = s.CharField(help_text="The key that opened it. Keep a host's or a player's secret.")
    url = s.CharField()
    role = s.ChoiceField(["host", "player", "guest"])
    player = s.IntegerField(allow_null=True, help_text="The number of the player whose key this is.")
    invitation = s.CharField(allow_null=True, help_text="The key to share. Only the host is given it.")
    invitation_url = s.CharField(allow_null=True)
    state = s.ChoiceField(["open", "closed", "revealed"])
    closes = s.CharField(help_text="The deadline in words.")
    room = s.IntegerField(help_text="The most players.")
    distinct_factions = s.BooleanField(help_text="At each table.")
    factions = objects()


class Reveal(Shape):
    anyway = s.BooleanField(required=False, help_text="Even though some lists are missing or not legal.")


class Renewal(Shape):
    link = s.ChoiceField(["invitation", "host"])


class Claim(Shape):
    faction = optional("Needed unless the format lets armies mix.")


class Joining(Claim):
    name = s.CharField(max_length=entering.LONGEST_NAME)


class HandIn(Shape):
    roster = RosterField(required=False)
    link = s.CharField(required=False, max_length=2000, help_text="The link or key of an army on this site.")
    text = s.CharField(required=False, trim_whitespace=False, help_text="A list as plain text, Markdown or BBCode.")
    file = s.FileField(required=False, help_text="Sent as multipart/form-data.")


class Permit(Shape):
    receipt = s.CharField(max_length=20, help_text="Of the player's newest list.")
    note = s.CharField(max_length=hosting.LONGEST_NOTE)


class Entrant(Shape):
    number = s.IntegerField()
    name = s.CharField()
    faction = s.CharField(allow_null=True)
    withdrawn = s.BooleanField()
    ready = s.BooleanField()
    version = s.IntegerField(allow_null=True)
    submitted = s.DateTimeField(allow_null=True)
    receipt = s.CharField(allow_null=True)
    verdict = s.CharField(allow_null=True, help_text="Null while it is sealed to this key.")
    exception = s.CharField(allow_null=True)
    roster = RosterField(allow_null=True, help_text="Null while it is sealed to this key.")
    check = shapes.Check(allow_null=True)


class History(Entrant):
    earlier = Entrant(many=True)


class StartedArmy(Shape):
    key = s.CharField(help_text="The roster's edit key.")
    url = s.CharField()


class MatchTable(Shape):
    players = Entrant(many=True)
    faults = texts()
    starts_with = objects()
    rolls = objects()
    setup = shapes.Setup(allow_null=True)


class MatchPrint(Shape):
    cards = s.BooleanField(required=False, help_text="Adds the cards to the sheets.")

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            key: field for key, field in PrintChoices().get_fields().items() if key in SETTINGS
        }


class TablePrint(MatchPrint):
    players = s.ListField(
        child=s.IntegerField(min_value=1, max_value=10**6), required=False, max_length=tables.MOST_SEATS
    )


class ReceiptPrint(MatchPrint):
    version = s.IntegerField(required=False, min_value=1, max_value=10**6)


def described(request: Request, seen: Opened) -> dict[str, Any]:
    def url(key: str) -> str:
        return request.build_absolute_uri(reverse("match", args=[key]))

    match, taken = seen.match, entering.taken(seen.match)
    return {
        "key": seen.key,
        "url": url(seen.key),
        "role": seen.role,
        "player": seen.player.number if seen.player else None,
        "invitation": match.invitation if seen.host else None,
        "invitation_url": url(match.invitation) if seen.host else None,
        "state": match.status,
        "pack": match.base.pack.slug,
        "release": match.base.number,
        "format": match.terms["format"],
        "limits": match.terms["limits"],
        "switches": match.terms["with"],
        **{name: getattr(match, name) for name in ("name", "notes", "house_rules", "event", "referee", "zone")},
        "deadline": plans.plan_of(match).deadline,
        "closes": deadlines.in_words(match.deadline, match.zone),
        "room": entering.room(match),
        "distinct_factions": matches.distinct_factions(match.game, match.format),
        "factions": [{"id": f.ref, "name": f.name, "free": f.ref not in taken} for f in entering.factions(match)],
    }


def entrant(row: Standing) -> dict[str, Any]:
    return {
        "number": row.player.number,
        "name": row.player.name,
        "faction": standings.faction_name(row.player) or None,
        "withdrawn": row.player.withdrawn,
        "ready": bool(row.version),
        "submitted": row.created,
        **{name: getattr(row, name) or None for name in ("version", "receipt", "verdict", "exception")},
        "roster": row.army.document if row.army else None,
        "check": report(row.army, Source("")) if row.army else None,
    }
