"""Matches a roster's names to a game and fills in defaults. What does not match is kept as typed, and reported."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from catalog.engine.definitions import Definition
from catalog.engine.findings import Finding, Severity
from catalog.engine.links import LinkError, Menu
from catalog.engine.nodes import Roster
from catalog.engine.numbers import Number, parse_number, show_number
from catalog.packs.compiler import PART
from catalog.packs.forces import Force, force_node
from catalog.packs.games import Game, grouped_names
from catalog.packs.model import Currency, Entry, Format, Switch
from catalog.packs.problems import BadInput, suggestion
from catalog.packs.rosters import Document
from catalog.packs.words import joined, slug
lazy from catalog.packs.imported import mustering

MOST_CHOICES = 20_000
MOST_IMPORTED_CHOICES = 5_000
MOST_FORCES = 100
NO_LIMIT = "none"
DEEPEST = 20
MOST_SUGGESTIONS = 50


@dataclass(slots=True)
class Resolved:
    """`document` is the roster in full: ids for names, a mapping for each unit and option, and defaults written out."""

    game: Game
    document: Document
    format: Format
    faction: Entry | None = None
    switches: list[Switch] = field(default_factory=list)
    limits: dict[str, Number] = field(default_factory=dict)
    unlimited: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    forces: list[Force] = field(default_factory=list)
    choices: int = 0
    doubted: set[tuple[str, str]] = field(default_factory=set)

    def doubt(self, where: str, message: str, word: str = "", known: Iterable[str] = ()) -> None:
        # An option that is typed once for a unit is looked up for each of its parts.
        if (about := (message, where.partition("/options/")[0])) in self.doubted:
            return
        self.doubted.add(about)
        advice = suggestion(word, known) if word and len(self.findings) < MOST_SUGGESTIONS else ""
        self.findings.append(Finding(Severity.UNVERIFIED, "unresolved", message + advice, (where,)))

    def count(self, depth: int, choices: int = 1) -> None:
        self.choices += choices
        if self.choices > (most := MOST_IMPORTED_CHOICES if self.game.imported else MOST_CHOICES) or depth > DEEPEST:
            raise BadInput(f"A roster may have at most {most:,} choices, nested at most {DEEPEST} deep.")

    @property
    def force(self) -> Definition:
        return self.game.compiler.force(self.format, self.faction)

    def roster(self) -> Roster:
        """The document as it now stands, for the engine."""
        compiler = self.game.compiler
        root = compiler.root(self.switches, {*self.limits, *self.format.limits} - self.unlimited)
        forces = [force_node(force, apart=self.game.imported) for force in self.forces]
        return Roster(root, forces, self.limits, compiler.passes)


def resolve(game: Game, typed: Document) -> Resolved:
    resolved = Resolved(game, dict(typed), next(iter(game.formats.values())))
    _format(resolved)
    resolved.faction = faction_of(resolved, resolved.document, "")
    if game.data:
        try:
            mustering.muster(resolved, game.data, chosen="format" in typed)
        except LinkError as error:
            raise BadInput(f"{game.pack.name}: {error}") from None
        return resolved
    set_limits(resolved)
    resolved.forces = [Force("", resolved.document, resolved.force, resolved.faction)]
    set_choices(resolved, resolved.forces[0])
    for key in ("forces", "subforces"):
        if resolved.document.get(key):
            resolved.doubt(key, f"An army in {game.pack.name} has only one force. Move these units to its own list.")
    return resolved


def set_choices(resolved: Resolved, force: Force) -> None:
    units = [{"unit": unit} if isinstance(unit, str) else unit for unit in force.document.get("units", ())]
    force.document["units"] = units
    if force.definition is not None:
        menu = resolved.game.compiler.definitions.menu(force.definition)
        force.document["units"] = [
            _choice(resolved, menu, unit, "unit", f"{force.prefix}units/{at}", "", 0) for at, unit in enumerate(units)
        ]
        _set_options(resolved, force.document, menu, force.prefix, "the army", 0)


def _format(resolved: Resolved) -> None:
    game, document = resolved.game, resolved.document
    word = document.get("format", resolved.format.id)
    if found := game.formats.get(word) or game.formats.get(game.named("format", word) or ""):
        resolved.format = found
        document["format"] = found.id
    else:
        resolved.doubt(
            "format",
            f'There is no format "{word}".',
            word,
            (f.name if game.imported else f.id for f in game.formats.values()),
        )
    if "with" in document:
        switches = {slug(name): switch for switch in resolved.format.switches for name in (switch.name, switch.id)}
        words = [document["with"]] if isinstance(document["with"], str) else document["with"]
        for word in words:
            if slug(word) in switches:
                resolved.switches.append(switches[slug(word)])
            else:
                resolved.doubt("with", f'{resolved.format.name} has no switch "{word}".', word, switches)
        document["with"] = [switches[slug(word)].id if slug(word) in switches else word for word in words]


def faction_of(resolved: Resolved, force: Document, prefix: str, outer: Entry | None = None) -> Entry | None:
    """The faction that a force names, else that of the force around it, else that of its units."""
    game, faction = resolved.game, outer
    if (word := force.get("faction")) is not None:
        faction = next(iter(entries_named(game, word, "faction")), None)
        if faction is None:
            factions = (faction.name for faction in game.with_role("faction"))
            resolved.doubt(f"{prefix}faction", f'There is no faction "{word}".', word, factions)
    elif resolved.format.one_faction and outer is None:
        words = (unit if isinstance(unit, str) else unit["unit"] for unit in force.get("units", ()))
        meant = [found for word in words if len(found := entries_named(game, word, "unit")) == 1 or game.imported]
        owned = sorted(filter(None, ([f for entry in found for f in entry.factions] for found in meant)), key=len)
        if owned:
            faction = max(owned[0], key=lambda faction: sum(faction in factions for factions in owned))
        elif game.imported and len(only := game.with_role("faction")) == 1:
            faction = only[0]
    if faction:
        force["faction"] = faction.ref
    return faction


def entries_named(game: Game, word: str, role: str) -> list[Entry]:
    if word in game.entries:
        found = [game.entries[word]]
    else:
        found = [game.entries[term.tag] for term in game.vocabulary.meanings(word) if term.tag in game.entries]
    return [entry for entry in found if entry.kind.role == role]


def set_limits(resolved: Resolved) -> None:
    game, allowances = resolved.game, resolved.format.limits
    resolved.limits = {key: allowance.default for key, allowance in allowances.items() if allowance.default is not None}
    written: dict[str, Any] = {}
    for word, text in resolved.document.get("limits", {}).items():
        currency = game.currencies.get(word) or game.currencies.get(game.named("currency", word) or "")
        written[currency.id if currency else word] = text
        if currency is None:
            names = (known.name for known in game.currencies.values())
            resolved.doubt(f"limits/{word}", f'This game has no currency "{word}" to limit.', word, names)
        elif text not in (None, ""):
            _set_limit(resolved, currency, str(text).strip(), f"limits/{word}")
    if written:
        resolved.document["limits"] = written


def _set_limit(resolved: Resolved, currency: Currency, text: str, where: str) -> None:
    allowance, limit = resolved.format.limits.get(currency.id), parse_number(text)
    if text.lower() == NO_LIMIT and resolved.game.imported:
        resolved.limits.pop(currency.id, None)
        resolved.unlimited.add(currency.id)
    elif limit is not None and (allowance is None or not allowance.fixed):
        resolved.limits[currency.id] = limit
    elif allowance is not None and limit != allowance.default:
        set_at = "" if allowance.default is None else f" at {show_number(allowance.default)}"
        message = f"{resolved.format.name} sets the {currency.name} limit{set_at}, so {text} is not used."
        resolved.findings.append(Finding(Severity.WARNING, "fixed-limit", message, (where,)))


def _choice(resolved: Resolved, menu: Menu, typed: Document, key: str, path: str, owner: str, depth: int) -> Document:
    resolved.count(depth)
    game = resolved.game
    word = typed[key]
    found = [word] if word in menu.offers else game.on_menu(menu, word)
    if len(found) != 1 or _role(game, found[0]) != key:
        found = [ref for ref in found if _role(game, ref) == key]
    if len(found) > 1 and key == "unit":
        found = [ref for ref in found if not menu.offers[ref].definition.hidden] or found
        found = found[:1] if game.imported else found
    if len(found) != 1:
        _explain(resolved, menu, word, key, path, owner, found)
        return dict(typed)
    choice = {**typed, key: found[0]}
    definition = menu.offers[found[0]].definition
    if definition.children or "options" in choice:
        owner = owner if definition.id.startswith(PART) else definition.name
        _set_options(resolved, choice, game.compiler.definitions.menu(definition), f"{path}/", owner, depth + 1)
    return choice


def _role(game: Game, ref: str) -> str:
    return game.entries[ref].kind.role if ref in game.entries else "option"


def _set_options(resolved: Resolved, parent: Document, menu: Menu, path: str, owner: str, depth: int) -> None:
    typed = [{"option": option} if isinstance(option, str) else option for option in parent.pop("options", ())]
    if f"{PART}1" in menu.offers:
        typed = _for_each_part(resolved.game, menu, typed)
    options = [
        _choice(resolved, menu, option, "option", f"{path}options/{at}", owner, depth)
        for at, option in enumerate(typed)
    ]
    for offer in menu.defaults:
        given = (menu.offers[option["option"]] for option in options[: len(typed)] if option["option"] in menu.offers)
        if not any(other is offer or (offer.groups and offer.groups[-1] in other.groups) for other in given):
            default = {"option": offer.definition.id, "count": offer.definition.default}
            options.append(_choice(resolved, menu, default, "option", path.rstrip("/"), owner, depth))
    if options:
        parent["options"] = options


def _for_each_part(game: Game, menu: Menu, typed: list[Document]) -> list[Document]:
    """An option that is given to a unit of several parts goes to each of them."""
    parts: dict[str, list[Document]] = {ref: [] for ref in menu.offers}
    counts: dict[str, Document] = {}
    for option in typed:
        if found := game.on_menu(menu, option["option"]):
            parts[found[0]] += option.get("options", ())
            if option.get("count", 1) != 1:
                counts[found[0]] = {"count": option["count"]}
        else:
            for options in parts.values():
                options.append(option)
    return [{"option": ref, "options": options, **counts.get(ref, {})} for ref, options in parts.items()]


def _explain(resolved: Resolved, menu: Menu, word: str, key: str, path: str, owner: str, found: list[str]) -> None:
    game = resolved.game
    terms = [term for term in game.vocabulary.meanings(word) if term.group in game.kinds]
    exact = [term for term in terms if slug(word) in (slug(term.name), term.id, slug(term.tag))]
    others = [unit for unit in entries_named(game, word, "unit") if unit.imported] if key == "unit" else []
    if found:
        spelt = [next(iter(grouped_names(menu.offers[ref])), ref) if game.imported else ref for ref in found]
        spelt = spelt if len(set(spelt)) == len(spelt) else found
        resolved.doubt(path, f'"{word}" could be more than one {key}. Write {joined(spelt, "or")}.')
    elif others and others[0].factions:
        owners = joined(dict.fromkeys(faction.name for unit in others for faction in unit.factions))
        message = f"{others[0].name}: belongs to {owners}, and not to this force. Remove it."
        resolved.findings.append(Finding(Severity.ERROR, "available", message, (path,)))
    elif exact and exact[0].removed:
        resolved.doubt(path, f"{exact[0].name} has been taken out of {game.pack.name}. Remove it, or replace it.")
    elif exact and any(_role(game, term.tag) == "option" for term in exact) and key == "option":
        message = f"{exact[0].name} is not an option for {owner}. Remove it."
        resolved.findings.append(Finding(Severity.ERROR, "available", message, (path,)))
    else:
        names = (offer.definition.name for ref, offer in menu.offers.items() if _role(game, ref) == key)
        place = f"an option for {owner}" if owner else f"a unit in {game.pack.name}"
        resolved.doubt(path, f'"{word}" is not {place}.', word, names)
