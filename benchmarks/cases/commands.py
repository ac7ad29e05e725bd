"""Every command that works on files, as a whole process."""

from benchmarks.cases import Cases, Stage
from benchmarks.measuring import command
from catalog.exchange.exports import export_pack, export_roster
from catalog.play.odds import has_odds
from catalog.play.rolls import roll_label
from catalog.play.setups import has_setup


def cases(stage: Stage) -> Cases:
    game, pack, unit = stage.subject.game, stage.subject.pack, stage.units[-1]
    (stage.folder / "army.yaml").write_bytes(export_roster(stage.subject.army, "army.yaml", pack))
    army = ("army.yaml", "--pack", pack)
    yield "List the games", command("packs")
    yield "Check a list", command("check", *army)
    yield "Open a game", command("show", pack)
    yield "Search entries", command("show", pack, unit.name)
    yield "Mend or fill an army", command("suggest", *army, "-o", "out.yaml")
    for extension in ("yaml", "xlsx"):
        yield f"Export an army as {extension}", command("export", *army, "-o", f"out.{extension}")
    yield "Export a game as zip", command("export", pack, "-o", "pack.zip")
    yield "Compare two packs", command("diff", pack, "pack.zip")
    yield "Health", command("lint", "pack.zip" if game.imported else pack)
    if roll_label(game):
        yield "Roll for a list", command("roll", *army)
    if has_odds(game):
        yield "Odds of one attack", command("odds", pack, unit.ref, unit.ref)
    if any(map(has_setup, game.formats.values())):
        yield "Draw a setup", command("setup", pack)
    yield "Print an army that is laid out", command("print", *army, "-o", "out.pdf", "--cards", "--sheet")
    if not game.imported:
        (stage.folder / "units.csv").write_bytes(export_pack(game, ".csv", unit.kind.id))
        yield "Export a game as xlsx", command("export", pack, "-o", "out.xlsx")
        yield "Apply an import", command("import", "units.csv", "--base", pack, "-o", f"{game.pack.id}-more.yaml")
