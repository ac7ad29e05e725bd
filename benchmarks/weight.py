"""Weighs the first load of each kind of page, before fonts and pictures: python -m benchmarks.weight"""

import re
import secrets
import tempfile
from pathlib import Path

from benchmarks import subjects
from benchmarks.cases import authoring, browsing, building, matches, playing, staged
from benchmarks.site import Site

TARGET_KB = 150
ASSETS = re.compile(r'<(?:link rel="stylesheet" href|script src)="(/[^"]+)"')


def main() -> None:
    site, heaviest = Site(), {}

    def sent(path: str) -> int:
        return len(site.send(path, **{"Accept-Encoding": "gzip"}).content)

    with tempfile.TemporaryDirectory() as folder:
        for subject in subjects.bundled(secrets.randbelow(10**6)):
            stage = staged(site, subject, Path(folder))
            for area in (browsing, building, playing, matches, authoring):
                for feature, call in area.cases(stage):
                    path = call() if callable(call) else call
                    page = site.send(path).content.decode(errors="replace") if isinstance(path, str) else ""
                    if assets := ASSETS.findall(page):
                        heaviest[feature] = max(heaviest.get(feature, 0), sum(map(sent, (path, *assets))) / 1000)
    for feature, size in sorted(heaviest.items(), key=lambda pair: pair[1]):
        print(f"{feature:<34}{'*' * (size > TARGET_KB)}{size:.0f} kB")


if __name__ == "__main__":
    main()
