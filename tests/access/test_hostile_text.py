import csv
import io

from lxml import html

from armybuilder.jobs.models import PrintJob
from tests.access.reading import text_in
from tests.access.routes import PART, routes
from tests.library.shelving import muster, view_key, wars
from tests.matches.steps import Key

EVIL = "=1+1\"'><x-evil x-evil=1>{{7*7}}</script>"
LONG = f"{EVIL}\r\nX-Evil: 1\n\n[a](javascript:evil) ![b](file:///evil)"
JSON = "application/json"


def test_hostile_text_in_every_field_stays_text(author, run_worker):
    pack = wars() | {"name": EVIL, "summary": LONG, "credit": EVIL, "licence": EVIL}
    pack["formats"][0] |= {"id": "standard", "name": EVIL, "text": LONG}
    pack["formats"][0]["switches"][0]["text"] = LONG
    pack["kinds"][-1]["fields"].append({"id": "motto", "label": EVIL, "help": EVIL})
    pack["rules"].append({"at_most": 0, "of": "unit", "message": EVIL})
    for kind in ("faction", "ability", "gear", "unit"):
        pack["entries"][kind].append({"id": f"evil-{kind}", "name": f"{EVIL}{kind}", "text": LONG, "credit": EVIL})
    fields = {"gold": 1, "motto": EVIL, "abilities": "evil-ability", "faction": "evil-faction"}
    pack["entries"]["unit"][-1] |= {"fields": fields, "options": ["evil-gear"]}
    author.publish(pack, notes=LONG)
    author.post("/api/v1/drafts/", {"name": "Wars", "copy_of": "wars"}, JSON)
    army = muster(
        author, units=[{"unit": "evil-unit", "name": EVIL, "options": ["evil-gear"]}, f"x{EVIL}"], name=EVIL, notes=LONG
    ).json()
    host = Key(
        author.post("/api/v1/matches/", {"pack": "wars", "name": EVIL, "notes": LONG, "event": True}, JSON).json()
    )
    receipt = host.join(EVIL, "evil-faction").submit(link=army["key"])["receipt"]
    host.ok("put", "players/1/exception/", receipt=receipt, note=EVIL)
    host.ok("post", "reveal/", anyway=True)

    urls, parts = set(), {"kind": "unit", "group": "unit", "entry": "evil-unit", "ref": "unit/evil-unit"}
    for route in (route for route in routes() if not route.startswith(("/admin/", "/api/", "/accounts/"))):
        for key in [host.key] if "matches" in route else [army["key"], view_key(author, army)]:
            for extension in ("csv", "xlsx"):
                given = parts | {"pack": "wars-2" if "drafts" in route else "wars", "key": key, "extension": extension}
                urls.add(PART.sub(lambda part, given=given: given.get(part[1], "1"), route))
    shown = 0
    for url in urls:
        response = author.get(url)
        content, kind = response.getvalue(), response["Content-Type"]
        assert "X-Evil" not in response.headers and "<" not in response.get("Content-Disposition", ""), url
        if kind.startswith("text/html") and content:
            page = html.fromstring(content.decode())
            assert not page.xpath(
                "//x-evil | //*[@x-evil] | //*[starts-with(@href, 'javascript:') or starts-with(@src, 'file:')]"
            ), url
            shown += EVIL in page.text_content()
        elif kind.startswith("text/csv"):
            assert not [
                cell
                for row in csv.reader(io.StringIO(content.decode("utf-8-sig")))
                for cell in row
                if cell.startswith("=")
            ], url
        elif "spreadsheet" in kind:
            assert "<f>" not in text_in(content), url
    assert shown > 20

    author.post(f"/api/v1/rosters/{army['key']}/print/", {"parts": ["cards", "sheet"]}, JSON)
    host.ok("post", "print/")
    run_worker()
    assert ["{{7*7}}" in text_in(job.file.read()) for job in PrintJob.objects.all()] == [True, True]
