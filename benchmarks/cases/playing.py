"""What players do with a finished army."""

import json
from itertools import count

from benchmarks.cases import Cases, Stage
from benchmarks.site import Request, post
from catalog.play.odds import has_odds


def cases(stage: Stage) -> Cases:
    site, key, seeds = stage.site, stage.new_army(), count()
    page, api = f"/armies/{key}/", f"/api/v1/rosters/{key}/"
    pasted = {"text": site.json(f"{api}text/")["text"], "pack": stage.slug}
    yield "A list as text", f"{page}text/"
    yield "A list as text", f"{api}text/"
    yield "Paste a list", post("/armies/paste/", pasted)
    yield "Paste a list", post("/api/v1/lists/", pasted)
    yield "Play view", f"{page}play/"
    yield "Play view as a file", f"{page}play/file/"
    if has_odds(stage.subject.game):
        yield "Heat map", f"{page}odds/?against={key}"
        yield "Heat map", f"{api}odds/?against={key}"
    yield "Form for suggestions", f"{page}suggest/"
    for feature, goal in {"Mend or fill an army": {}, "A surprise army": {"goal": "surprise"}}.items():
        yield feature, lambda goal=goal: post(f"{page}suggest/", goal | {"seed": next(seeds)})
        yield feature, lambda goal=goal: post(f"{api}suggestions/", goal | {"seed": next(seeds)})
    yield "Mend or fill a list", lambda: post(f"/api/v1/suggest/?seed={next(seeds)}", stage.roster)

    def taken() -> Request:
        roster = json.dumps(stage.roster | {"name": f"Taken {next(seeds)}"})
        return post(f"{page}suggest/apply/", {"roster": roster, "revision": site.json(api)["revision"]})

    yield "Take a suggestion", taken
    owned = {unit.ref: 5 for unit in stage.units}
    yield "Record my models", post(f"{page}models/", {f"own:{ref}": number for ref, number in owned.items()})
    yield "Record my models", post(f"/api/v1/packs/{stage.slug}/models/", {"models": owned}, "PATCH")
    yield "List my models", f"{page}models/"
    yield "List my models", f"/api/v1/packs/{stage.slug}/models/"
    yield "Form for a print of an army", f"{page}print/"
    order = {"parts": ["cards", "sheet"], "card": "poker", "cut_marks": True}
    job = site.json(post(f"{api}print/", order | {"layout": "duplex"}))["url"].split("/")[-2]
    site.send(post(f"{api}print/", order))
    deck = order | {"parts": ["cards"], "entries": [unit.ref for unit in stage.units]}
    site.send(post(f"/api/v1/packs/{stage.slug}/print/", deck))
    site.work()
    for prefix in ("", "/api/v1"):
        yield "Print a game's cards, laid out", post(f"{prefix}/packs/{stage.slug}/print/", deck)
    for army, prints in ((page, "/prints/"), (api, "/api/v1/prints/")):
        yield "Print an army that is laid out", post(f"{army}print/", order)
        yield "Follow a print", f"{prints}{job}/"
        yield "Download a print", f"{prints}{job}/file/"
    yield "Download my data", "/account/data/"
    yield "Download my data", "/api/v1/account/data/"
