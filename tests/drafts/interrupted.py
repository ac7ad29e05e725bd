"""A site's process that an import can be killed in. `stall` stops half way through one, and `resume` tries again."""

import json
import signal
import sys

import django
from django.core.management import call_command
from django.db import connection


def report(desk):
    costs = sorted({unit.stats["points"] for unit in desk.game.by_kind["unit"]})
    steps = [desk.draft.revision, desk.draft.steps.count()]
    print(json.dumps({"units": len(desk.game.by_kind["unit"]), "costs": costs, "steps": steps}), flush=True)


def sheet(rows, cost):
    return b"Name,Points\n" + b"".join(b"Levy %d,%d\n" % (row, cost) for row in range(rows))


def stall_once_entries_are_written(execute, sql, *rest):
    if sql.startswith('INSERT INTO "drafts_change"'):
        print("stalled", flush=True)
        signal.pause()
    return execute(sql, *rest)


def main(part):
    django.setup()
    from armybuilder.accounts.models import User
    from catalog.drafts import starting
    from catalog.drafts.models import Draft
    from tests.drafts.writing import Desk

    if part == "stall":
        call_command("migrate", verbosity=0)
        author = User.objects.create_user("author")
        desk = Desk(starting.new_game(author, "Levies"), author)
        desk.import_(sheet(10, cost=5))
        # With so little memory, what is not yet committed reaches the disk, as it does in a large import.
        connection.cursor().execute("PRAGMA cache_size = 1")
        with connection.execute_wrapper(stall_once_entries_are_written):
            desk.import_(sheet(200, cost=7))
    else:
        report(desk := Desk(Draft.objects.get(), User.objects.get()))
        desk.import_(sheet(200, cost=7))
        report(desk)


if __name__ == "__main__":
    main(sys.argv[1])
