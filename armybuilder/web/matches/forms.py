"""The form that hosts a match. It only gathers what was typed: `plans` does the checking."""

from dataclasses import replace
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict

from armybuilder.matches import deadlines, plans
from armybuilder.matches.plans import Plan
from armybuilder.web.forms import TermsForm
from catalog.packs.games import Game
from catalog.play import house_rules, matches
from catalog.play.house_rules import HouseRule

SPARE_RULES = 2


class MatchForm(TermsForm):
    name = forms.CharField(required=False, max_length=plans.LONGEST_NAME)
    notes = forms.CharField(required=False, max_length=plans.LONGEST_NOTES, widget=forms.Textarea({"rows": 2}))
    deadline = forms.CharField(required=False, max_length=40, widget=forms.DateTimeInput({"type": "datetime-local"}))
    zone = forms.CharField(label="Time zone", required=False, max_length=64, widget=forms.TextInput({"list": "zones"}))
    size = forms.CharField(required=False)
    role = forms.CharField(required=False)

    def __init__(self, game: Game, plan: Plan, data: QueryDict | None, typed: QueryDict) -> None:
        """`typed` is a form that is still being filled in, to be shown again for another format."""
        shown = {
            "name": plan.name,
            "notes": plan.notes,
            "deadline": plan.deadline,
            "zone": plan.zone,
            "size": "event" if plan.event else "table",
            "role": "referee" if plan.referee else "player",
        }
        super().__init__(game, plan.terms | shown, data, typed)
        self.before = plan
        self.rules = _rules(data) if data else [_named(game, rule) for rule in plan.house_rules]
        self.zones = deadlines.zones()

    def rule_rows(self) -> list[HouseRule]:
        return [*self.rules, *[HouseRule("ban", "")] * SPARE_RULES]

    def subjects(self) -> list[str]:
        return list(house_rules.subjects(self.game))

    def table_rules(self) -> str:
        return table_rules(self.game, self.chosen.id)

    def plan(self, *, fixed: bool = False) -> Plan:
        """With `fixed`, the form did not show the terms, and they stay as they were."""
        data: dict[str, Any] = self.cleaned_data
        about = {key: data[key] for key in ("name", "notes", "deadline", "zone")}
        plan = replace(self.before, **about, event=data["size"] == "event")
        if fixed:
            return plan
        return replace(plan, terms=self.roster(), house_rules=self.rules, referee=data["role"] == "referee")


def table_rules(game: Game, format: str) -> str:
    """The game's rules across players, to follow "A table has"."""
    chosen = game.formats[format]
    distinct = "no two of the same faction" * matches.distinct_factions(game, chosen)
    return ", ".join(filter(None, (matches.seats_text(matches.seats(game, chosen)), distinct)))


def _rules(typed: QueryDict) -> list[HouseRule]:
    rows = zip_longest(*(typed.getlist(key) for key in ("rule", "of", "amount")), fillvalue="")
    return [HouseRule(rule[:20], of[:700], amount[:350]) for rule, of, amount in rows if (of + amount).strip()]


def _named(game: Game, rule: HouseRule) -> HouseRule:
    return replace(rule, of=next(word for word, entry in house_rules.subjects(game).items() if entry.ref == rule.of))
