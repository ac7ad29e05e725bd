"""Reference sheets and army books."""

import math
from collections.abc import Sequence
from itertools import groupby

import segno
from django.utils.safestring import SafeString

from armybuilder.printing import documents, scenery
from armybuilder.printing.assets import render_template
from armybuilder.printing.badges import badge_medal
from armybuilder.printing.cache import Rendered
from armybuilder.printing.colours import BLACK, WHITE, at_lightness, mix, readable
from armybuilder.printing.columns import GridCell, column_heads, grid_cells, sheet_widths
from armybuilder.printing.content import Badge, Row, Table
from armybuilder.printing.documents import Block, HeatCell, Sheet
from armybuilder.printing.drawing import Drawing, to_svg
from armybuilder.printing.errors import PrintError
from armybuilder.printing.fonts import text_width
from armybuilder.printing.icons import icon_svg
from armybuilder.printing.prose import markdown, passage_html
from armybuilder.printing.settings import PAPERS
from armybuilder.printing.themes import Look, css_variables, look_of
from armybuilder.printing.typesetter import lay_out, sole_use, write

Context = dict[str, object]
_TOKEN_SIZE = 16
_MOST_WOUND_BOXES = 40
_MOST_HEAT_COLUMNS = 10
_TEXT_WIDTH = 184


def _svg(drawing: Drawing, width: float, height: float, css_class: str) -> SafeString:
    return SafeString(to_svg(drawing, width, height, css_class))


def _accent(look: Look) -> str:
    return readable(look.colour, WHITE, 6.5)


def _icon(name: str, look: Look) -> SafeString:
    return SafeString(icon_svg(name, _accent(look)))


def _table(table: Table, look: Look) -> Context:
    """Each owner's rows are one stripe. Rows without one are a stripe each."""
    heads = column_heads(table)
    stripes: list[list[tuple[Row, list[GridCell]]]] = []
    for owner, run in groupby(table.rows, lambda row: row.owner):
        rows = [(row, grid_cells(row, len(heads))) for row in run]
        stripes += [rows] if owner else [[row] for row in rows]
    owners = max((text_width(row.owner, look.text_font, 9.5) for row in table.rows), default=0)
    return {
        "table": table,
        "heads": list(zip(heads, sheet_widths(table, look.text_font, _TEXT_WIDTH), strict=True)),
        "stripes": stripes,
        "owner_width": owners and round(min(owners + 4, _TEXT_WIDTH / 4)),
        "labelled": any(row.label or row.note for row in table.rows),
        "marked": any(row.changed for row in table.rows),
    }


def _shaded(cell: HeatCell, look: Look) -> tuple[str, str]:
    if cell.heat is None:
        return cell.text, ""
    hottest = readable(at_lightness(look.colour, 0.75 if look.outlined else 0.5), BLACK, 7)
    ground = mix(WHITE, hottest, round(min(max(cell.heat, 0), 1), 2))
    return cell.text, f"background:{ground}"


def _heat_parts(heat: documents.HeatMap, look: Look) -> list[Context]:
    """A wide map is cut into even parts, each with the row labels."""
    width = math.ceil(len(heat.columns) / math.ceil(len(heat.columns) / _MOST_HEAT_COLUMNS)) if heat.columns else 1
    return [
        {
            "heads": heat.columns[start : start + width],
            "rows": [
                (label, [_shaded(cell, look) for cell in cells[start : start + width]])
                for label, cells in zip(heat.rows, heat.cells, strict=True)
            ],
        }
        for start in range(0, len(heat.columns), width)
    ]


def _token(badge: Badge, look: Look) -> Context:
    medal = badge_medal(Badge(badge.value, "", badge.icon, badge.shape, badge.fill), look, _TOKEN_SIZE)
    return {"medal": medal, "label": badge.label, "svg": _svg(medal.drawing, _TOKEN_SIZE, _TOKEN_SIZE, "shape")}


def _qr_code(url: str) -> SafeString:
    try:
        code = segno.make_qr(url, error="m")
    except segno.DataOverflowError:
        raise PrintError(f"A link of {len(url):,} characters is too long for a QR code.") from None
    return SafeString(code.svg_inline(omitsize=True, border=2, svgclass="code"))


def _wound_boxes(wounds: int) -> range | None:
    """Past what anyone would tick off, the template prints the number and room to write."""
    return range(wounds) if wounds <= _MOST_WOUND_BOXES else None


def _details(block: Block, look: Look) -> Context:
    """What a block's template needs besides the block."""
    match block:
        case Table():
            return {"grid": _table(block, look)}
        case documents.ArmyList():
            rows = [(row, [(wounds, _wound_boxes(wounds)) for wounds in row.wounds]) for row in block.rows]
            return {"rows": rows, "wounded": any(row.wounds for row in block.rows)}
        case documents.HeatMap():
            return {"parts": _heat_parts(block, look)}
        case documents.Glossary():
            return {"passages": [passage_html(entry) for entry in block.entries]}
        case documents.Prose():
            return {"html": markdown(block.text)}
        case documents.Profile():
            return {
                "stats": [(stat, _icon(stat.icon, look)) for stat in block.stats],
                "grids": [_table(table, look) for table in block.tables],
                "passages": [passage_html(passage) for passage in block.passages],
            }
        case documents.QrCode():
            return {"svg": _qr_code(block.url)}
        case documents.Tokens():
            return {"tokens": [_token(badge, look) for badge in block.badges]}
        case documents.Panel():
            return {"zones": [(zone, _icon(zone.icon, look)) for zone in block.zones]}
        case _:
            return {}


def _runs(blocks: Sequence[Block], look: Look) -> list[tuple[str, list[Context]]]:
    """Neighbouring blocks of one kind, so that small ones can share a row."""
    return [
        (kind, [{"block": block, **_details(block, look)} for block in run])
        for kind, run in groupby(blocks, lambda block: "Dice" if getattr(block, "die", "") else type(block).__name__)
    ]


def _html(sheet: Sheet, paper: str) -> str:
    look, (width, height) = look_of(sheet.theme, sheet.colour), PAPERS[paper]
    cover = scenery.scene(look, sheet.emblem, sheet.title, True, 70, 62) if sheet.book else ()
    tint = WHITE if look.outlined else mix(WHITE, look.colour, 0.08)
    context = {
        "sheet": sheet,
        "page": f"{width}mm {height}mm",
        "page_height": height,
        "variables": f"{css_variables(look)}--accent:{_accent(look)};--tint:{tint}",
        "emblem": _svg([scenery.medallion(look, sheet.emblem, 12, 12, 10)], 24, 24, "emblem"),
        "cover": _svg(cover, 70, 62, "scene"),
        "imprint": " · ".join(filter(None, ("Homebrew" * sheet.homebrew, sheet.stamp, sheet.credit))),
        "sections": [(section.title, _runs(section.blocks, look)) for section in sheet.sections],
    }
    return render_template("sheet.html", context)


def render_sheet(sheet: Sheet, paper: str) -> Rendered:
    html = _html(sheet, paper)
    with sole_use():
        return Rendered(*write(lay_out(html, "themes.css", "sheet.css")))
