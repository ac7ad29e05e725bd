"""Resolves the forces of a roster for an imported game, and gives whatever is new in it its starting options."""

from collections.abc import Iterator

from catalog.engine.definitions import Definition, Role
from catalog.engine.findings import Finding, Severity
from catalog.engine.state import State
from catalog.packs.forces import Force, flattened, number_lines, part_at, units_of
from catalog.packs.imported.compiler import ImportedCompiler
from catalog.packs.imported.starting import starters
from catalog.packs.model import Entry, Format
from catalog.packs.problems import BadInput
from catalog.packs.resolving import MOST_FORCES, Resolved, faction_of, set_choices, set_limits
from catalog.packs.rosters import EXACT, FRESH, Document
from catalog.packs.words import slug


def muster(resolved: Resolved, data: ImportedCompiler, *, chosen: bool) -> None:
    """Unless the format was `chosen`, it is the first that the faction can play."""
    document = resolved.document
    if not chosen:
        if document.get("forces") and not document.keys() & {"units", "options", "subforces", EXACT}:
            raise BadInput('The top of a roster is its first force. Move the first of the "forces" up to there.')
        resolved.format = default_format(data, resolved.faction)
        document["format"] = resolved.format.id
    set_limits(resolved)
    first = Force("", document, _top(resolved, data, resolved.format, resolved.faction, ""), resolved.faction)
    resolved.forces = [first]
    _fill(resolved, data, first)
    for at, typed in enumerate(_copied(document, "forces")):
        path = f"forces/{at}"
        faction = faction_of(resolved, typed, f"{path}/")
        if "faction" not in typed:
            faction = faction_of(resolved, typed, path, resolved.faction)
        format = _format(resolved, data, typed, faction, path)
        force = Force(path, typed, _top(resolved, data, format, faction, path) if format else None, faction)
        resolved.forces.append(force)
        _fill(resolved, data, force)
    _start(resolved)
    _count_copies(resolved)
    if "forces" in document or "subforces" in document:
        number_lines(list(units_of(document)))


def default_format(data: ImportedCompiler, faction: Entry | None) -> Format:
    formats = list(data.content.formats.values())
    return next((format for format in formats if data.fields(format, faction)), formats[0])


def subforce_offers(data: ImportedCompiler, force: Definition) -> list[Definition]:
    offered = (offer.definition for offer in data.definitions.menu(force).offers.values())
    return [definition for definition in offered if definition.role is Role.FORCE]


def _copied(parent: Document, key: str) -> list[Document]:
    if not parent.get(key):
        parent.pop(key, None)
        return []
    parent[key] = copies = [dict(force) for force in parent[key]]
    return copies


def _format(
    resolved: Resolved, data: ImportedCompiler, typed: Document, faction: Entry | None, path: str
) -> Format | None:
    game, word = resolved.game, typed.get("format") or default_format(data, faction).id
    if format := game.formats.get(word) or game.formats.get(game.named("format", word) or ""):
        typed["format"] = format.id
    else:
        resolved.doubt(path, f'There is no format "{word}".', word, (known.name for known in game.formats.values()))
    return format


def _top(resolved: Resolved, data: ImportedCompiler, format: Format, faction: Entry | None, path: str) -> Definition:
    if not data.fields(format, faction):
        message = (
            f"{format.name} is not a force that {faction.name if faction else 'every faction'} can take. Change it."
        )
        resolved.findings.append(Finding(Severity.ERROR, "available", message, (path,) if path else ()))
    return data.force(format, faction, first=not path)


def _fill(resolved: Resolved, data: ImportedCompiler, force: Force) -> None:
    resolved.count(force.depth)
    if sum(1 for _ in flattened(resolved.forces)) > MOST_FORCES:
        raise BadInput(f"A roster may have at most {MOST_FORCES} forces.")
    set_choices(resolved, force)
    force.ordered = any(file.reads_order for file in data.compiled(force.faction).codex.files)
    subforces = _copied(force.document, "subforces")
    offered = subforce_offers(data, force.definition) if force.definition and subforces else []
    for at, typed in enumerate(subforces):
        path, word = f"{force.prefix}subforces/{at}", typed.setdefault("format", offered[0].id if offered else "force")
        faction = faction_of(resolved, typed, f"{path}/", force.faction)
        found = [each for each in offered if each.id == word] or [o for o in offered if slug(o.name) == slug(word)]
        if found:
            typed["format"] = found[0].id
        elif force.definition:
            resolved.doubt(path, f'{force.name} cannot hold a force "{word}".', word, (each.name for each in offered))
        inner = Force(path, typed, data.subforce(found[0], faction) if found else None, faction, force.depth + 1)
        force.subforces.append(inner)
        _fill(resolved, data, inner)


def _start(resolved: Resolved) -> None:
    """Goes down a level at a time, since what an option starts with may depend on all that is above it."""
    game = resolved.game
    waiting = list(_unstarted(resolved))
    while waiting:
        state = State(game.compiler.definitions, resolved.roster())
        nodes = {placed.node.key: placed for placed in reversed(state.placed[1:])}
        level, waiting = waiting, []
        for path in filter(nodes.__contains__, level):
            part, prefix = part_at(resolved.document, path), f"{path}/" if path else ""
            given = {choice[key] for key in ("unit", "option") for choice in _choices(part, key)}
            for ref, amount in starters(state, nodes[path], given):
                key = "unit" if game.is_unit(ref) else "option"
                choices = part.setdefault(f"{key}s", [])
                choices.append(
                    {key: ref, **({"count": amount} if amount > 1 else {}), **({EXACT: True} if key == "unit" else {})}
                )
                resolved.count(path.count("options/"))
                if state.definitions.menu(nodes[path].definition).offers[ref].definition.children:
                    waiting.append(f"{prefix}{key}s/{len(choices) - 1}")


def _unstarted(resolved: Resolved) -> Iterator[str]:
    def visit(choice: Document, path: str, exact: bool) -> Iterator[str]:
        if choice.pop(FRESH, False) or not exact:
            yield path
        for at, option in enumerate(choice.get("options", ())):
            if isinstance(option, dict) and (not exact or FRESH in option or "options" in option):
                yield from visit(option, f"{path}/options/{at}".lstrip("/"), exact)

    for force in flattened(resolved.forces):
        if force.definition is not None:
            yield from visit(force.document, force.path, force.document.get(EXACT, False))
            force.document[EXACT] = True
            offers = resolved.game.compiler.definitions.menu(force.definition).offers
            for at, unit in enumerate(force.document["units"]):
                if unit["unit"] in offers:
                    yield from visit(unit, f"{force.prefix}units/{at}", unit.get(EXACT, False))
                    unit[EXACT] = True


def _choices(part: Document, key: str) -> list[Document]:
    return [choice for choice in part.get(f"{key}s", ()) if isinstance(choice, dict)]


def _count_copies(resolved: Resolved) -> None:
    """Each copy of a unit is checked on its own, and so counts towards the size of the roster."""

    def size(choice: Document) -> int:
        return 1 + sum(map(size, _choices(choice, "option")))

    for force in flattened(resolved.forces):
        for unit in force.document["units"]:
            if unit.get("count", 1) > 1 and (force.ordered or "options" in unit):
                resolved.count(0, (unit["count"] - 1) * size(unit))
