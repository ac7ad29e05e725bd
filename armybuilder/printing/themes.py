"""Each theme's typefaces, and the colours that it derives from a faction's one colour."""

from dataclasses import dataclass
from functools import lru_cache

from armybuilder.printing.colours import BLACK, WHITE, at_lightness, mix, normal, readable
from armybuilder.printing.content import ThemeName


@dataclass(frozen=True)
class Look:
    """`text_font` and `title_font` are for measuring, and match themes.css."""

    theme: ThemeName
    text_font: str
    title_font: str
    cut: str
    colour: str
    frame: str
    plate: str
    metal: str
    paper: str
    tile: str
    ink: str
    band: str

    @property
    def outlined(self) -> bool:
        return self.theme == "ink"

    @property
    def accent(self) -> str:
        return readable(self.metal if self.theme == "grimoire" else self.colour, self.tile, 5.5)


@lru_cache(maxsize=256)
def look_of(theme: ThemeName, colour: str) -> Look:
    colour = normal(colour)
    deep = readable(colour, WHITE, 7)
    match theme:
        case "parchment":
            frame, band = mix(deep, "#140c06", 0.62), mix(deep, "#2a1c10", 0.25)
            colours = (frame, deep, "#dcb964", "#f7eed8", "#eadbb6", "#261a10", band)
            return Look(theme, "Card Humanist", "Card Serif", "notch", colour, *colours)
        case "banner":
            frame, plate = readable(colour, WHITE, 5), mix(deep, "#0c0e16", 0.68)
            colours = (frame, plate, "#ffc93c", WHITE, mix(frame, WHITE, 0.87), "#171a21", plate)
            return Look(theme, "Card Condensed", "Card Poster", "round", colour, *colours)
        case "grimoire":
            paper, plate = mix(deep, "#141017", 0.86), mix(deep, "#0d0a10", 0.45)
            colours = (
                "#0b090d",
                plate,
                "#d3b273",
                paper,
                mix(paper, "#b9a9c0", 0.13),
                "#f1e8d6",
                mix(deep, BLACK, 0.2),
            )
            return Look(theme, "Card Humanist", "Card Serif", "notch", colour, *colours)
        case "circuit":
            frame, plate = mix(deep, "#070b11", 0.88), mix(deep, "#0d1520", 0.62)
            glow = readable(at_lightness(colour, 0.62), plate, 5)
            colours = (frame, plate, glow, "#f1f5f8", mix(deep, "#e9eff4", 0.9), "#101820", plate)
            return Look(theme, "Card Condensed", "Card Techno", "bevel", colour, *colours)
        case "ink":
            colours = (WHITE, WHITE, deep, WHITE, WHITE, "#111111", WHITE)
            return Look(theme, "Card Condensed", "Card Serif", "round", colour, *colours)


@lru_cache(maxsize=256)
def css_variables(look: Look) -> str:
    pale = look.ink if look.outlined else WHITE
    variables = {
        "frame": look.frame,
        "plate": look.plate,
        "paper": look.paper,
        "tile": look.tile,
        "band": look.band,
        "ink": look.ink,
        "metal": look.metal,
        "accent": look.accent,
        "rule": mix(look.paper, look.accent, 0.35),
        "changed": changed_ground(look),
        "on-plate": pale if look.cut != "notch" else "#fff8e6",
        "under-title": readable(mix(look.metal, pale, 0.45), look.plate),
        "on-frame": readable(mix(look.frame, pale, 0.8), look.frame, 5),
    }
    return "".join(f"--ab-{name}:{value};" for name, value in variables.items())


def changed_ground(look: Look) -> str:
    return WHITE if look.outlined else mix(look.paper, "#ffc933", 0.22 if look.theme == "grimoire" else 0.5)
