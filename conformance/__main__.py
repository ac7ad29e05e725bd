"""python -m conformance specs|rosters|games DIR"""

import argparse
import sys
import traceback
from pathlib import Path

from conformance import games, rosters, specs

SUITES = {"specs": specs.checks, "rosters": rosters.checks, "games": games.checks}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m conformance")
    parser.add_argument("suite", choices=SUITES)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    passed = failed = 0
    for name, run in SUITES[arguments.suite](arguments.folder):
        try:
            run()
            passed += 1
        except Exception as error:
            failed += 1
            print(f"FAILED {name}: {error if isinstance(error, AssertionError) else traceback.format_exc(-3)}")
    if not passed + failed:
        print(f"There is nothing to run in {arguments.folder}.")
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or not passed)


if __name__ == "__main__":
    sys.exit(main())
