from django import template
from django.http import HttpRequest

from armybuilder.accounts.visitors import visitor
from armybuilder.collection.operations import owned_by
from armybuilder.rosters.models import Roster
from catalog.packs.armies import Army
from catalog.packs.model import Entry
from catalog.suggestions.stock import missing

register = template.Library()


@register.simple_tag
def missing_models(request: HttpRequest, roster: Roster, army: Army) -> list[tuple[Entry, int]] | None:
    """None for an empty army, and for a visitor who has recorded no models for the game."""
    owned = owned_by(visitor(request), roster.release) if army.lines else None
    return missing(army, owned) if owned else None
