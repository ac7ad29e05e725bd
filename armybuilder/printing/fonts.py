"""The bundled typefaces, and how wide text runs in them."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PIL import ImageFont

MM_PER_PT = 25.4 / 72
# Only a card's credit and release are smaller.
SMALLEST_POINTS = 7.5

_TEXT_STYLES = {"Regular": (400, "normal"), "Italic": (400, "italic"), "Bold": (700, "normal")}
_FAMILIES = {
    "Card Humanist": ("fontpkg_alegreya_sans", "AlegreyaSans", _TEXT_STYLES),
    "Card Condensed": ("fontpkg_fira_sans_condensed", "FiraSansCondensed", _TEXT_STYLES),
    "Card Poster": ("fontpkg_fira_sans_condensed", "FiraSansCondensed", {"BlackItalic": (700, "normal")}),
    "Card Serif": ("fontpkg_spectral", "Spectral", {"Bold": (700, "normal")}),
    "Card Techno": ("fontpkg_play", "Play", {"Bold": (700, "normal")}),
}


def _path(package: str, stem: str, style: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent / "files" / f"{stem}-{style}.ttf"


@cache
def font_files() -> dict[str, Path]:
    """Every font file that the stylesheets use, by file name."""
    paths = [_path(package, stem, style) for package, stem, styles in _FAMILIES.values() for style in styles]
    return {path.name: path for path in paths}


def font_rules(url_prefix: str) -> str:
    return "".join(
        f'@font-face{{font-family:"{family}";font-weight:{weight};font-style:{slant};font-display:swap;'
        f'src:url("{url_prefix}{stem}-{style}.ttf")}}\n'
        for family, (_, stem, styles) in _FAMILIES.items()
        for style, (weight, slant) in styles.items()
    )


@cache
def _boldest(family: str) -> ImageFont.FreeTypeFont:
    package, stem, styles = _FAMILIES[family]
    return ImageFont.truetype(_path(package, stem, list(styles)[-1]), 1000, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=8192)
def _ems(family: str, character: str) -> float:
    # Past the symbol blocks come the full-width scripts, which fall back to the system's fonts.
    return 1.0 if character >= "\u2600" else _boldest(family).getlength(character) / 1000


def text_width(text: str, family: str, points: float) -> float:
    """An estimate in millimetres, in the family's bold. It picks sizes and columns; it never decides the fit."""
    return sum(_ems(family, character) for character in text) * points * MM_PER_PT
