import click

from armybuilder.cli import output
from armybuilder.cli.inputs import open_game
from catalog.describing import describe_entry, describe_game, limits_text
from catalog.packs.display import shown
from catalog.packs.games import Game
from catalog.packs.model import Entry, Kind
from catalog.searching import search

_BRIEF = ("number", "choice", "cost", "limit", "link")


@click.command("show")
@click.argument("pack")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@output.json_option
def command(pack: str, words: tuple[str, ...], as_json: bool) -> None:
    """List a pack's formats and entries, or show in full those that match some words."""
    game = open_game(pack)
    entries = search(game, " ".join(words))
    if as_json:
        output.say_json({**describe_game(game), "entries": [describe_entry(game, entry) for entry in entries]})
    elif words:
        for entry in entries:
            _in_full(game, entry)
        output.say(f"{len(entries)} of {len(game.entries)} entries match.")
    else:
        about = describe_game(game)
        output.say("\n".join(filter(None, (f"{about['name']} {about['version']}", about["summary"], about["credit"]))))
        rows = [(format.id, format.name, limits_text(game, format)) for format in game.formats.values()]
        output.table(("Id", "Name", "Limits"), rows, "\nFormats")
        for kind in game.kinds.values():
            if game.by_kind[kind.id]:
                _in_brief(game, kind)


def _in_brief(game: Game, kind: Kind) -> None:
    fields = [field for field in kind.fields.values() if field.type in _BRIEF and not field.hidden]
    rows = [[entry.name, *(shown(game.profile(entry)[f.id], f) for f in fields)] for entry in game.by_kind[kind.id]]
    output.table(["Name", *(field.short for field in fields)], rows, kind.plural)


def _in_full(game: Game, entry: Entry) -> None:
    output.say(f"{entry.name} ({entry.ref})")
    for field in entry.kind.fields.values():
        if not field.hidden and (value := shown(game.profile(entry)[field.id], field)):
            output.say(f"  {field.label}: {value}")
    output.say(f"  {entry.text}\n" if entry.text else "")
