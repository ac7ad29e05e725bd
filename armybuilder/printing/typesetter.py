"""The only module that imports WeasyPrint."""

import gc
import io
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from typing import Any

from armybuilder.printing.assets import read_asset
from armybuilder.printing.errors import PrintError
from armybuilder.printing.fonts import font_files, font_rules

_INSTALL = (
    "brew install pango"
    if sys.platform == "darwin"
    else "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
)
_FONT_SCHEME = "font:"
_ONE_AT_A_TIME = threading.Lock()

try:
    # WeasyPrint prints its own advice when a library is missing.
    with redirect_stdout(io.StringIO()):
        from weasyprint import CSS, HTML
        from weasyprint.layout.background import layout_box_backgrounds
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher, URLFetcherResponse
except OSError as error:
    raise PrintError(f"Making PDFs needs Pango, which is not installed. Install it with: {_INSTALL}") from error


class BundledFontsOnly(URLFetcher):  # type: ignore[misc]
    def fetch(self, url: str, headers: object = None) -> Any:
        path = font_files().get(url.removeprefix(_FONT_SCHEME)) if url.startswith(_FONT_SCHEME) else None
        if path is None:
            raise ValueError(f"Prints load nothing but the bundled fonts: {url}")
        return URLFetcherResponse(url, path.read_bytes(), {"Content-Type": "font/ttf"})


class _Source(HTML):  # type: ignore[misc]
    def _ua_stylesheets(self, forms: bool = False) -> list[Any]:
        """WeasyPrint's own sheet gives every element six pseudo-elements, which take a tenth of a card's time."""
        return [_stylesheet("base.css")]


@cache
def _fonts() -> Any:
    fonts = FontConfiguration()
    CSS(string=font_rules(_FONT_SCHEME), font_config=fonts, url_fetcher=BundledFontsOnly())
    return fonts


@cache
def _stylesheet(name: str) -> Any:
    return CSS(string=read_asset(name), url_fetcher=BundledFontsOnly())


@contextmanager
def sole_use() -> Iterator[None]:
    """Hold this from layout to PDF: a font configuration used by two threads corrupts both documents.

    It also pauses the garbage collector, which would take a quarter of the time.
    """
    with _ONE_AT_A_TIME:
        gc.disable()
        try:
            yield
        finally:
            gc.enable()


def lay_out(html: str, *stylesheets: str) -> Any:
    source = _Source(string=html.encode(errors="replace").decode(), url_fetcher=BundledFontsOnly())
    return source.render(font_config=_fonts(), stylesheets=[_stylesheet(name) for name in stylesheets])


def move_down(page: Any, box: Any, pixels: float) -> None:
    """Backgrounds are placed during layout, and have to be placed again."""
    box.translate(0, pixels)
    for part in box.descendants():
        if part.background:
            layout_box_backgrounds(page._page_box, part, None, layout_children=False)


def write(document: Any, *, compress: bool = True) -> tuple[bytes, str]:
    """The PDF, and the characters that no font could draw."""
    pdf = document.write_pdf(uncompressed_pdf=not compress)
    return pdf, "".join(sorted({chr(code) for font in document.fonts.values() for code in font.missing}))
