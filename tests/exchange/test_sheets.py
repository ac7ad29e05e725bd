import datetime
import io
import zipfile
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

from armybuilder.printing.compose.cards import entry_card
from catalog.exchange.imports.reading import read
from catalog.exchange.listings import MOST_ROWS
from catalog.packs.armies import check
from catalog.packs.display import shown
from catalog.packs.problems import BadInput
from tests.exchange.steps import SAMPLES, counts, imported, marches, on_top_of, places, planned, stats

CLEAN = "Name,Price,Save\nÉpéiste,12.5,4+\nPike,3,\n"


def workbook(fill):
    buffer = io.BytesIO()
    with Workbook(buffer) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Price", "Save", "Host"])
        fill(book, sheet)
    return buffer.getvalue()


def ods(rows):
    buffer = io.BytesIO()
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    body = f'<office:body><office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {names}>{body}</office:body></office:document-content>"
        )
    return buffer.getvalue()


def ods_row(cells, rows=1, columns=1):
    start = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
    inner = "".join(f"{start}<text:p>{cell}</text:p></table:table-cell>" for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{rows}">{inner}</table:table-row>'


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r"),
        "My army;;\r\n;;\r\nNAME;COST;SAVE\r\nÉpéiste;12,5;4+\r\nPike;3;\r\n".encode("cp1252"),
        "sep=;\nName;Price;Save\nÉpéiste;12,50;4+\nPike;3\n",
        "Unit\tPrice (cr)\tSave\nÉpéiste\t12.5 cr\t4+\n\nPike\t3.0\t\nTotal\t15.5\t\n",
        'Save , Name , Price,\n "4+" , "Épéiste" , 12.5,\nSave,Name,Price\n,Pike,3,\n',
        "Soldier,Price,Save\n,(cr),-\nÉpéiste,12.5,4+\nPike,3,\n",
        ods("".join(ods_row(line.split(",")) for line in CLEAN.split())),
        workbook(lambda _, s: (s.write_row(1, 0, ["Épéiste", 12.5, "4+"]), s.write_row(2, 0, ["Pike", 0.1 * 30]))),
    ],
    ids=range(10),
)
def test_a_sheet_reads_the_same_however_it_was_saved(content):
    assert stats(imported(marches(), content, "pasted")) == stats(imported(marches(), CLEAN))


def test_the_three_sample_sheets_give_one_pack():
    names = ("hex-units.csv", "hex-units.xlsx", "hex-units-european-excel.csv")
    games = [imported(on_top_of("hex-skirmish"), (SAMPLES / name).read_bytes(), name) for name in names]
    assert len({game.pack.digest for game in games}) == 1
    assert len(games[0].by_kind["unit"]) == 60


@pytest.mark.parametrize("text", ["4+", "+1", "1-3", "1/2", "007", "Лучник", "Łucznik", "弓兵", '"Wall" of oak'])
@pytest.mark.parametrize("game", [marches, on_top_of])
def test_text_is_kept_as_typed(game, text):
    after = imported(game(), f"Name\tPrice\tSave\nPike\t3\t{text}\n".encode())
    pike = after.entries["unit/pike"]
    assert shown(pike.stats["save"], pike.kind.fields["save"]) == text


def test_a_column_of_numbers_with_one_sign_is_a_stat_on_the_card():
    sheet = 'Name\tPoints\tSave\tMove\tDie\tHurt\nPike\t3 pts\t4+\t6"\tD8\t2\nBow\t5 pts\t-\t4.5"\tD10\tD6\n'
    game = imported(on_top_of(), sheet)
    card = entry_card(game, game.entries["unit/pike"])
    assert [(stat.label, stat.value) for stat in card.stats][:3] == [("Save", "4+"), ("Move", '6"'), ("Die", "D8")]
    assert check(game, {"units": ["Pike", "Bow"]}).totals == {"points": 8}
    assert game.entries["unit/bow"].stats["hurt"] == "D6"
    assert counts(planned(game, sheet)) == (0, 0, 2, 0)


@given(st.text(st.characters(categories=["L", "S"]), min_size=1, max_size=8), st.sampled_from(["utf-8", "utf-16"]))
def test_unicode_is_never_taken_for_an_old_code_page(text, encoding):
    (listing,) = read(on_top_of(), "units.csv", f"{text}a,Name\na{text},A\n".encode(encoding))
    assert listing.texts(0) == [f"a{text}"]


@pytest.mark.parametrize(
    ("name", "encoding", "given"),
    [
        ("Jäger✓†", "utf-8", ""),
        ("charset=cp1252 Jäger", "utf-8", ""),
        ("€ Épée", "cp1252", ""),
        ("Лучник", "cp1251", "Windows-1251"),
        ("弓兵", "cp932", "cp932"),
    ],
)
def test_only_a_guess_at_the_encoding_is_remarked_on(name, encoding, given):
    (listing,) = read(on_top_of(), "units.csv", f"{name},Name\n{name},A\n".encode(encoding), given)
    assert (listing.texts(0), bool(listing.notes)) == ([name], encoding == "cp1252")


