import re
from dataclasses import replace
from io import BytesIO

import pikepdf
import pytest

from armybuilder.printing.assets import read_asset
from armybuilder.printing.content import Card, Passage, Row, Table
from armybuilder.printing.documents import Glossary, HeatCell, HeatMap, Profile, Prose, Section, Sheet
from armybuilder.printing.printer import print_pdf
from armybuilder.printing.settings import PrintSettings
from tests.printing.reading import page_size, squeezed, text_within, texts
from tests.printing.samples import SHEET, TRAITS

SETTINGS = PrintSettings()


def sheet_of(*blocks):
    return Sheet("Notes", (Section("Part", blocks),))


def printed_inside_margins(sheet, cache):
    printout = print_pdf([sheet], SETTINGS, cache)
    return squeezed("".join(text_within(printout.data, page, 10, 10, 200, 283) for page in range(printout.pages)))


def test_a_sheet_shows_its_findings_and_every_kind_of_block(cache):
    text = printed_inside_margins(SHEET, cache)
    expected = ["Illegal", "Archers: 4 taken, at most 3 allowed. Remove 1.", "View online", "Tower shield", "510 gold"]
    expected += ["Rail lance", "Trait 6", "100%", "Breach", "Thicket", "120 gold", "Oak Guard", "Cards start here."]
    assert [item for item in expected if squeezed(item) not in text] == []


def test_a_sheet_takes_the_papers_size(cache):
    data = print_pdf([sheet_of(Prose("Text"))], PrintSettings(paper="letter"), cache).data
    assert page_size(data) == pytest.approx((215.9, 279.4), abs=0.01)


def test_a_books_contents_and_bookmarks_lead_to_its_sections(cache):
    data = print_pdf([replace(SHEET, book=True), Card("Scout")], SETTINGS, cache).data
    pages = texts(data)
    for title, word in (("Army", "Tower shield"), ("Entries", "120 gold")):
        assert word in pages[int(re.search(rf"{title}[ .]+(\d+)", pages[1])[1]) - 1]
    with pikepdf.open(BytesIO(data)) as pdf, pdf.open_outline() as outline:
        assert {"Army", "Odds", "Entries"} <= {item.title for item in outline.root[0].children}


def test_long_and_wide_blocks_lose_nothing(cache):
    names = tuple(f"n{number}." for number in range(30))
    sheet = sheet_of(
        HeatMap(names, ("Row",), (tuple(HeatCell(f"h{name}", 0.5) for name in names),)),
        Table(names[:16], (Row(tuple(f"t{name}" for name in names[:16]), "A long row label"),)),
        Glossary((Passage("Long", " ".join(f"g{number}." for number in range(1500))),)),
        Profile("Entry", passages=(Passage(text="ж" * 400),)),
        replace(TRAITS, rows=TRAITS.rows * 12),
    )
    text = printed_inside_margins(sheet, cache)
    expected = [*(f"h{name}" for name in names), *(f"t{name}" for name in names[:16]), *(f"g{n}." for n in range(1500))]
    assert [word for word in expected if word not in text] == []
    assert (text.count("ж"), text.count("Trait6")) == (400, 12)


def test_an_owners_rows_run_on_to_a_second_page(cache):
    rows = tuple(Row(("1",), f"r{number}.", owner="Arsenal") for number in range(60))
    text = printed_inside_margins(sheet_of(Table(("A",), rows)), cache)
    assert ([row.label for row in rows if row.label not in text], text.count("Arsenal")) == ([], 1)


def test_markup_on_a_sheet_stays_text(cache):
    text = printed_inside_margins(replace(sheet_of(Prose("<img src=x> ![alt](x.png)")), subtitle="<b>"), cache)
    assert "<imgsrc=x>" in text and "<b>" in text


def test_in_duplex_the_cards_start_on_a_fresh_sheet_of_paper(cache):
    parts = [Card("Scout"), sheet_of(Prose("First")), sheet_of(Prose("Second"))]
    pages = texts(print_pdf(parts, PrintSettings(layout="duplex"), cache).data)
    assert ["First" in pages[0], "Second" in pages[2], "Scout" in pages[4]] == [True] * 3
    assert pages[1::2] == ["", "", ""]


@pytest.mark.parametrize("name", ["base.css", "sheet.css", "card.css", "card-print.css", "themes.css"])
def test_weasyprint_understands_all_of_a_stylesheet(name, caplog):
    from weasyprint import CSS

    CSS(string=read_asset(name))
    assert caplog.messages == []
