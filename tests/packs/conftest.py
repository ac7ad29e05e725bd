import shutil
from textwrap import dedent

import pytest

from catalog.lint import lint, sound_game
from catalog.packs.games import Game
from catalog.packs.problems import BadInput
from catalog.packs.sources import open_pack
from tests.conftest import SAMPLE_PACK


@pytest.fixture
def write(tmp_path):
    """Writes a file beside a copy of Border Wars."""
    shutil.copy(SAMPLE_PACK, tmp_path)

    def write(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.fixture
def layer(write):
    """Writes a pack on top of Border Wars. The given text starts at line 1."""

    def layer(text, name="house", on="border-wars"):
        return write(f"{name}.yaml", f"{dedent(text)}\nname: {name}\nbuilds_on: {on}\n")

    return layer


@pytest.fixture
def house(layer):
    return lambda text, **where: sound_game(open_pack(layer(text, **where)))


@pytest.fixture
def problems():
    def problems(path):
        try:
            return list(lint(Game(open_pack(str(path)))))
        except BadInput as error:
            return list(error.problems)

    return problems
