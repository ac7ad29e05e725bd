"""Everything that is wrong with a pack, found in one run."""

from graphlib import CycleError, TopologicalSorter

from catalog.packs import changes, rules
from catalog.packs.armies import check
from catalog.packs.documents import Pack
from catalog.packs.fields import field_named
from catalog.packs.games import Game
from catalog.packs.problems import BadInput, Problem, in_order
from catalog.packs.spots import Spot, recorded
from catalog.play import aids, matches, odds, rolls, setups

_COMPILED = {"rules", "changes", "options", "when"}


def sound_game(pack: Pack) -> Game:
    """The pack as a game, unless something in it cannot be read or compiled."""
    game = Game(pack)
    if errors := errors_in(game):
        raise BadInput(*errors)
    return game


def lint(game: Game) -> tuple[Problem, ...]:
    failed = [] if errors_in(game) else failed_examples(game)
    return in_order([*game.layers.problems, *failed])


def errors_in(game: Game) -> list[Problem]:
    """Compiles all of it, which leaves its warnings among `game.layers.problems` too."""
    game.kept("compiled", lambda: _compile_all(game))
    return [problem for problem in game.layers.problems if problem.severity == "error"]


def failed_examples(game: Game) -> list[Problem]:
    """They are not recorded on the game, which is sound for every other use."""
    return [problem for example in examples(game) if (problem := _failure(game, example))]


def examples(game: Game) -> list[Spot]:
    """Only the pack's own: a base's examples were judged under the base's rules."""
    return [spot for spot in game.layers.every("examples") if spot.origin.pack == game.pack.id]


def _compile_all(game: Game) -> None:
    compiler = game.compiler
    # Imported data was checked on import, and is not read again here: only what a pack's author wrote.
    written = [ref for ref, entry in game.entries.items() if not entry.imported or entry.item.keys.keys() & _COMPILED]
    definitions = {ref: definition for ref in written if (definition := compiler.definition(ref))}
    formats = list(game.formats.values())
    for format in formats:
        compiler.written_force(format, None)
    for faction in game.with_role("faction"):
        compiler.written_force(formats[0], faction)
        compiler.allies(faction)
    for entry in game.with_role("reference"):
        rules.limits(game, entry.item.each("rules"), entry)
        for change in entry.item.each("changes"):
            with recorded():
                changes.effects(game, change, entry)
    for kind in game.kinds.values():
        with recorded():
            if heading := kind.item.at("group_by"):
                field_named(kind.fields, heading.value, heading)
    for mechanism in (rolls, odds, aids, setups, matches):
        mechanism.lint(game)
    try:
        TopologicalSorter({ref: list(definition.targets()) for ref, definition in definitions.items()}).prepare()
    except CycleError as error:
        cycle = [game.entries[ref] for ref in reversed(error.args[1])]
        names = " > ".join(entry.name for entry in cycle)
        cycle[0].item.at("options").complain(f"Options offer each other in a cycle: {names}. Remove one of them.")


def _failure(game: Game, example: Spot) -> Problem | None:
    army = check(game, example.get("roster"))
    broken, should = {finding.rule for finding in army.findings}, f'The example "{army.name}" should'
    if army.verdict != example.get("verdict"):
        why = "".join(f" {finding.message}" for finding in army.findings[:3])
        return example.problem(f"{should} be {example.get('verdict')}, but is {army.verdict}.{why}")
    if kept := [rule for rule in example.at("breaks").texts() if rule not in broken]:
        does = ", ".join(sorted(broken)) or "nothing"
        return example.at("breaks").problem(f"{should} break {kept[0]}, but breaks {does}.")
    return None
