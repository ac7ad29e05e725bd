"""A draft that is a copy of the game or, for an imported one, homebrew on it. It is edited before every call."""

import csv
import io
import json
from collections.abc import Callable
from functools import partial
from itertools import count
from urllib.parse import urlencode

from benchmarks.cases import Cases, Stage, photograph
from benchmarks.site import Request, post
from catalog.balance import costs_of, measures_of
from catalog.exchange.exports import export_pack

TERMS = {"visibility": "private", "licence": "CC0 1.0", "credit": "Timed"}


def cases(stage: Stage) -> Cases:
    site, game, unit, serial = stage.site, stage.subject.game, stage.units[-1], count()

    def starting() -> Request:
        how = {"builds_on": [stage.slug]} if game.imported else {"copy_of": stage.slug}
        return post("/api/v1/drafts/", {"name": f"{game.pack.id} {next(serial)}", **how})

    slug = site.json(starting())["id"]
    page, api = f"/drafts/{slug}/", f"/api/v1/drafts/{slug}/"
    item, form, kind = f"{api}items/{unit.ref}/", f"{page}edit/{unit.ref}/", unit.kind.id

    def saving() -> Request:
        now = site.json(item)
        return post(
            item, {"revision": now["revision"], "value": now["value"] | {"text": f"Edit {next(serial)}"}}, "PUT"
        )

    def edited() -> int:
        return site.json(saving())["revision"]

    def after_an_edit(request: Request | str) -> Callable[[], Request | str]:
        return lambda: (edited(), request)[1]

    def filled_in(action: str) -> Request:
        now = site.json(saving())
        typed = {"state": json.dumps(now["value"]), "=text": f"Edit {next(serial)}", "revision": now["revision"]}
        return post(form, typed | {"do": action}, htmx=True)

    def zipped() -> tuple[str, bytes]:
        edited()
        return "pack.zip", site.send(f"{api}export/zip/").content

    yield "List my drafts", "/drafts/"
    yield "List my drafts", "/api/v1/drafts/"
    yield "Form for a new draft", "/drafts/_new/"
    yield "Start a draft", starting
    yield "Save an entry", lambda: filled_in("save")
    yield "Save an entry", saving
    yield "Preview an entry's card", lambda: filled_in("preview")

    def adding() -> Request:
        value = {key: data for key, data in site.json(item)["value"].items() if key == "fields" and not game.imported}
        return post(f"{api}items/{kind}/", {"value": value | {"name": f"New {next(serial)}"}})

    yield "Form for a new entry", after_an_edit(f"{page}add/{kind}/")
    yield "Add an entry", adding
    yield "Delete an entry", lambda: post(f"{page}delete/{site.json(adding())['ref']}/")
    yield "Delete an entry", lambda: post(f"{api}items/{site.json(adding())['ref']}/", method="DELETE")
    yield "Add a picture to a draft", lambda: post(f"{api}art/", {"picture": photograph()})
    reads = {
        "Open a draft": (page, api),
        "List a draft's entries": (f"{page}list/{kind}/", f"{api}items/{kind}/"),
        "A draft's entries as a table": (f"{page}table/{kind}/",),
        "Open a draft's entry": (form, item),
        "What uses an entry": (f"{item}uses/",),
        "Open a draft's kind": (f"{page}edit/kind/{kind}/", f"{api}items/kind/{kind}/"),
        "Open a draft's rules": (f"{page}edit/rules/", f"{api}sections/rules/"),
        "Health": (f"{page}health/", f"{api}health/"),
        "Balance": (f"{page}balance/",),
        "History": (f"{page}history/", f"{api}history/"),
        "Bases": (f"{page}bases/", f"{api}bases/"),
        "List playtests": (f"{page}playtest/", f"{api}playtests/"),
        "Export a draft": (f"{page}export/?type=.yaml", f"{api}export/yaml/"),
    }
    if (costs := costs_of(game)) and (measures := measures_of(game)):
        axes = {"cost": next(iter(costs)), "measure": next(iter(measures))}
        reads["Balance"] += (f"{api}balance/?{urlencode(axes)}",)
    for feature, paths in reads.items():
        for path in paths:
            yield feature, after_an_edit(path)
    yield "Start a playtest", after_an_edit(post(f"{api}playtests/", stage.subject.roster))
    tester = f"{site.json(post(f'{api}playtests/', stage.subject.roster))['key']}/"
    yield "Update a playtest", after_an_edit(post(f"{page}playtest/{tester}", {"do": "update"}))
    yield "Update a playtest", after_an_edit(post(f"{api}playtests/{tester}update/"))
    yield "Save a playtest as an example", after_an_edit(post(f"{page}playtest/{tester}"))
    yield "Save a playtest as an example", after_an_edit(post(f"{api}playtests/{tester}example/"))
    for draft in (page, api):
        yield "Undo a step", lambda draft=draft: post(f"{draft}history/{edited()}/undo/")
        yield "Publish a draft", after_an_edit(post(f"{draft}publish/", TERMS))
        yield "Preview a release", after_an_edit(f"{draft}publish/")
    yield "Manage a pack", f"/packs/{slug}/manage/"
    yield "Manage a pack", f"/api/v1/packs/{slug}/authors/"
    if game.imported:
        return
    sheet = {"file": ("units.csv", _renamed(export_pack(game, ".csv", kind))), "kind": kind}

    def importing(prefix: str) -> Request:
        other = f"/drafts/{site.json(starting())['id']}/"
        if prefix:
            return post(f"{prefix}{other}imports/", sheet | {"apply": True, "missing": "keep"})
        revision = site.json(f"/api/v1{other}")["revision"]
        return post(site.send(post(f"{other}import/", sheet)).location, {"revision": revision, "missing": "keep"})

    yield "Preview an import", after_an_edit(site.send(post(f"{page}import/", sheet)).location)
    yield "Preview an import", after_an_edit(post(f"{api}imports/", sheet))
    for prefix in ("", "/api/v1"):
        yield "Apply an import", partial(importing, prefix)
    for path in ("/publish/", "/api/v1/releases/"):
        yield "Publish a file", lambda path=path: post(path, {"file": zipped(), "visibility": "private"})


def _renamed(sheet: bytes) -> bytes:
    """Every row becomes a new entry."""
    rows = list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))
    headings = [heading for heading in rows[0] if heading.lower() not in ("id", "aliases")]
    writer = csv.DictWriter(text := io.StringIO(), headings, extrasaction="ignore")
    writer.writeheader()
    writer.writerows(row | {"Name": f"{row['Name']} the Second"} for row in rows)
    return text.getvalue().encode()
