"""An army as a spec sees it. Names, costs, profiles and rules are read from the .ros file that the product writes."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element as Tag

from catalog.engine.definitions import Role
from catalog.engine.evaluation import Breach
from catalog.engine.findings import Severity
from catalog.engine.matching import matches
from catalog.engine.nodes import Placed
from catalog.engine.queries import PARENT
from catalog.exchange.battlescribe.paths import own_id
from catalog.exchange.battlescribe.writing import UNCATEGORISED, Writer
from catalog.packs.armies import Army
from catalog.packs.imported.codex import gathered
from conformance.setups import Data

_TEXTS = ("page", "publicationId", "customName", "entryGroupId")
_COUNTS = {
    "forces": "forceCount",
    "costs": "costCount",
    "costLimits": "costLimitCount",
    "selections": "selectionCount",
    "childForces": "childForceCount",
    "categories": "categoryCount",
    "children": "childCount",
    "errors": "errorCount",
}
_LISTS = {
    "roster": ("forces", "costs", "costLimits"),
    "force": ("forces", "selections", "categories", "publications", "profiles", "rules"),
    "selection": ("selections", "costs", "categories", "profiles", "rules"),
    "category": ("profiles", "rules"),
    "profile": ("characteristics",),
}
_RENAMED = {("force", "forces"): "childForces", ("selection", "selections"): "children"}


def observed(army: Army, *, empty: bool) -> Data:
    writer = Writer(army)
    roster = _seen(writer, writer.roster(), {})
    roster["costLimits"] = [limit for limit in roster["costLimits"] if limit["value"] != "-1"]
    roster["errors"] = list(_errors(army))
    return _counted(roster | ({"forces": [], "costs": [], "errors": []} if empty else {}))


def _seen(writer: Writer, tag: Tag, publications: dict[str, str]) -> Data:
    publications = {each.get("id", ""): each.get("name", "") for each in tag.iterfind("publications/*")} or publications
    seen: Data = {**dict.fromkeys(_TEXTS, ""), "hidden": "false", "value": tag.text or "", **tag.attrib}
    seen |= {key: tag.findtext(key, "") for key in ("customNotes", "description")}
    seen["publicationName"] = publications.get(seen["publicationId"], "")
    for key in _LISTS.get(tag.tag, ()):
        seen[_RENAMED.get((tag.tag, key), key)] = [
            _seen(writer, each, publications) for each in tag.iterfind(f"{key}/*")
        ]
    if placed := writer.nodes.get(tag):
        state = writer.state
        seen |= {"hidden": "true" if state.hidden(placed) else "false", "heading": placed.heading}
        offers = state.definitions.menu(placed.definition).offers.values()
        seen["availableEntryCount"] = str(sum(offer.definition.role is Role.ENTRY for offer in offers))
        order = [offer.definition.origin[0]["id"] for offer in offers if offer.definition.role is Role.FORCE]
        seen.get("childForces", []).sort(key=lambda force: order.index(force["entryId"].rpartition("::")[2]))
    headings = [category["entryId"] for category in seen.get("categories", ())]
    for key in ("forces", "selections", "children"):
        seen.get(key, []).sort(key=_natural)
    seen.get("selections", []).sort(key=lambda s: headings.index(s["heading"]) if s.get("heading") in headings else 0)
    return _counted(seen)


def _counted(seen: Data) -> Data:
    return seen | {count: str(len(seen[key])) for key, count in _COUNTS.items() if key in seen}


def _natural(seen: Data) -> list[object]:
    return [int(part) if at % 2 else part.casefold() for at, part in enumerate(re.split(r"(\d+)", seen["name"]))]


def _errors(army: Army) -> Iterator[Data]:
    breaches = [b for b in army.evaluation.breaches if b.finding.severity in (Severity.ERROR, Severity.UNVERIFIED)]
    for breach in breaches:
        yield from _of_breach(army, breach)
    hidden = (p for p in army.state.placed if p.definition.role is Role.ENTRY and army.state.hidden(p))
    for id in dict.fromkeys(own_id(placed.definition) for placed in hidden):
        yield {"on": f"selection {id}", "from": f"{id}/hidden"}
    for rule in {finding.rule for finding in army.findings} & {"change", "unresolved"}:
        yield {"on": "roster", "from": rule}


def _of_breach(army: Army, breach: Breach) -> Iterator[Data]:
    limit, owner, query = breach.limit, breach.owner, breach.limit.query
    assert owner is not None and army.game.data is not None
    if owner.parent is None:
        type = next(
            type for type, currency in army.game.data.currencies.items() if query and currency == query.currency
        )
        yield {"on": "roster", "from": f"costLimits/{type}"}
        return
    origin = owner.definition.origin
    holder = next((e for e in origin if any(c["id"] == limit.id for c in gathered([e], "constraints"))), origin[0])
    source = f"{holder['id']}/{limit.id}"
    scope = owner.scope(query.scope) if query else None
    if query and scope and query.forces:
        yield from [{"on": "roster", "from": source}] * (len(matches(query, scope)) if limit.bound == "most" else 1)
    else:
        yield {
            "on": _owner(owner, limit.bound == "most", query is not None and query.scope == PARENT, scope),
            "from": source,
        }


def _owner(owner: Placed, is_most: bool, in_parent: bool, scope: Placed | None) -> str:
    parent, definition = owner.parent, owner.definition
    assert parent is not None
    if definition.role is Role.QUOTA:
        return f"category {own_id(definition)}"
    if definition.role is Role.FORCE:
        return f"force {own_id(definition)}"
    per_model = in_parent and any(element.flag("collective") for element in definition.origin)
    if definition.role is Role.ENTRY and is_most and not (per_model and parent.definition.role is Role.ENTRY):
        return f"selection {own_id(definition)}"
    if parent.definition.role is Role.ENTRY:
        return f"selection {own_id(parent.definition)}"
    if in_parent:
        return f"category {owner.heading or UNCATEGORISED}"
    return "roster" if scope and scope.parent is None else f"force {own_id(parent.definition)}"
