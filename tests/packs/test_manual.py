"""The examples in the pack reference's tables are real."""

import re
from pathlib import Path

import pytest

from catalog.packs.reading import Source, parse
from catalog.packs.schemas import PACK
from catalog.packs.validation import checked

MANUAL = (Path(__file__).parents[2] / "docs" / "packs.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("heading", ["Rules", "Options", "Changes"])
def test_each_row_of_a_table_fits_the_schema(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| `(\{.*?\})` \|", section, re.MULTILINE)
    source = Source("manual.yaml", f"formats: [{{name: A, {heading.lower()}: [{', '.join(rows)}]}}]")
    data, problems = parse(source)
    assert len(checked(data, PACK, source, problems)["formats"][0][heading.lower()]) >= 3
    assert problems == []
