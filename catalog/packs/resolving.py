"""Matches a roster's names to a game and fills in defaults. What does not match is kept as typed, and reported."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from catalog.engine.definitions import Definition
from catalog.engine.findings import Finding, Severity
from catalog.engine.links import Menu
from catalog.engine.numbers import Number, parse_number, show_number
from catalog.packs.compiler import PART
from catalog.packs.games import Game
from catalog.packs.model import Entry, Format, Switch
from catalog.packs.problems import BadInput, suggestion
from catalog.packs.rosters import Document
from catalog.packs.words import joined, slug

MOST_CHOICES = 20_000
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
    findings: list[Finding] = field(default_factory=list)
    choices: int = 0
    doubted: set[tuple[str, ...]] = field(default_factory=set)

    def doubt(self, where: str, message: str, word: str = "", known: Iterable[str] = ()) -> None:
        # An option that is typed once for a unit is looked up for each of its parts.
        if (about := (message, *where.split("/")[:2])) in self.doubted:
            return
        self.doubted.add(about)
        advice = suggestion(word, known) if word and len(self.findings) < MOST_SUGGESTIONS else ""
        self.findings.append(Finding(Severity.UNVERIFIED, "unresolved", message + advice, (where,)))

    @property
    def force(self) -> Definition:
        return self.game.compiler.force(self.format, self.faction)


def resolve(game: Game, typed: Document) -> Resolved:
    resolved = Resolved(game, dict(typed), next(iter(game.formats.values())))
    units = [{"unit": unit} if isinstance(unit, str) else unit for unit in typed.get("units", ())]
    _format(resolved)
    _faction(resolved, units)
    _limits(resolved)
    menu = game.compiler.definitions.menu(resolved.force)
    resolved.document["units"] = [
        _choice(resolved, menu, unit, "unit", f"units/{at}", "", 0) for at, unit in enumerate(units)
    ]
    _set_options(resolved, resolved.document, menu, "", "the army", 0)
    return resolved


def _format(resolved: Resolved) -> None:
    game, document = resolved.game, resolved.document
    word = document.get("format", resolved.format.id)
    if found := game.formats.get(word) or game.formats.get(game.named("format", word) or ""):
        resolved.format = found
        document["format"] = found.id
    else:
        resolved.doubt("format", f'There is no format "{word}".', word, game.formats)
    if "with" in document:
        switches = {slug(name): switch for switch in resolved.format.switches for name in (switch.name, switch.id)}
        words = [document["with"]] if isinstance(document["with"], str) else document["with"]
        for word in words:
            if slug(word) in switches:
                resolved.switches.append(switches[slug(word)])
            else:
                resolved.doubt("with", f'{resolved.format.name} has no switch "{word}".', word, switches)
        document["with"] = [switches[slug(word)].id if slug(word) in switches else word for word in words]


def _faction(resolved: Resolved, units: list[Document]) -> None:
    game, word = resolved.game, resolved.document.get("faction")
    if word is not None:
        found = _entries(game, word, "faction")
        resolved.faction = found[0] if found else None
        if not found:
            factions = (faction.name for faction in game.with_role("faction"))
            resolved.doubt("faction", f'There is no faction "{word}".', word, factions)
    elif resolved.format.one_faction:
        known = [found[0] for unit in units if len(found := _entries(game, unit["unit"], "unit")) == 1]
        owned = sorted((entry.factions for entry in known if entry.factions), key=len)
        if owned:
            resolved.faction = max(owned[0], key=lambda faction: sum(faction in factions for factions in owned))
    if resolved.faction:
        resolved.document["faction"] = resolved.faction.ref


def _entries(game: Game, word: str, role: str) -> list[Entry]:
    if word in game.entries:
        found = [game.entries[word]]
    else:
        found = [game.entries[term.tag] for term in game.vocabulary.meanings(word) if term.tag in game.entries]
    return [entry for entry in found if entry.kind.role == role]


def _limits(resolved: Resolved) -> None:
    game, allowances = resolved.game, resolved.format.limits
    resolved.limits = {key: allowance.default for key, allowance in allowances.items() if allowance.default is not None}
    written: dict[str, Any] = {}
    for word, text in resolved.document.get("limits", {}).items():
        currency = game.currencies.get(word) or game.currencies.get(game.named("currency", word) or "")
        written[currency.id if currency else word] = text
        if currency is None:
            names = (known.name for known in game.currencies.values())
            resolved.doubt(f"limits/{word}", f'This game has no currency "{word}" to limit.', word, names)
        elif (limit := parse_number(str(text).strip())) is not None:
            allowance = allowances.get(currency.id)
            if allowance is None or not allowance.fixed:
                resolved.limits[currency.id] = limit
            elif limit != allowance.default:
                set_at = "" if allowance.default is None else f" at {show_number(allowance.default)}"
                message = f"{resolved.format.name} sets the {currency.name} limit{set_at}, so {text} is not used."
                resolved.findings.append(Finding(Severity.WARNING, "fixed-limit", message, (f"limits/{word}",)))
    if written:
        resolved.document["limits"] = written


def _choice(resolved: Resolved, menu: Menu, typed: Document, key: str, path: str, owner: str, depth: int) -> Document:
    resolved.choices += 1
    if resolved.choices > MOST_CHOICES or depth > DEEPEST:
        raise BadInput(f"A roster may have at most {MOST_CHOICES:,} choices, nested at most {DEEPEST} deep.")
    game = resolved.game
    word = typed[key]
    found = [word] if word in menu.offers else game.on_menu(menu, word)
    if len(found) != 1 or _role(game, found[0]) != key:
        found = [ref for ref in found if _role(game, ref) == key]
    if len(found) > 1 and key == "unit":
        found = [ref for ref in found if not menu.offers[ref].definition.hidden] or found
    if len(found) != 1:
        _explain(resolved, menu, word, key, path, owner, found)
        return typed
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
    if found:
        resolved.doubt(path, f'"{word}" could be more than one {key}. Write {joined(found, "or")}.')
    elif exact and exact[0].removed:
        resolved.doubt(path, f"{exact[0].name} has been taken out of {game.pack.name}. Remove it, or replace it.")
    elif exact and any(_role(game, term.tag) == "option" for term in exact) and key == "option":
        message = f"{exact[0].name} is not an option for {owner}. Remove it."
        resolved.findings.append(Finding(Severity.ERROR, "available", message, (path,)))
    else:
        names = (offer.definition.name for ref, offer in menu.offers.items() if _role(game, ref) == key)
        place = f"an option for {owner}" if owner else f"a unit in {game.pack.name}"
        resolved.doubt(path, f'"{word}" is not {place}.', word, names)
