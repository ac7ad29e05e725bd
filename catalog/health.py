"""What is wrong with a pack that reads well: rules that no army can keep, and entries that no army can take."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product

from catalog.engine.definitions import Definition, Limit
from catalog.engine.evaluation import Breach
from catalog.engine.findings import Severity
from catalog.engine.numbers import Number, show_number
from catalog.engine.queries import ROSTER, AllOf, Between, Budget, Predicate, Quantity, Query, Scaled
from catalog.lint import errors_in, failed_examples
from catalog.packs.armies import Army, check
from catalog.packs.games import Game
from catalog.packs.model import Entry, Format
from catalog.packs.problems import Problem, in_order
from catalog.packs.reading import Path
from catalog.packs.spots import Origin, Spot

_MOST_COMPANIONS = 5


def health(game: Game) -> tuple[Problem, ...]:
    """All that `lint` finds and, once the pack can be trusted to mean what it says, the deeper checks."""
    if errors_in(game):
        return in_order(game.layers.problems)
    # What options count as, or changes can make a unit count as, is not known from the units alone.
    effects = (effect for entry in _compiled(game) for effect in entry.effects)
    given = {key for effect in effects for key in (effect.key, *effect.also)} | game.options_by_tag.keys()
    clashing: dict[tuple[Origin, Path], Problem] = {}
    for format, faction in _armies(game):
        for spot, message in _contradictions(game, format, faction, given):
            clashing.setdefault((spot.origin, spot.path), spot.problem(message, "warning"))
    game.layers.problems += [*(clashing.values() or _untakeable(game)), *_unoffered(game)]
    return in_order([*game.layers.problems, *failed_examples(game)])


def _compiled(game: Game) -> Iterator[Definition]:
    return filter(None, map(game.compiler.definition, game.entries))


def _armies(game: Game) -> Iterator[tuple[Format, Entry | None]]:
    for format in game.formats.values():
        yield from ((format, faction) for faction in (game.with_role("faction") if format.one_faction else [None]))


def _contradictions(game: Game, format: Format, faction: Entry | None, given: set[str]) -> Iterator[tuple[Spot, str]]:
    """Only rules that always apply are compared, so what is reported can never be met."""
    items = (format.item, faction.kind.item, faction.item) if faction else (format.item,)
    spots = [*game.layers.rules, *(spot for item in items for spot in item.each("rules"))]
    sure = [(spot, limit) for spot in spots for limit in game.compiler.army_limits(spot) if _is_absolute(limit)]
    if not any(limit.bound == "least" for _, limit in sure):
        return
    offers = game.compiler.definitions.menu(game.compiler.force(format, faction)).offers
    units = {offer.definition: offer.tags for offer in offers.values() if not offer.definition.hidden}
    mosts = [limit for _, limit in sure if limit.bound == "most"]
    for spot, least in sure:
        on_units = least.bound == "least" and least.query and given.isdisjoint(least.query.tags)
        if on_units and (reason := _why_impossible(least, mosts, units)):
            army = f"{faction.name} army" if faction else "army"
            yield spot, f"No {army} in {format.name} can have {_said(least)}, as {reason}. Change one of them."


def _is_absolute(limit: Limit) -> bool:
    plain = limit.when is None and not limit.separately and limit.severity is Severity.ERROR
    return plain and limit.query is not None and limit.query.scope == ROSTER and _share(limit.value) is not None


def _share(value: Quantity) -> tuple[str, Number] | None:
    """A number, or so many times a currency's limit."""
    if isinstance(value, Scaled) and isinstance(value.quantity, Budget) and value.per is None:
        return value.quantity.currency, value.times
    return ("", value) if isinstance(value, int | Fraction) else None


def _said(limit: Limit) -> str:
    of, amount = _share(limit.value) or ("", 0)
    unit = f"of the {of} limit in " if of else f"{limit.wording.unit} of " if limit.wording.unit else ""
    return f"at {limit.bound} {show_number(amount)} {unit}{limit.wording.subject}"


def _why_impossible(least: Limit, mosts: Sequence[Limit], units: dict[Definition, frozenset[str]]) -> str:
    def counted(limit: Limit) -> set[Definition]:
        query = limit.query or Query()
        return {u for u, tags in units.items() if (not query.tags or tags & query.tags) and not tags & query.without}

    assert least.query is not None
    (of, needed), wanted = _share(least.value) or ("", 0), counted(least)
    if not wanted:
        return ""
    for most in mosts:
        other, allowed = _share(most.value) or ("", 0)
        alike = most.query is not None and most.query.currency == least.query.currency and other == of
        if alike and allowed < needed and wanted <= counted(most):
            return f"another rule allows {_said(most)}"
    caps = [_cap(unit) for unit in wanted]
    if not of and not least.query.currency and None not in caps and (total := sum(filter(None, caps))) < needed:
        return f"their own limits allow only {show_number(total)}"
    return ""


