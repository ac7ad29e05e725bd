"""Making and changing an army."""

import json
import re
from itertools import count
from urllib.parse import urlencode

from benchmarks.cases import Cases, Stage, photograph
from benchmarks.site import Request, as_a_stranger, post
from benchmarks.subjects import ARMIES
from catalog.play.rolls import roll_label


def cases(stage: Stage) -> Cases:
    site, roster, unit, serial = stage.site, stage.roster, stage.units[-1], count()
    for _ in range(ARMIES * stage.subject.times):
        site.send(post("/api/v1/rosters/", stage.usual_roster))
    key = stage.new_army()
    page, api = f"/armies/{key}/", f"/api/v1/rosters/{key}/"
    stored = site.json(api)["roster"]
    line = max(stored["units"], key=lambda each: len(str(each)))["key"]

    def afresh() -> int:
        """Puts the army back as it was, under a new name, and gives its revision."""
        again = {"revision": site.json(api)["revision"], "roster": stored | {"name": f"Army {next(serial)}"}}
        return site.json(post(api, again, "PUT"))["revision"]

    def by_page(**edit: object) -> Request:
        return post(f"{page}edit/", {"edit": urlencode(edit), "revision": afresh(), "open": line}, htmx=True)

    yield "Check a list", post("/api/v1/check/", roster)
    yield "List my armies", "/armies/"
    yield "List my armies", "/api/v1/rosters/"
    terms = {"format": stored["format"], "faction": stored.get("faction", "")}
    terms |= {
        f"limit-{each.currency.id}": each.limit for each in stage.subject.army.meters if each.currency and each.limit
    }
    yield "Start an army", post(f"/packs/{stage.slug}/new/", terms)
    yield "Open an army's file", post("/armies/upload/", {"file": ("army.json", json.dumps(roster).encode())})
    yield "Open an army's file", post("/api/v1/rosters/", roster)
    yield "Open an army", page
    yield "Open an army", api
    yield "Open a unit's options", Request(f"{page}?open={line}", headers={"HX-Request": "true"})
    yield "Search units to add", f"{page}units/?{urlencode({'q': unit.name.split()[0]})}"
    # A large game or army is warned only of the units in view: here ten. An imported game lists them once searched.
    listed = f"{page}units/?q={'e' * stage.subject.game.imported}"
    shown = site.send(listed).content.decode()
    in_view = {
        "menu": re.findall(r'name="menu" value="(\d+)"', shown),
        "seen": re.findall('data-unit="(.*?)"', shown)[:10],
    }
    hints = f"{listed}&hints&{urlencode(in_view, doseq=True)}"
    yield "Warnings on units to add", lambda: (afresh(), hints)[1]
    edits = {
        "Add a unit": {"action": "add", "target": unit.ref},
        "Change a count": {"action": "step", "line": line, "value": 1},
        "Undo": {"action": "undo"},
    }
    if roll_label(stage.subject.game):
        edits["Roll for an army"] = {"action": "roll"}
        yield "Roll for a list", post("/api/v1/roll/", roster)
    for feature, edit in edits.items():
        yield feature, lambda edit=edit: by_page(**edit)
        yield feature, lambda edit=edit: post(f"{api}edits/", edit | {"revision": afresh()})

    def pictured() -> Request:
        """A stranger's army, or its pictures would swell the account that is downloaded later."""
        other = site.json(as_a_stranger(post("/api/v1/rosters/", roster)))["key"]
        return post(f"/api/v1/rosters/{other}/pictures/", {"line": line, "picture": photograph(), "revision": 1})

    yield "Give a unit a picture", pictured
    yield "Form for an army's settings", f"{page}settings/"
    yield "Change an army's settings", lambda: post(f"{page}settings/", terms | {"revision": afresh()})
    yield "Change an army's settings", lambda: post(api, {"revision": afresh(), "roster": stored}, "PUT")
    yield "Form for an army's packs", f"{page}packs/"
    yield "Sharing", f"{page}sharing/"
    yield "Share", post(f"{page}links/", {"action": "share"})
    yield "Share", post(f"{api}view-link/")
    shared = f"/armies/{site.json(post(f'{api}view-link/'))['view_url'].split('/')[-2]}/"
    yield "Open a shared army", shared
    yield "A shared army's picture", lambda: (afresh(), f"{shared}preview.png")[1]
    for army in (page, api):
        yield "Preview an upgrade", f"{army}upgrade/"
        yield "Upgrade an army", lambda army=army: post(f"{army}upgrade/", {"revision": afresh()})
        yield "Copy an army", post(f"{army}copy/")
        yield "Download an army's packs", f"{army}packs/zip/"
        for extension in ("yaml", "xlsx", *["rosz"] * stage.subject.game.imported):
            yield f"Export an army as {extension}", f"{army}export/{extension}/"
    yield "Delete an army", lambda: post(f"/armies/{stage.new_army()}/delete/")
    yield "Delete an army", lambda: post(f"/api/v1/rosters/{stage.new_army()}/", method="DELETE")
