import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from armybuilder.printing import rendering
from armybuilder.printing.cache import Cache, Rendered
from armybuilder.printing.content import Card, Strip
from armybuilder.printing.documents import Prose, Section, Sheet
from armybuilder.printing.errors import NotCachedError
from armybuilder.printing.images import take_art
from armybuilder.printing.printer import prepare, print_pdf
from armybuilder.printing.settings import PrintSettings
from tests.printing.reading import pictures_in, texts
from tests.printing.samples import picture

SETTINGS = PrintSettings()
CARD = Card("Scout")
PRINT_SCOUT = """
import sys, pathlib
from armybuilder.printing import browser, calibration, pictures
from armybuilder.printing.printer import *
def scout(render): return print_pdf([Card("Scout")], PrintSettings(), Cache(pathlib.Path(sys.argv[1])), render=render)
"""


def is_cached(parts, settings, cache):
    try:
        return bool(print_pdf(parts, settings, cache, render=False))
    except NotCachedError:
        return False


def run_python(code, cache):
    command = [sys.executable, "-c", PRINT_SCOUT + code, str(cache.folder)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_print_is_cached_until_its_content_or_size_changes(empty_cache):
    assert not is_cached([CARD], SETTINGS, empty_cache)
    prepare([CARD], SETTINGS, empty_cache)
    assert is_cached([CARD] * 3, PrintSettings(paper="letter", layout="duplex", bleed=True), empty_cache)
    assert not is_cached([CARD], PrintSettings("tarot"), empty_cache)
    assert not is_cached([replace(CARD, subtitle="New")], SETTINGS, empty_cache)


def test_the_same_print_made_twice_from_nothing_is_the_same_file(tmp_path):
    parts = [CARD, Sheet("Notes", (Section("Part", (Prose("Text"),)),))]
    assert print_pdf(parts, SETTINGS, Cache(tmp_path / "a")) == print_pdf(parts, SETTINGS, Cache(tmp_path / "b"))


def test_copies_with_different_strips_share_one_face(empty_cache):
    steps = []
    copies = [replace(CARD, strip=Strip(f"{n} of 3")) for n in (1, 2, 3)]
    (page,) = texts(print_pdf(copies, SETTINGS, empty_cache, progress=lambda *step: steps.append(step)).data)
    assert steps == [(0, 4), (4, 4)]
    assert [page.count(text) for text in ("1 of 3", "2 of 3", "3 of 3")] == [1, 1, 1]


def test_a_cached_print_does_not_import_weasyprint(cache):
    prepare([CARD], SETTINGS, cache)
    assert run_python("print(scout(False).pages, 'weasyprint' in sys.modules)", cache) == "1 False\n"


def test_without_pango_the_error_gives_the_install_command(empty_cache):
    code = """
import cffi
def no_library(self, name, *flags): raise OSError(name)
cffi.FFI.dlopen = no_library
try: scout(True)
except PrintError as error: print(error)
"""
    (message,) = run_python(code, empty_cache).splitlines()
    assert "apt install libpango" in message or "brew install pango" in message


def test_threads_assemble_the_same_print(cache):
    prepare([CARD], SETTINGS, cache)
    with ThreadPoolExecutor(4) as pool:
        prints = set(pool.map(lambda _: print_pdf([CARD] * 10, SETTINGS, cache, render=False).data, range(16)))
    assert len(prints) == 1


def test_helper_processes_fill_the_same_cache(empty_cache, monkeypatch):
    monkeypatch.setattr(rendering, "_BATCH", 1)
    monkeypatch.setattr(rendering, "_WORTH_A_PROCESS", 1)
    cards = [CARD, Card("Guard")]
    prepare(cards, SETTINGS, empty_cache, processes=2)
    assert is_cached(cards, SETTINGS, empty_cache)


def test_one_cards_art_never_reaches_anothers_pdf(empty_cache):
    mine, yours = (replace(CARD, art=take_art(picture(colour))) for colour in ("red", "blue"))
    prepare([mine, yours, CARD], SETTINGS, empty_cache)
    assert pictures_in(print_pdf([mine, mine], SETTINGS, empty_cache).data) == [mine.art.data]
    assert pictures_in(print_pdf([CARD], SETTINGS, empty_cache).data) == []


def test_a_damaged_entry_is_rendered_again(empty_cache):
    prepare([CARD], SETTINGS, empty_cache)
    (entry,) = empty_cache.folder.glob("*.print")
    entry.write_bytes(entry.read_bytes()[:100])
    assert "Scout" in texts(print_pdf([CARD], SETTINGS, empty_cache).data)[0]


def test_what_was_used_longest_ago_goes_first(tmp_path):
    cache = Cache(tmp_path, max_bytes=2500)
    cache.write({key: Rendered(bytes(1000)) for key in "abc"})
    for age, path in enumerate(sorted(tmp_path.glob("*.print"))):
        os.utime(path, (age, age))
    cache.read("a")
    cache.trim()
    assert [key for key in "abc" if cache.read(key)] == ["a", "c"]


def test_a_print_larger_than_the_cache_still_comes_out(tmp_path):
    assert print_pdf([CARD], SETTINGS, Cache(tmp_path, max_bytes=1)).pages == 1
    assert list(tmp_path.iterdir()) == []
