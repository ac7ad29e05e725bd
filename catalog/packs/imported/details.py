"""What a selection or force shows: its name, categories, profiles and rules, after every modifier."""

from collections.abc import Sequence
from dataclasses import dataclass

from catalog.engine.definitions import Effect, Role
from catalog.engine.nodes import Placed
from catalog.engine.state import State
from catalog.engine.values import Value
from catalog.packs.imported.codex import gathered
from catalog.packs.imported.definitions import Compiled
from catalog.packs.imported.elements import Element
from catalog.packs.problems import BadInput

MOST_DETAILS = 2000
_DETAILS = ("profiles", "rules", "infoGroups", "infoLinks")


@dataclass(frozen=True, slots=True)
class Detail:
    """A profile or a rule. `cells` are a profile's characteristics, each with its text."""

    element: Element
    name: str
    page: str
    text: str
    cells: tuple[tuple[Element, str], ...]

    @property
    def is_rule(self) -> bool:
        return self.element.tag == "rule"

    @property
    def type_name(self) -> str:
        return type_name(self.element)


def type_name(profile: Element) -> str:
    return " ".join((profile["typeName"] or profile["profileTypeName"]).split()) or "Profile"


def cell_text(cell: Element) -> str:
    return cell["$text"] or cell["value"]


def labels(state: State, placed: Placed) -> dict[str, str]:
    """Its `name` and `page`, and whatever other label it has or is given."""
    origin = placed.definition.origin
    values: dict[str, Value] = {
        key: next((element[key] for element in reversed(origin) if element[key]), "")
        for key in ("page", "defaultAmount")
    }
    values["name"] = placed.definition.name
    state.alter(values, state.effects(placed, "label"), placed)
    return {key: str(value or "") for key, value in values.items()}


def title(state: State, placed: Placed) -> str:
    if not state.effects(placed, "label"):
        return placed.definition.name
    return _annotated(labels(state, placed)) or placed.definition.name


def categories(compiled: Compiled, placed: Placed) -> list[Element]:
    """In the order of their links, and then any that a modifier gave."""
    holders = (placed.definition, *placed.offer.groups)
    linked = [link["targetId"] for holder in holders for link in gathered(holder.origin, "categoryLinks")]
    ids = dict.fromkeys((*linked, *sorted(placed.tags - placed.offer.tags)))
    return [found for id in ids if id in placed.tags and (found := compiled.codex.find("category", id))]


def details(state: State, compiled: Compiled, placed: Placed) -> list[Detail]:
    """A force also has those that its catalogue and the system give to every force."""
    holders = list(placed.definition.origin)
    if placed.definition.role is Role.FORCE:
        holders += [file.root for file in dict.fromkeys((compiled.codex.catalogue, compiled.codex.system))]
    found: list[Detail] = []
    stack: list[tuple[Element, Sequence[Effect]]] = [(each, ()) for each in reversed(gathered(holders, *_DETAILS))]
    for _ in range(MOST_DETAILS):
        if not stack:
            return found
        element, outer = stack.pop()
        if not (chain := compiled.codex.chain(element)):
            continue
        effects = [effect for step in chain if step.lists for effect in compiled.details(step)]
        values = _values(state, placed, chain, [*effects, *outer])
        if values["hidden"] != "true" and chain[0].tag == "infoGroup":
            passed = [*(effect for effect in effects if effect.key not in ("hidden", "name")), *outer]
            stack += [(inner, passed) for inner in reversed(gathered(chain, *_DETAILS))]
        elif values["hidden"] != "true":
            cells = tuple((cell, values[_key(cell)]) for cell in chain[0].all("characteristics"))
            found.append(Detail(chain[0], _annotated(values), values["page"], values["description"], cells))
    raise BadInput(f"{placed.definition.name} has more than {MOST_DETAILS:,} profiles and rules.")


def _values(state: State, placed: Placed, chain: Sequence[Element], effects: Sequence[Effect]) -> dict[str, str]:
    subject = chain[0]
    texts = {_key(cell): cell_text(cell) for cell in subject.all("characteristics")}
    texts |= {key: subject[key] for key in ("name", "page", "description")}
    texts["hidden"] = "true" if any(step.flag("hidden") for step in chain) else "false"
    sent = state.effects(placed, "detail") if subject.tag == "profile" else ()
    if not effects and not sent:
        return texts
    values: dict[str, Value] = dict(texts)
    state.alter(values, ((effect, 1, None) for effect in effects), placed)
    state.alter(values, (each for each in sent if each[0].column in ("", type_name(subject))), placed)
    return {key: str(value or "") for key, value in values.items()}


def _key(cell: Element) -> str:
    return cell["typeId"] or cell["characteristicTypeId"] or cell["name"]


def _annotated(values: dict[str, str]) -> str:
    return f"{values['name']} ({values['annotation']})" if values.get("annotation") else values["name"]