def test_blank_is_not_zero():
    game = imported(marches(), "Name,Price,Pace\nA,1,\nB,1,0\n")
    assert [game.entries[ref].stats["pace"] for ref in ("unit/a", "unit/b")] == [None, 0]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1.234,5", Fraction(2469, 2)),
        ("1,234.5", Fraction(2469, 2)),
        ("1 250", 1250),
        ("5.00E+01", 50),
        ("５０", 50),
        ("0,125", 1 / 8),
    ],
)
def test_numbers_are_read_in_any_country_s_spelling(text, number):
    assert imported(marches(), f"Name;Price\nA;{text}\n").entries["unit/a"].stats["price"] == number


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Name;Price\nA;1,250\n", "Write 1250 or 1,25"),
        ("Name;Price\nA;1.250\n", "Write 1250 or 1.25"),
        ("Name,Price\nA,01-Mar\n", "become a date"),
        ("Name,Price\nA,12,5\n", "3 cells under 2 headings"),
        ("Name,Price\nA,\n", "Price is needed"),
        (workbook(lambda _, s: (s.write(1, 0, "A"), s.write_formula(1, 1, "=1/0", None, "#DIV/0!"))), "#DIV/0!"),
        (
            workbook(
                lambda book, s: (
                    s.write_row(1, 0, ["A", 1]),
                    s.write_datetime(1, 2, datetime.date(2026, 3, 1), book.add_format({"num_format": "d-mmm"})),
                )
            ),
            "into a date",
        ),
    ],
    ids=range(7),
)
def test_a_cell_with_no_clear_meaning_is_a_fault_that_names_the_cause(content, words):
    (fault,) = planned(marches(), content).faults
    assert fault.row == 2
    assert words in fault.message


def test_a_cell_merged_down_is_meant_for_each_row():
    def fill(_, sheet):
        sheet.write_row(1, 0, ["A", 1])
        sheet.write_row(2, 0, ["B", 1])
        sheet.merge_range(1, 3, 2, 3, "Fen Folk")

    assert imported(marches(), workbook(fill)).entries["unit/b"].factions[0].name == "Fen Folk"


def test_a_hidden_sheet_is_named_and_not_read():
    def fill(book, sheet):
        sheet.write_row(1, 0, ["A", 1])
        (hidden := book.add_worksheet("Old")).write_column(0, 0, ["Name", "B"])
        hidden.hide()

    result = planned(marches(), workbook(fill))
    assert ([edit.name for edit in result.created], result.unread[0].message[:23]) == (["A"], "The sheet Old is hidden")


def test_all_that_is_passed_over_is_named():
    result = planned(marches(), "My list\nName,Price,Pase,Save\nFoot\nA,1,2,3\nB,1,2,3\nC,1,2,3\nTotal,3,6,\n")
    assert counts(result)[0] == 3
    assert places(result.unread) == [(1, ""), (3, ""), (7, "")]
    assert [*map(str, result.unknown)] == [
        "units.csv, column Pase: Unit has no such field, so it was not read. Did you mean Pace?"
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [("", "nothing"), ("A,1\nB,2\n", "no row of headings"), ("Name,Price,Price\nA,1,2", "same as")],
)
def test_a_sheet_with_no_clear_table_is_a_fault(content, words):
    assert words in planned(marches(), content).faults[0].message


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('Name,Price\n"A,1\nB,"2"\n', "Row 2 has a quotation mark"),
        ("Name\n" + "A\n" * (MOST_ROWS + 200), "at most 20,000 rows"),
        (b"x" * (2**24 + 1), "larger than"),
        (b"PK\x03\x04 broken", "cannot be opened"),
        (b"\x89PNG\0\0", "neither a spreadsheet nor text"),
        (workbook(lambda _, sheet: sheet.write(1_048_575, 16_383, "x")), "stray cells"),
        (ods(ods_row(["x"], rows=1_000_000, columns=1_000)), "stray cells"),
        (ods(ods_row(["x" * 30_000], rows=2_000, columns=400)), "too large"),
        (workbook(lambda book, s: s.write(1, 0, 1e20, book.add_format({"num_format": "[h]:mm"}))), "cannot be opened"),
    ],
    ids=range(9),
)
def test_what_cannot_be_a_sheet_is_refused(content, words):
    with pytest.raises(BadInput, match=words):
        planned(marches(), content)


def outcome(game, content, name):
    """Anything is either refused with a message, or gives a sound pack that it then leaves unchanged."""
    try:
        after = imported(game, content, name)
    except BadInput as error:
        return all(problem.message for problem in error.problems)
    again = planned(after, content, name)
    return bool(again.faults) or not (again.created or again.changed)


PIECES = st.sampled_from([*',;\t"\n|:-=1', "1-3", "Ward", "Light", "A", "é", " ", "4,5", "yes", "\\", "/"])
HEADINGS = st.sampled_from(["Id", "Roles", "Charms", "Blows", "Arms", "Mood", "Tags", "Unique", "Colour", "Host", "1"])


@given(st.lists(HEADINGS, max_size=2), st.lists(PIECES, max_size=12), st.booleans())
def test_no_sheet_crashes_the_import(headings, pieces, bare):
    content = ",".join(["Name", "Price", *headings]) + "\nA,1," + "".join(pieces)
    assert outcome(on_top_of() if bare else marches(), content, "units.csv")


@given(st.binary(max_size=60), st.sampled_from(["units.csv", "units.txt"]))
def test_no_bytes_crash_the_import(content, name):
    assert outcome(on_top_of(), content, name)


@settings(max_examples=20)
@given(st.integers(0, 8000), st.binary(min_size=1, max_size=4))
def test_no_damaged_workbook_crashes_the_import(at, damage):
    content = (SAMPLES / "hex-units.xlsx").read_bytes()
    assert outcome(marches(), content[:at] + damage + content[at + len(damage) :], "units.xlsx")


LINES = ["Pike", "||Pike", "Price: 3", "Blows:", "- Light: 2", "", "-----", "  more", "Charms:", "> A: b [1]", "Name:"]


@given(st.lists(st.sampled_from(LINES), max_size=12), st.booleans())
def test_no_post_crashes_the_import(lines, bare):
    assert outcome(
        on_top_of() if bare else marches(), "\n".join(["Pike", "Price: 1", *lines][len(lines) % 3 :]), "a.txt"
    )
