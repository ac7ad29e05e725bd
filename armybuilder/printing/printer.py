"""Cards and sheets in, PDFs out."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from io import BytesIO

import pikepdf

from armybuilder.printing.cache import Cache, Rendered
from armybuilder.printing.content import Card
from armybuilder.printing.documents import Sheet
from armybuilder.printing.errors import PrintError
from armybuilder.printing.imposition import add_page, finish, impose, pieces_of
from armybuilder.printing.rendering import Progress, gather, sheet_key
from armybuilder.printing.settings import PrintSettings
from armybuilder.printing.sides import Side, Sides, sides_of
from armybuilder.printing.slots import plan_for

MAX_CARDS = 5000
Parts = Sequence[Card | Sheet]


@dataclass(frozen=True)
class Notice:
    """Something that a card's or sheet's author should know: it takes several cards, or has undrawable characters."""

    title: str
    cards: int = 1
    missing_glyphs: str = ""

    def __str__(self) -> str:
        glyphs = ", ".join(f"{glyph} (U+{ord(glyph):04X})" for glyph in self.missing_glyphs)
        continues = f" Continues across {self.cards} cards. Shorten it or choose a larger card." * (self.cards > 1)
        missing = f" No installed font has {glyphs}. Install one that does, such as Noto." * bool(glyphs)
        return f"{self.title}:{continues}{missing}"


@dataclass(frozen=True)
class Printout:
    data: bytes
    pages: int
    notices: tuple[Notice, ...]


@dataclass(frozen=True)
class Run:
    """A print run: its parts, with the sides of each card."""

    cards: list[Sides]
    sheets: list[Sheet]
    settings: PrintSettings

    @property
    def sides(self) -> list[Side]:
        with_backs = self.settings.layout != "grid"
        return [side for card in self.cards for side in card if side and (with_backs or side.kind != "back")]

    def gather(self, cache: Cache, render: bool, processes: int, progress: Progress | None) -> dict[str, Rendered]:
        paper = self.settings.paper
        return gather(self.sides, self.sheets, paper, cache, render=render, processes=processes, progress=progress)

    def notices(self, rendered: Mapping[str, Rendered]) -> tuple[Notice, ...]:
        notices = [
            Notice(sheet.title, 1, rendered[sheet_key(sheet, self.settings.paper)].missing_glyphs)
            for sheet in self.sheets
        ]
        for card in self.cards:
            glyphs = {
                glyph for side in card if side and side.key in rendered for glyph in rendered[side.key].missing_glyphs
            }
            notices.append(Notice(card.front.card.title, len(rendered[card.front.key].pages), "".join(sorted(glyphs))))
        return tuple(dict.fromkeys(notice for notice in notices if notice.cards > 1 or notice.missing_glyphs))


def cards_in(parts: Parts) -> list[Card]:
    return [part for part in parts if isinstance(part, Card)]


def refuse_too_many(cards: int) -> None:
    if cards > MAX_CARDS:
        raise PrintError(f"{cards:,} cards asked for, at most {MAX_CARDS:,} in one print. Print them in parts.")


def run_of(parts: Parts, settings: PrintSettings) -> Run:
    cards = cards_in(parts)
    refuse_too_many(len(cards))
    sides = {card: sides_of(card, settings.card_size) for card in dict.fromkeys(cards)}
    return Run([sides[card] for card in cards], [part for part in parts if isinstance(part, Sheet)], settings)


def prepare(
    parts: Parts, settings: PrintSettings, cache: Cache, *, processes: int = 1, progress: Progress | None = None
) -> tuple[Notice, ...]:
    """Fills the cache, so that a later print only assembles."""
    run = run_of(parts, settings)
    return run.notices(run.gather(cache, True, processes, progress))


def _joined_sheets(run: Run, rendered: Mapping[str, Rendered], sources: ExitStack) -> pikepdf.Pdf:
    """The first sheet is the base of the print, so it keeps its bookmarks and links. Each other gets one bookmark."""
    settings = run.settings
    pdf = None
    for sheet in run.sheets:
        source = sources.enter_context(pikepdf.open(BytesIO(rendered[sheet_key(sheet, settings.paper)].pdf)))
        if pdf is None:
            pdf = source
        else:
            start = len(pdf.pages)
            pdf.pages.extend(source.pages)
            with pdf.open_outline() as outline:
                outline.root.append(pikepdf.OutlineItem(sheet.title, start))
        if settings.layout == "duplex" and len(pdf.pages) % 2 and (run.cards or sheet is not run.sheets[-1]):
            add_page(pdf, settings.paper_size, "", pikepdf.Dictionary())
    return sources.enter_context(pikepdf.new()) if pdf is None else pdf


def print_pdf(
    parts: Parts,
    settings: PrintSettings,
    cache: Cache,
    *,
    title: str = "",
    render: bool = True,
    processes: int = 1,
    progress: Progress | None = None,
) -> Printout:
    """The sheets, then the cards, each in the order given. `progress` gets the parts done and their total.

    In a web thread pass `render=False`: WeasyPrint is then never imported, and NotCachedError says when it is needed.
    """
    if not parts:
        raise PrintError("There is nothing to print. Choose at least one card or sheet.")
    run, plan = run_of(parts, settings), plan_for(settings)
    rendered = run.gather(cache, render, processes, progress)
    with ExitStack() as sources:
        pdf = _joined_sheets(run, rendered, sources)
        impose(pdf, pieces_of(run.cards, rendered), rendered, settings, plan, sources)
        return Printout(finish(pdf, title, duplex=settings.layout == "duplex"), len(pdf.pages), run.notices(rendered))
