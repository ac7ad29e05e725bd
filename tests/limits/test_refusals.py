"""Input past a limit gets a message, in a process that may use 1 GB."""

import resource
import subprocess
import sys
import zipfile

import pytest
from PIL import Image

MEMORY = 2**30
ROSTER = "pack: hex-skirmish-starter\nunits: "
LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))
ENTITIES = '<!DOCTYPE g [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><gameSystem battleScribeVersion="2.03" name="&b;"/>'
DEEP_XML = f'<gameSystem id="g" battleScribeVersion="2.03">{"<a>" * 5000}{"</a>" * 5000}</gameSystem>'
FORMULA = f"name: P\nkinds: [{{name: U, fields: [{{label: X, formula: {'1+' * 400}1}}]}}]"


def swelling(member, megabytes=270):
    def write(path):
        with (
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
            zipped.open(member, "w") as file,
        ):
            for _ in range(megabytes):
                file.write(bytes(2**20))

    return write


def huge_picture(path):
    Image.new("1", (6000, 6000)).save(path.with_name("huge.png"))
    path.write_text(ROSTER + "[{unit: Spearmen, picture: huge.png}]")


CASES = {
    "count": ("check a.yaml", ROSTER + "[{unit: Spearmen, count: 1000000000}]", "1,000"),
    "lines": ("check a.yaml", ROSTER + f"[{'Archers, ' * 1001}]", "1,000"),
    "size": ("check a.yaml", "#" * 17 * 2**20, "16 MB"),
    "nesting": ("check a.yaml", "[" * 500, "40 deep"),
    "aliases": ("show a.yaml", LAUGHS, "1,000,000"),
    "roster values": ("check a.yaml", ROSTER + f"[{'a,' * 100_000}]", "100,000"),
    "roster values in JSON": ("check a.json", f'{{"units": [{"[]," * 200_000}[]]}}', "100,000"),
    "roster length": ("check a.yaml", "#" * 4_000_001, "4,000,000"),
    "JSON values": ("show a.json", '{"name": "P", "rules": [' + "0," * 2_000_000 + "0]}", "1,000,000"),
    "formula": ("show a.yaml", FORMULA, "600"),
    "rows": ("import a.csv -o out.yaml", "Name,Gold\n" + "Archers,5\n" * 25_000, "20,000"),
    "figures": ("print a.yaml -o a.pdf", ROSTER + f"[{'{unit: Archers, count: 1000}, ' * 6}]", "5,000"),
    "pixels": ("print a.yaml -o a.pdf", huge_picture, "million pixels"),
    "pack zip": ("show a.zip", swelling("pack.yaml"), "MB"),
    "workbook": ("import a.xlsx -o out.yaml", swelling("xl/worksheets/sheet1.xml", 65), "64 MB"),
    "zipped data": ("show a.gstz", swelling("a.gst", 130), "MB"),
    "entities": ("show a.gst", ENTITIES, "a.gst"),
    "XML depth": ("show a.gst", DEEP_XML, "64"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on address space.")
@pytest.mark.parametrize("case", CASES)
def test_input_past_a_limit_is_refused_with_a_message(case, tmp_path):
    command, content, words = CASES[case]
    path = tmp_path / command.split()[1]
    if callable(content):
        content(path)
    else:
        path.write_text(content)
    result = subprocess.run(
        [sys.executable, "-m", "armybuilder.cli", *command.split()],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY)),
    )
    assert (result.returncode, words in result.stderr) == (2, True), result.stderr
