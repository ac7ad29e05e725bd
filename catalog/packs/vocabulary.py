"""Finds what an author means by a word: an entry, a kind, a choice or a tag."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import dataclass

from catalog.packs.problems import MOST_FAULTS, suggestion
from catalog.packs.spots import Fault, Spot
from catalog.packs.words import joined, slug

# Tags that the program gives: to every unit, to units and their parts (what an option changes), and to allies.
UNIT = "@unit"
BEARER = "@bearer"
ALLY = "@ally"


@dataclass(frozen=True, slots=True)
class Term:
    """`tag` is `group/id`. `pack` is the layer that brought it; an empty one is seen by all."""

    tag: str
    name: str
    pack: str = ""
    removed: bool = False

    @property
    def group(self) -> str:
        return self.tag.partition("/")[0]

    @property
    def id(self) -> str:
        return self.tag.partition("/")[2]


_BUILT_IN = {"unit": Term(UNIT, "Units"), "ally": Term(ALLY, "Allies"), "allied": Term(ALLY, "Allies")}
_UNCOUNTABLE = ("currency", "format", "switch")


class Vocabulary:
    def __init__(self) -> None:
        self._by_word: dict[str, dict[str, Term]] = {}
        self._by_tag: dict[str, Term] = {}

    def add(self, term: Term, words: Iterable[str]) -> None:
        term = self._by_tag.setdefault(term.tag, term)
        for word in (term.id, *words):
            self._by_word.setdefault(slug(word), {})[term.tag] = term

    def meanings(self, word: str, fits: Callable[[Term], bool] = lambda term: True) -> list[Term]:
        """A full `group/id` means that thing alone. A plural or singular is tried only for an unknown word."""
        group, _, name = word.partition("/")
        for spelling in (slug(group), slug(group).replace("-", "_")) if name else ():
            if (term := self._by_tag.get(f"{spelling}/{slug(name)}")) and fits(term):
                return [term]
        for form in _forms(slug(word)):
            if form in self._by_word and (found := [term for term in self._by_word[form].values() if fits(term)]):
                return found
        return [_BUILT_IN[form] for form in _forms(slug(word)) if form in _BUILT_IN and fits(_BUILT_IN[form])][:1]

    def find(
        self, spot: Spot, *groups: str, what: str = "", word: str | None = None, likely: Container[str] | None = None
    ) -> Term:
        """Only what the spot's own pack can see counts, so no later layer can make a base's word ambiguous.

        For an unknown word, only a term whose tag is `likely` is suggested.
        """
        word = str(spot.value) if word is None else word

        def fits(term: Term) -> bool:
            seen = not term.pack or term.pack in spot.origin.sees
            return seen and (term.group in groups if groups else term.group not in _UNCOUNTABLE)

        found = self.meanings(word, fits)
        if len(found) == 1:
            return found[0]
        if found:
            options = joined((term.tag for term in found), "or")
            raise Fault(spot, f'"{word}" has more than one meaning here. Write {options}.')
        what = what or " or ".join(groups) or "entry, kind or tag"

        def advice() -> str:
            given = spot.origin.advice
            if (what, word) not in given and len(given) < MOST_FAULTS:
                terms = (term for tag, term in self._by_tag.items() if likely is None or tag in likely)
                given[what, word] = suggestion(word, (term.name for term in terms if fits(term) and not term.removed))
            return given.get((what, word), "")

        raise Fault(spot, f'There is no {what} "{word}".', advice)

    def tags(self, spot: Spot, *groups: str) -> tuple[frozenset[str], list[str]]:
        """The tags that a word or a list of words stands for, and their names."""
        terms = [self.find(word, *groups) for word in spot.each()]
        return frozenset(term.tag for term in terms), [term.name for term in terms]


def _forms(word: str) -> Iterator[str]:
    yield word
    yield from (word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y", word + "s")
