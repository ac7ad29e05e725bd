"""Writes an army as a .ros or .rosz file, with the names, costs, profiles and rules that other tools read."""

import io
import zipfile
from collections.abc import Iterable, Mapping
from fractions import Fraction
from hashlib import sha256
from itertools import count
from xml.etree.ElementTree import Element as Tag
from xml.etree.ElementTree import SubElement, indent, tostring

from catalog.engine.nodes import Placed
from catalog.engine.numbers import Number, show_number
from catalog.exchange.battlescribe import paths
from catalog.packs.armies import Army
from catalog.packs.forces import Force
from catalog.packs.imported.codex import gathered
from catalog.packs.imported.compiler import ImportedCompiler
from catalog.packs.imported.definitions import Compiled
from catalog.packs.imported.details import categories, details, labels
from catalog.packs.imported.elements import Element, writable
from catalog.packs.problems import BadInput
from catalog.packs.rosters import Document
from catalog.packs.words import slug

NAMESPACE = "http://www.battlescribe.net/schema/rosterSchema"
UNCATEGORISED = "(No Category)"
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


def ros(army: Army) -> bytes:
    root = Writer(army).roster()
    indent(root)
    return _DECLARATION + writable(tostring(root, encoding="unicode")).encode() + b"\n"


def rosz(army: Army) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        member = zipfile.ZipInfo(f"{slug(army.name).replace('/', '-')[:100].lstrip('._') or 'roster'}.ros")
        member.external_attr = 0o644 << 16
        archive.writestr(member, ros(army), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


class Writer:
    """`nodes` has the node behind each force and selection that has been written."""

    def __init__(self, army: Army) -> None:
        if army.game.data is None:
            raise BadInput(f"{army.game.pack.name} is not a BattleScribe game, so no other tool could read this file.")
        self.army, self.state = army, army.state
        self.data: ImportedCompiler = army.game.data
        self.nodes: dict[Tag, Placed] = {}
        self._serial = count()
        self._types = {currency: type for type, currency in reversed(self.data.currencies.items())}

    def roster(self) -> Tag:
        army, system = self.army, self.data.system.root
        root = Tag("roster", id=self._id(), name=army.name, battleScribeVersion="2.03", xmlns=NAMESPACE)
        root.attrib |= {f"gameSystem{key.title()}": system[key] for key in ("id", "name", "revision")}
        _notes(root, army.document.get("notes"))
        used = {currency for placed in self.state.placed for currency in self.state.costs(placed)}
        self._costs(root, "cost", {key: total for key, total in army.totals.items() if key in used})
        budgets = {key: self.state.budget(key) for key in army.game.currencies}
        lifted = {key: -1 for key in army.format.limits if key in army.document.get("limits", ())}
        self._costs(root, "costLimit", lifted | {key: limit for key, limit in budgets.items() if limit is not None})
        self._forces(root, (force for force in army.forces if not force.depth))
        return root

    def _forces(self, parent: Tag, forces: Iterable[Force]) -> None:
        for force in forces:
            document, placed = force.document, self.army.placed_at(force.path)
            compiled = self.data.compiled(force.faction)
            catalogue = compiled.codex.catalogue.root
            name, id = paths.stray_parts(document["format"])
            tag = _child(parent, "forces", "force", id=self._id(), name=name, entryId=id)
            tag.attrib |= {f"catalogue{key.title()}": catalogue[key] for key in ("id", "name", "revision")}
            if force.faction is None and "faction" in document:
                tag.attrib["catalogueName"], tag.attrib["catalogueId"] = paths.stray_parts(document["faction"])
            _customised(tag, document.get("title"), document.get("remarks"))
            # A first force of an unknown kind is checked as the default one, and must not be saved as that.
            if placed and (force.path or document["format"] == self.army.format.id):
                tag.set("entryId", paths.entry_id((), placed.offer) if placed.definition.origin else id)
                self._shown(tag, compiled, placed)
            self._selections(tag, compiled, placed, document, force.prefix, (), 1)
            for publication in gathered([file.root for file in compiled.codex.files], "publications"):
                _child(tag, "publications", "publication", id=publication["id"], name=publication["name"])
            self._headings(tag, compiled, placed, document.get("headings", {}))
            self._forces(tag, force.subforces)

    def _headings(self, tag: Tag, compiled: Compiled, placed: Placed | None, own: Mapping[str, Document]) -> None:
        links = gathered(placed.definition.origin, "categoryLinks") if placed else ()
        names = {link["targetId"]: compiled.codex.category_name(link["targetId"]) or link.name for link in links}
        for id, name in {UNCATEGORISED: "Uncategorised", **names}.items():
            heading = _child(tag, "categories", "category", id=self._id(), name=name, entryId=id, primary="false")
            _customised(heading, own.get(id, {}).get("name"), own.get(id, {}).get("notes"))

    def _selections(
        self,
        tag: Tag,
        compiled: Compiled,
        parent: Placed | None,
        document: Document,
        prefix: str,
        outer: tuple[str, ...],
        of: int,
    ) -> None:
        chosen: dict[str, list[Placed]] = {}
        for child in parent.children if parent else ():
            chosen.setdefault(child.node.key, []).append(child)
        for key in ("unit", "option"):
            for at, typed in enumerate(document.get(f"{key}s", ())):
                choice, path = typed if isinstance(typed, dict) else {key: typed}, f"{prefix}{key}s/{at}"
                name, id = paths.stray_parts(choice[key])
                copies: list[Placed | None] = [*chosen.get(path, ())] or [None] * bool(choice.get("count", 1))
                for placed in copies:
                    number = placed.number if placed else choice.get("count", 1) * (1 if choice.get("in_all") else of)
                    selection = _child(tag, "selections", "selection", id=self._id(), name=name, entryId=id)
                    selection.attrib |= {"number": str(number), "type": "unit" if key == "unit" else "upgrade"}
                    _customised(selection, choice.get("name"), choice.get("notes"))
                    if placed:
                        self._identified(selection, compiled, placed, outer)
                    inner = paths.crossed(outer, placed.offer) if placed else ()
                    self._selections(selection, compiled, placed, choice, f"{path}/", inner, number)
                    if placed:
                        self._priced(selection, compiled, placed)

    def _identified(self, tag: Tag, compiled: Compiled, placed: Placed, outer: tuple[str, ...]) -> None:
        tag.set("entryId", paths.entry_id(outer, placed.offer))
        if group := paths.group_id(outer, placed.offer):
            tag.set("entryGroupId", group)
        if placed.definition.origin:
            tag.set("type", placed.definition.origin[0]["type"] or "upgrade")
        self._shown(tag, compiled, placed)

    def _priced(self, tag: Tag, compiled: Compiled, placed: Placed) -> None:
        self._costs(tag, "cost", {key: cost * placed.number for key, cost in self.state.costs(placed).items()})
        for category in categories(compiled, placed):
            primary = "true" if category["id"] == placed.heading else "false"
            _child(
                tag,
                "categories",
                "category",
                id=self._id(),
                name=category["name"],
                entryId=category["id"],
                primary=primary,
            )

    def _shown(self, tag: Tag, compiled: Compiled, placed: Placed) -> None:
        self.nodes[tag] = placed
        texts = labels(self.state, placed)
        tag.set("name", texts["name"])
        _cited(tag, placed.definition.origin, texts["page"])
        for detail in sorted(details(self.state, compiled, placed), key=lambda detail: not detail.is_rule):
            element = detail.element
            made = _child(tag, f"{element.tag}s", element.tag, id=element["id"], name=detail.name, hidden="false")
            _cited(made, (element,), detail.page)
            if detail.is_rule:
                SubElement(made, "description").text = detail.text
                continue
            made.attrib |= {"typeId": element["typeId"] or element["profileTypeId"], "typeName": detail.type_name}
            for cell, text in detail.cells:
                type = cell["typeId"] or cell["characteristicTypeId"]
                _child(made, "characteristics", "characteristic", name=cell["name"], typeId=type).text = text

    def _costs(self, parent: Tag, kind: str, amounts: Mapping[str, Number]) -> None:
        for key, amount in amounts.items():
            name, value = self.army.game.currencies[key].name, show_number(round(Fraction(amount), 9))
            _child(parent, f"{kind}s", kind, name=name, typeId=self._types.get(key, key), value=value)

    def _id(self) -> str:
        """The same army always gives the same file."""
        digits = sha256(f"{self.army.name} {next(self._serial)}".encode(errors="replace")).hexdigest()
        return "-".join(digits[at : at + 4] for at in range(0, 16, 4))


def _child(parent: Tag, wrapper: str, tag: str, **attributes: str) -> Tag:
    holder = parent.find(wrapper)
    return SubElement(SubElement(parent, wrapper) if holder is None else holder, tag, attributes)


def _notes(tag: Tag, notes: str | None) -> None:
    if notes:
        SubElement(tag, "customNotes").text = notes


def _customised(tag: Tag, name: str | None, notes: str | None) -> None:
    if name:
        tag.set("customName", name)
    _notes(tag, notes)


def _cited(tag: Tag, origin: Iterable[Element], page: str) -> None:
    for element in origin:
        if element["publicationId"]:
            tag.set("publicationId", element["publicationId"])
    if page:
        tag.set("page", page)
