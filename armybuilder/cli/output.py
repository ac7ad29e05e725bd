"""What commands print, and how they end."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import click
lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Table

from catalog.packs.problems import BadInput

FINE, FAULTY, UNUSABLE = 0, 1, 2

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_COLOURS = {"legal": "green", "illegal": "red", "error": "red", "unverified": "yellow", "warning": "yellow"}
_JSON = "armybuilder.json"


def _note_json(context: click.Context, parameter: click.Parameter, wanted: bool) -> bool:
    context.meta[_JSON] = wanted
    return wanted


json_option = click.option("--json", "as_json", is_flag=True, callback=_note_json, help="Print JSON.")


def say(text: str = "", *, tone: str = "", err: bool = False) -> None:
    """`tone` is a verdict or severity. Control characters are dropped, so that a name cannot steer the terminal."""
    click.secho(_CONTROL.sub("", text), fg=_COLOURS.get(tone), err=err)


def say_json(data: object) -> None:
    click.echo(json.dumps(data))


def table(heads: Sequence[str], rows: Iterable[Sequence[str]], title: str = "") -> None:
    grid = Table(title=_CONTROL.sub("", title), title_justify="left", title_style="bold", box=box.SIMPLE_HEAD)
    for head in heads:
        grid.add_column(_CONTROL.sub("", head), overflow="fold")
    for row in rows:
        grid.add_row(*(_CONTROL.sub("", cell) for cell in row))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 240
    console.print(grid)


def refuse(error: BadInput, **about: object) -> None:
    if click.get_current_context().meta.get(_JSON):
        say_json({**about, "problems": [asdict(problem) for problem in error.problems]})
    say(str(error), tone="error", err=True)


def write(path: Path, content: bytes) -> None:
    """A failed write leaves any old file as it was."""
    if not path.parent.is_dir():
        raise BadInput(f"{path}: there is no folder {path.parent}.")
    if path.is_dir():
        raise BadInput(f"{path} is a folder. Give the name of a file.")
    with click.open_file(str(path), "wb", atomic=True) as file:
        file.write(content)
