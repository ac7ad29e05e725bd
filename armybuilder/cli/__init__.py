"""The command line. Each command is a module, imported only when it runs."""

import os
import sys
from importlib import import_module

import click

from armybuilder.cli import output
from armybuilder.memory import collect_garbage_seldom
from armybuilder.printing.errors import PrintError
from catalog.packs.problems import BadInput

_MODULES = {
    "serve": "serve",
    "packs": "packs",
    "show": "show",
    "check": "check",
    "print": "printing",
    "lint": "lint",
    "import": "importing",
    "export": "export",
    "diff": "diff",
    "roll": "roll",
    "odds": "odds",
    "setup": "setup",
    "suggest": "suggest",
    "backup": "backup",
    "restore": "restore",
    "migrate": "migrate",
    "worker": "worker",
    "tidy": "tidy",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        command: click.Command | None = (
            import_module(f"{__name__}.{_MODULES[name]}").command if name in _MODULES else None
        )
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
        except (BadInput, PrintError) as error:
            output.refuse(error if isinstance(error, BadInput) else BadInput(str(error)))
            ctx.exit(output.UNUSABLE)
        except BrokenPipeError:
            # The reader, such as head, has all that it wants. Python would complain again when it flushes.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except OSError as error:
            reason = f"{error.strerror}." if error.strerror else str(error)
            output.refuse(BadInput(f"{error.filename}: {reason}" if error.filename else reason))
            ctx.exit(output.UNUSABLE)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="armybuilder")
def main() -> None:
    """Build armies, check them against a game's rules, and print their cards.

    A PACK is a bundled pack's id, a YAML or JSON file, a folder of them, or a zip.
    Exit status: 0 fine, 1 a verdict other than legal or a lint error, 2 input that cannot be used.
    """
    collect_garbage_seldom()