def _cap(unit: Definition) -> Number | None:
    own = (limit for limit in unit.limits if _is_absolute(limit) and limit.bound == "most" and limit.query)
    counts = [
        limit.value for limit in own if limit.query and limit.query.tags == {unit.id} and not limit.query.currency
    ]
    return min((count for count in counts if isinstance(count, int | Fraction)), default=None)


def _untakeable(game: Game) -> Iterator[Problem]:
    for unit in game.with_role("unit"):
        if unit.buyable and _is_touched(game, unit):
            reasons = []
            for army in _alone(game, unit):
                if not (reason := _barred(army, unit)):
                    break
                reasons.append(reason)
            else:
                why = f" {reasons[0]}" if reasons else ""
                yield _spot_of(game, unit).problem(f"{unit.name} can never be taken in a legal army.{why}", "warning")


def _is_touched(game: Game, entry: Entry) -> bool:
    """A pack that bans its base's unit means to."""
    return _spot_of(game, entry).origin.pack == game.pack.id


def _spot_of(game: Game, entry: Entry) -> Spot:
    if entry.pack.id == game.pack.id:
        return entry.item.spot
    spots = (*entry.item.keys.values(), *(spot for _, spot in entry.item.keyed))
    return next((spot for spot in spots if spot.origin.pack == game.pack.id), entry.item.spot)


def _alone(game: Game, unit: Entry) -> Iterator[Army]:
    """The unit by itself under all terms that could allow it, its own factions first."""
    armies = sorted(_armies(game), key=lambda pair: pair[1] not in unit.factions)
    for (format, faction), switched in product(armies, (False, True)):
        if not switched or format.switches:
            terms = {"format": format.id, "with": [switch.id for switch in format.switches if switched]}
            yield check(game, {**terms, **({"faction": faction.ref} if faction else {}), "units": [unit.ref]})


def _barred(army: Army, unit: Entry) -> str:
    """Why nothing that is added could make the army legal. Units that it must come with are added first."""
    game = army.game
    if (placed := army.lines[0].placed) and placed.definition.hidden:
        return f"It {placed.definition.hidden}."
    for _ in range(_MOST_COMPANIONS):
        lasting = [breach for breach in army.evaluation.breaches if _is_lasting(breach)]
        if excess := next((breach for breach in lasting if breach.limit.bound == "most"), None):
            return excess.finding.detail or excess.finding.message
        needed = [
            (tag, b.gap) for b in lasting if b.limit.query and len(tags := b.limit.query.tags) == 1 for tag in tags
        ]
        if not (units := [{"unit": ref, "count": int(gap)} for ref, gap in needed if game.is_unit(ref) and gap >= 1]):
            break
        army = check(game, {**army.document, "units": [*army.document["units"], units[0]]})
        if (placed := army.lines[-1].placed) and placed.definition.hidden:
            return f"It needs {placed.definition.name}, which {placed.definition.hidden}."
    return ""


def _is_lasting(breach: Breach) -> bool:
    limit = breach.limit
    fixed = isinstance(limit.value, Budget) or _share(limit.value) is not None
    counts = limit.query is not None and (limit.bound == "most" or limit.query.currency is None)
    return breach.finding.severity is Severity.ERROR and fixed and counts and _stays_true(limit.when)


def _stays_true(test: Predicate | None) -> bool:
    if isinstance(test, AllOf):
        return all(map(_stays_true, test.predicates))
    return test is None or (isinstance(test, Between) and test.most is None and isinstance(test.least, int))


def _unoffered(game: Game) -> Iterator[Problem]:
    if options := [option for option in game.with_role("option") if option.pack.id == game.pack.id and option.buyable]:
        holders = [*_compiled(game), *(game.compiler.force(*a) for a in _armies(game))]
        offered = {ref for holder in holders for ref in holder.targets()}
        offered |= {other.ref for entry in game.entries.values() for other in game.named_by(entry)}
        for option in (option for option in options if option.ref not in offered):
            yield option.item.spot.problem(f"Nothing offers {option.name}. Add it to the options of a unit.", "warning")
