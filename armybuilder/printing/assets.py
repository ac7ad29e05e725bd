"""The files under templates/print."""

from functools import cache
from importlib.resources import files
from pathlib import Path

lazy from django.template import Context, Engine

FOLDER = Path(str(files("armybuilder.templates") / "print"))


@cache
def read_asset(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


@cache
def _engine() -> Engine:
    return Engine(dirs=[str(FOLDER)])


def render_template(name: str, context: dict[str, object]) -> str:
    return _engine().get_template(name).render(Context(context, use_l10n=False, use_tz=False))
