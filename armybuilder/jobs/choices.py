"""What a player can choose about a print. The print page and the API both read it with this serializer."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers

from armybuilder.jobs.requests import PrintRequest
from armybuilder.printing.compose.layouts import THEMES
from armybuilder.printing.compose.orders import OUTPUTS, PARTS
from armybuilder.printing.printer import MAX_CARDS
from armybuilder.printing.settings import CARD_SIZES, LAYOUTS, PAPERS
from armybuilder.rosters import access
from armybuilder.rosters.models import Roster
from catalog.library.access import Reader, release_of
from catalog.library.models import Release
from catalog.packs.problems import BadInput


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=2000, help_text=help_text)


class PrintChoices(serializers.Serializer[Any]):
    parts = serializers.ListField(child=serializers.ChoiceField(PARTS), required=False, max_length=len(PARTS))
    output = serializers.ChoiceField(list(OUTPUTS), required=False, help_text="png and tts give a zip of pictures.")
    per = serializers.ChoiceField(["figure", "type"], required=False)
    theme = serializers.ChoiceField(THEMES, required=False, allow_blank=True)
    card = _text(f"{', '.join(CARD_SIZES)}, or millimetres such as 70x100.")
    paper = serializers.ChoiceField(list(PAPERS), required=False)
    layout = serializers.ChoiceField(LAYOUTS, required=False)
    bleed = serializers.BooleanField(required=False)
    cut_marks = serializers.BooleanField(required=False)
    back_offset = _text("Millimetres right and down, such as 1.5,-2.")


class RosterPrintChoices(PrintChoices):
    against = _text("A faction, or another army's link or key. Adds the odds against it to the sheet.")


class PackPrintChoices(PrintChoices):
    faction = _text("Only this faction's cards.")
    entries = serializers.ListField(child=serializers.CharField(), required=False, max_length=MAX_CARDS)
    setup = _text("The query of a setup, to print its cards and sheet.")
    since = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=1,
        max_value=10**6,
        help_text="Only cards changed since this release.",
    )


def for_roster(roster: Roster, typed: Any, view_url: str) -> PrintRequest:
    choices = _valid(RosterPrintChoices(data=typed))
    opponent = access.opponent(choices.pop("against", ""))
    return PrintRequest(roster.release.digest, choices, roster.pk, roster.document, view_url, opponent)


def for_release(reader: Reader, release: Release, typed: Any) -> PrintRequest:
    choices = _valid(PackPrintChoices(data=typed))
    since = choices.pop("since", None)
    return PrintRequest(
        release.digest, choices, older=release_of(reader, release.address, since).digest if since else ""
    )


def as_bad_input(errors: Any) -> BadInput:
    """A serializer's errors, in the form that all other refusals take."""
    return BadInput(*(f"{name}: {_first(faults)}" for name, faults in errors.items()))


def _valid(choices: serializers.Serializer[Any]) -> dict[str, Any]:
    if not choices.is_valid():
        raise as_bad_input(choices.errors)
    if unknown := choices.initial_data.keys() - choices.fields.keys():
        raise BadInput(f'"{min(unknown)}" is not a print setting. Choose from: {", ".join(choices.fields)}.')
    return dict(choices.validated_data)


def _first(errors: Any) -> str:
    return (
        errors
        if isinstance(errors, str)
        else _first(next(iter(errors.values() if isinstance(errors, Mapping) else errors)))
    )
