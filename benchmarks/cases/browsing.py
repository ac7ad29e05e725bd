"""The library, and a game's own pages."""

from urllib.parse import urlencode

from benchmarks.cases import Cases, Stage
from catalog.play.odds import has_odds
from catalog.play.setups import has_setup


def cases(stage: Stage) -> Cases:
    game, unit = stage.subject.game, stage.units[-1]
    word = urlencode({"q": unit.name.split()[0]})
    yield "List the games", "/"
    yield "List the games", "/api/v1/packs/"
    yield "Search the games", "/?q=rune"
    yield "Account", "/account/"
    yield "Account", "/api/v1/account/"
    yield "Describe the API", "/api/v1/"
    yield "Describe the API", "/api/v1/schema/"
    yield "Rules reference", f"/packs/{stage.slug}/rules/"
    yield "Form for a new army", f"/packs/{stage.slug}/new/"
    yield "Form for a print of a game", f"/packs/{stage.slug}/print/"
    yield "Choose homebrew", f"/packs/{stage.slug}/mix/"
    yield "Open a game", f"/packs/{stage.slug}/"
    yield "Open a game", f"/api/v1/packs/{stage.slug}/"
    yield "List entries", f"/api/v1/packs/{stage.slug}/entries/"
    yield "Search entries", f"/packs/{stage.slug}/?{word}"
    yield "Search entries", f"/api/v1/packs/{stage.slug}/entries/?{word}"
    for pack in (f"/packs/{stage.slug}/", f"/api/v1/packs/{stage.slug}/"):
        yield "Open an entry", f"{pack}entries/{unit.ref}/"
        yield "List releases", f"{pack}releases/"
        yield "Open a release", f"{pack}releases/1/"
        yield "List homebrew", f"{pack}homebrew/"
        for extension in ("zip",) if game.imported else ("zip", "yaml", "xlsx"):
            yield f"Export a game as {extension}", f"{pack}export/{extension}/"
        if has_odds(game):
            yield "Odds of one attack", f"{pack}odds/?{urlencode({'attacker': unit.ref, 'defender': unit.ref})}"
        if any(map(has_setup, game.formats.values())):
            yield "Draw a setup", f"{pack}setup/"
