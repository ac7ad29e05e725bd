"""What every sheet of a game has in common, and the sheets that need no army."""

from collections.abc import Iterable

from armybuilder.printing.compose.cards import badges_text, entry_card
from armybuilder.printing.compose.layouts import theme_of
from armybuilder.printing.content import DEFAULT_COLOUR, Row, Table
from armybuilder.printing.documents import Prose, Section, Sheet
from catalog.packs.games import Game
from catalog.packs.model import Entry
from catalog.play.dealing import Drawn, Setup


def sheet_of(game: Game, title: str, subtitle: str, sections: Iterable[Section], faction: Entry | None = None) -> Sheet:
    pack = game.pack
    return Sheet(
        title=title,
        subtitle=subtitle,
        sections=tuple(section for section in sections if section.blocks),
        theme=theme_of(game),
        colour=game.look(faction, "colour") or DEFAULT_COLOUR,
        emblem=game.look(faction, "icon") or "shield",
        stamp=f"{pack.name} ({pack.version})",
        credit=" · ".join(dict.fromkeys(filter(None, (layer.get("credit") for layer in reversed(pack.layers))))),
        homebrew=pack.homebrew,
    )


def rules_sheet(game: Game) -> Sheet:
    return sheet_of(game, game.pack.name, "Rules reference", [rules_section(game, "")])


def setup_sheet(table: Setup) -> Sheet:
    numbers = [f"**{n.setting.name}: {n.value}.** {n.setting.text}" for n in table.numbers.values()]
    numbers += [f"**{drawn.draw.name}.** {drawn.draw.text}" for drawn in table.draws.values() if drawn.draw.text]
    facts = [
        f"{table.players} player{'s' * (table.players != 1)}",
        *(s.name for s in table.switches),
        f"seed {table.seed}",
    ]
    sections = [
        Section("", tuple(Prose(text) for text in (table.format.text,) if text)),
        Section("On the table", tuple(_drawn(table.game, drawn) for drawn in table.draws.values() if drawn.picks)),
        Section("Notes", tuple(Prose(note) for note in (*numbers, *table.notes))),
    ]
    return sheet_of(table.game, table.format.name, " · ".join(facts), sections)


def pick_details(game: Game, entry: Entry) -> str:
    return badges_text(entry_card(game, entry))


def _drawn(game: Game, drawn: Drawn) -> Table:
    counted = any(pick.copies for pick in drawn.picks)
    rows = (
        Row(
            (str(pick.copies or ""),) if counted else (),
            pick.entry.name,
            pick_details(game, pick.entry),
            owner=f"Player {pick.player}" if pick.player else "",
        )
        for pick in drawn.picks
    )
    return Table(("Copies",) if counted else (), tuple(rows), drawn.draw.name)


def rules_section(game: Game, title: str) -> Section:
    text = "\n\n".join(f"### {spot.get('title')}\n\n{spot.get('text')}" for spot in game.layers.every("reference"))
    return Section(title, (Prose(text, columns=2),) if text else ())
