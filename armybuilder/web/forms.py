"""The form that starts an army or changes its terms. The roster schema does the checking."""

from typing import Any

from django import forms

from catalog.engine.numbers import show_number
from catalog.packs.games import Game
from catalog.packs.model import Currency
from catalog.packs.problems import BadInput
from catalog.packs.rosters import Document, roster_from
from catalog.packs.words import capitalised

FEW_LIMITS = 3


class TermsForm(forms.Form):
    name = forms.CharField(required=False, max_length=300)
    notes = forms.CharField(required=False, widget=forms.Textarea({"rows": 3}))

    def __init__(self, game: Game, document: Document, data: Any = None, typed: Any = None) -> None:
        """`typed` is a form that is still being filled in, to be shown again for another format."""
        initial = {**document, "switches": document.get("with", [])}
        initial |= {f"limit-{currency}": limit for currency, limit in document.get("limits", {}).items()}
        if typed and "format" in typed:
            # Where formats set a limit, the new format's takes the place of what was typed.
            preset = {f"limit-{currency}" for format in game.formats.values() for currency in format.limits}
            initial = {key: typed[key] for key in typed if key not in preset} | {"switches": typed.getlist("switches")}
        super().__init__(data, initial=initial)
        self.game, self.document = game, document
        self.chosen = game.formats.get((data or initial).get("format", "")) or next(iter(game.formats.values()))
        self.factions = [
            (faction, game.look(faction, "colour"), game.look(faction, "icon")) for faction in game.with_role("faction")
        ]
        self.initial.setdefault("format", self.chosen.id)
        if self.chosen.one_faction:
            self.initial["faction"] = self.initial.get("faction") or self.factions[0][0].ref
        self.fields["format"] = forms.ChoiceField(choices=[(key, key) for key in game.formats])
        self.fields["faction"] = forms.ChoiceField(
            choices=[(f.ref, f.name) for f, _, _ in self.factions], required=False
        )
        switches = [(switch.id, switch.name) for switch in self.chosen.switches]
        self.fields["switches"] = forms.MultipleChoiceField(choices=switches, required=False)
        self.agreed = [
            c for c in game.currencies.values() if not (c.id in self.chosen.limits and self.chosen.limits[c.id].fixed)
        ]
        for currency in self.agreed:
            self._add_limit(currency)

    def limits(self) -> list[forms.BoundField]:
        return [self[f"limit-{currency.id}"] for currency in self.agreed]

    def usual_limits(self) -> list[forms.BoundField]:
        """Of many, as an imported game has: the first, those that the format asks for, and any that are set."""
        return [
            field
            for currency, field in zip(self.agreed, self.limits(), strict=True)
            if currency is self.agreed[0]
            or len(self.agreed) <= FEW_LIMITS
            or currency.id in self.chosen.limits
            or field.value()
        ]

    def rare_limits(self) -> list[forms.BoundField]:
        usual = self.usual_limits()
        return [field for field in self.limits() if field not in usual]

    def fixed_limits(self) -> list[str]:
        limits = (
            (self.game.currencies[key].name, limit.default) for key, limit in self.chosen.limits.items() if limit.fixed
        )
        return [f"{show_number(default)} {name}" for name, default in limits if default is not None]

    def roster(self) -> Document:
        data = self.cleaned_data
        terms = {key: data[key] for key in ("name", "format", "faction", "notes")}
        terms |= {
            "with": data["switches"],
            "limits": {c.id: data[f"limit-{c.id}"] for c in self.agreed if data[f"limit-{c.id}"]},
        }
        return {key: value for key, value in (self.document | terms).items() if key not in terms or value}

    def _add_limit(self, currency: Currency) -> None:
        def usable(text: str) -> None:
            try:
                roster_from({"limits": {currency.id: text}})
            except BadInput as error:
                raise forms.ValidationError(error.problems[0].message.partition(" (at ")[0]) from None

        allowance = self.chosen.limits.get(currency.id)
        default = allowance.default if allowance else None
        self.fields[f"limit-{currency.id}"] = forms.CharField(
            label=f"{capitalised(currency.name)} limit",
            required=allowance is not None and default is None,
            initial=None if default is None else show_number(default),
            validators=[usable],
            widget=forms.TextInput({"inputmode": "decimal", "placeholder": "" if allowance else "No limit"}),
        )
