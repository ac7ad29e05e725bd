"""What a host decides about a match, whether it comes from the form or the API."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from django.utils import timezone

from armybuilder.matches import deadlines
from armybuilder.matches.models import Match
from catalog.describing import costs_text
from catalog.engine.numbers import parse_number
from catalog.library.releases import game_of, snapshot
from catalog.packs.problems import BadInput
from catalog.packs.rosters import Document
from catalog.play import house_rules, matches
from catalog.play.house_rules import HouseRule

LONGEST_NAME = 120
LONGEST_NOTES = 2000


@dataclass(frozen=True, slots=True)
class Plan:
    """`terms` has a roster's `format`, `limits` and `with`. An `event` has many tables; a `referee` does not play."""

    name: str = ""
    notes: str = ""
    terms: Document = field(default_factory=dict)
    house_rules: Sequence[HouseRule] = ()
    event: bool = False
    referee: bool = False
    deadline: str = ""
    zone: str = ""


def plan_of(match: Match) -> Plan:
    rules = [HouseRule(**rule) for rule in match.house_rules]
    deadline = match.deadline.isoformat() if match.deadline else ""
    return Plan(match.name, match.notes, match.terms, rules, match.event, match.referee, deadline, match.zone)


def settled(match: Match, plan: Plan) -> dict[str, Any]:
    """The match's values under this plan, once everything in it has been checked."""
    game = game_of(match.base)
    zone = deadlines.read_zone(plan.zone) if plan.zone else ""
    deadline = match.deadline
    # The form gives whole minutes on the local clock, which must not move a deadline that was left alone.
    if (plan.deadline, zone) != (deadlines.typed_form(deadline, match.zone), match.zone):
        deadline = deadlines.read_deadline(plan.deadline, zone)
    if deadline and deadline != match.deadline and deadline <= timezone.now():
        raise BadInput(f"{deadlines.in_words(deadline, zone or 'UTC')} has already passed. Choose a later deadline.")
    terms, rules = matches.agreed_terms(game, plan.terms), house_rules.read_rules(game, plan.house_rules)
    if not matches.seats(game, game.formats[terms["format"]]):
        raise BadInput(f"{game.pack.name} has too few factions for this format's players. Choose another format.")
    return {
        "name": " ".join(plan.name.split()) or f"{match.base.name} match"[:LONGEST_NAME],
        "notes": plan.notes.strip(),
        "terms": terms,
        "house_rules": [asdict(rule) for rule in rules],
        "release": snapshot(house_rules.layer(game, rules), match.base.pack) if rules else match.base,
        "event": plan.event,
        "referee": plan.referee,
        "deadline": deadline,
        "zone": zone or "UTC",
    }


def terms_text(match: Match) -> str:
    limits = {key: parse_number(limit) or 0 for key, limit in match.terms["limits"].items()}
    switches = (switch.name for switch in match.format.switches if switch.id in match.terms["with"])
    return " · ".join(filter(None, (str(match.base), match.format.name, costs_text(match.game, limits), *switches)))


def house_rules_text(match: Match) -> list[str]:
    return [house_rules.in_words(match.game, rule) for rule in plan_of(match).house_rules]
