"""Plays a spec's actions on a roster document, through the edits that the builder uses."""

from collections.abc import Iterator
from copy import deepcopy
from itertools import count

from armybuilder.rosters import choices
from catalog.engine.definitions import Role
from catalog.engine.nodes import Placed
from catalog.engine.numbers import show_number
from catalog.exchange.battlescribe import paths
from catalog.exchange.battlescribe.reading import read_roster, saved_roster
from catalog.exchange.battlescribe.writing import ros
from catalog.packs.armies import Army, check
from catalog.packs.games import Game
from catalog.packs.imported.elements import number
from catalog.packs.imported.mustering import subforce_offers
from conformance.setups import Data

# Names a force or selection from one step to the next. Resolving keeps keys that it does not know.
HANDLE = "handle"


class Session:
    """`forces` are the top-level ones. A document must have one, so with none there is no army."""

    def __init__(self, game: Game, name: str) -> None:
        assert game.data is not None
        self.game, self.data = game, game.data
        # A spec's player agrees to a default limit of 0, where ours is asked for one.
        asked = next(iter(game.formats.values())).limits
        self.terms: Data = {"name": name, "limits": {k: "0" for k, limit in asked.items() if limit.default is None}}
        self.forces: list[Data] = []
        self._handles = count(1)

    def army(self) -> Army:
        first, *further = self.forces or [{"exact": True}]
        army = check(self.game, deepcopy({**self.terms, **first, "forces": further}))
        if self.forces:
            self._keep(army.document)
        return army

    def act(self, step: Data) -> Data:
        made = getattr(self, step["action"])(step)
        if made is None:
            return {}
        made[HANDLE] = handle = str(next(self._handles))
        army = self.army()
        path, part, _ = self._find(handle)
        added = {}
        for inner, choice, _ in _parts(part, path):
            if choice is not part and (placed := army.placed_at(inner)) and placed.definition.role is Role.ENTRY:
                choice.setdefault(HANDLE, str(next(self._handles)))
                for id in (paths.own_id(placed.definition), *paths.links((placed.definition,))):
                    added.setdefault(id, choice[HANDLE])
        return {"forceId": handle, "selectionId": handle, "selections": added}

    def addForce(self, step: Data) -> Data:
        format = next(f for f in self.game.formats.values() if f.item.get("source") == step["forceEntryId"])
        self.forces.append({"format": format.id, **self._faction(step)})
        return self.forces[-1]

    def addChildForce(self, step: Data) -> Data:
        army = self.army()
        path, parent, _ = self._find(step["forceId"])
        offered = subforce_offers(self.data, self._placed(army, path).definition)
        force = next(each for each in offered if step["forceEntryId"] in (each.id, paths.own_id(each)))
        parent.setdefault("subforces", []).append(made := {"format": force.id, **self._faction(step)})
        return made

    def removeForce(self, step: Data) -> None:
        _, force, siblings = self._find(step["forceId"])
        siblings.remove(force)

    def duplicateForce(self, step: Data) -> Data:
        return self._duplicate(step["forceId"])

    def duplicateSelection(self, step: Data) -> Data:
        return self._duplicate(step["selectionId"])

    def selectEntry(self, step: Data) -> Data:
        return self._select(step["forceId"], step["entryId"])

    def selectChildEntry(self, step: Data) -> Data:
        return self._select(step["selectionId"], step["entryId"])

    def deselectSelection(self, step: Data) -> None:
        _, choice, siblings = self._find(step["selectionId"])
        choices.set_count(siblings, choice, choice.get("count", 1) - 1)

    def setSelectionCount(self, step: Data) -> None:
        _, choice, siblings = self._find(step["selectionId"])
        choices.set_count(siblings, choice, int(step["count"]))

    def setCostLimit(self, step: Data) -> None:
        limit = number(step["value"]) or 0
        self.terms["limits"][self.data.currencies[step["costTypeId"]]] = show_number(limit) if limit >= 0 else "none"

    def setCustomization(self, step: Data) -> None:
        part, keys = self._find(step.get("selectionId") or step["forceId"])[1], ("name", "notes")
        if "categoryEntryId" in step:
            part = part.setdefault("headings", {}).setdefault(step["categoryEntryId"], {})
        elif "selectionId" not in step:
            keys = ("title", "remarks")
        part |= {
            key: step[given] for key, given in zip(keys, ("customName", "customNotes"), strict=True) if given in step
        }

    def reload(self, step: Data) -> None:
        before = [part.get(HANDLE) for _, part, _ in self._everything()]
        if self.forces:
            self.loadRoster({"content": ros(self.army()).decode()})
        for handle, (_, part, _) in zip(before, self._everything(), strict=True):
            part[HANDLE] = handle

    def loadRoster(self, step: Data) -> None:
        root = saved_roster("roster.ros", step["content"].encode())
        document = read_roster(self.game, "roster.ros", root)
        self.terms = {"name": document["name"], "limits": document.get("limits", {})}
        self.forces = []
        if root.all("forces"):
            self._keep(document)

    def _keep(self, document: Data) -> None:
        first = {key: value for key, value in document.items() if key not in ("name", "limits", "forces")}
        self.forces = deepcopy([first, *document.get("forces", ())])

    def _faction(self, step: Data) -> Data:
        factions = [
            f for f in self.game.with_role("faction") if step.get("catalogueId") in (None, f.item.get("source"))
        ]
        return {"faction": factions[0].ref} if factions else {}

    def _select(self, handle: str, id: str) -> Data:
        army = self.army()
        path, parent, _ = self._find(handle)
        offers = self.data.definitions.menu(self._placed(army, path).definition).offers
        entries = [(ref, o) for ref, o in offers.items() if o.definition.role is Role.ENTRY and o.definition.origin]
        named = [(ref, o) for ref, o in entries if id in (o.definition.origin[-1]["id"], paths.entry_id((), o))]
        id = id.rpartition(paths.JOINT)[2]
        ref, offer = (named or [(r, o) for r, o in entries if any(id == e["id"] for e in o.definition.origin)])[0]
        if ref in self.game.entries:
            parent["units"].append(made := {"unit": ref})
            return made
        return choices.add(army, parent, ref, offer)

    def _duplicate(self, handle: str) -> Data:
        path, part, siblings = self._find(handle)
        siblings.append(copy := deepcopy(part))
        for _, inner, _ in (("", copy, []), *_parts(copy, path)):
            inner.pop(HANDLE, None)
        return copy

    def _placed(self, army: Army, path: str) -> Placed:
        placed = army.placed_at(path)
        assert placed, f"{path} is unresolved"
        return placed

    def _everything(self) -> Iterator[tuple[str, Data, list[Data]]]:
        for at, force in enumerate(self.forces):
            yield (path := f"forces/{at - 1}" if at else ""), force, self.forces
            yield from _parts(force, path)

    def _find(self, handle: str) -> tuple[str, Data, list[Data]]:
        return next(found for found in self._everything() if found[1].get(HANDLE) == handle)


def _parts(parent: Data, path: str) -> Iterator[tuple[str, Data, list[Data]]]:
    """Everything inside a force or selection, each with its path and the list that it is in."""
    for key in ("units", "options", "subforces"):
        for at, part in enumerate(parent.get(key, ())):
            yield (inner := f"{path}/{key}/{at}".lstrip("/")), part, parent[key]
            yield from _parts(part, inner)
