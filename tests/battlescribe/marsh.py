"""One whole game: a system, a library and two factions."""

import io
import json
import zipfile
from pathlib import Path

from tests.battlescribe.steps import catalogue, entry, file_name, limit, link, named, profile, system, unit, xml
from tests.exchange.test_commands import run

WEAPON = named(
    "Weapon",
    defaultSelectionEntryId="club",
    selectionEntries=[entry("Club", 1)],
    entryLinks=[link("axe")],
    constraints=[limit("min", 1), limit("max", 1) | {"id": "one"}],
)
SYSTEM = system(forceEntries=[named("Warband", forceEntries=[named("Scouts")]), named("Patrol")])
ARMOURY = catalogue(
    name="Armoury",
    library=True,
    sharedSelectionEntries=[entry("Axe", 2.5, profiles=[profile("Axe", "Weapon", Hits="2")])],
    sharedSelectionEntryGroups=[WEAPON],
)
WARDENS = catalogue(unit("Warden", 20, tags=["troops"]), name="Wardens")


def reavers(price=30, *more):
    fierce = named("Fierce", description="Strikes first & <hard>.")
    return catalogue(
        unit("Chief", price, tags=["leader"], entryLinks=[link("weapon")], rules=[fierce]),
        unit("Crew", 0, entry("Rower", 4, type="model", entryLinks=[link("axe", collective=True)]), tags=["troops"]),
        *more,
        catalogueLinks=[link("armoury", name="Armoury")],
    )


FILES = (SYSTEM, ARMOURY, reavers(), WARDENS)


def save(folder, *files):
    folder.mkdir(exist_ok=True)
    for file in files:
        (folder / file_name(file)).write_bytes(xml(file))


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def checked(typed, pack="data", status=0):
    Path("army.yaml").write_text(typed)
    return json.loads(run(f"check army.yaml --pack {pack} --json", status).stdout)
