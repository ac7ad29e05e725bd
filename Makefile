PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run test lint bench conformance pin

# Everything but PDFs works without Pango, so a failure to install it does not stop the site.
run: $(INSTALLED)
	-@scripts/system-packages pango
	@$(BIN)/armybuilder serve $(ARGS)

# The tests start many processes, and without bytecode each would compile the program again.
test: $(INSTALLED)
	@scripts/system-packages pango chromium
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	ARMYBUILDER_DATA_DIR=.venv/data $(BIN)/mypy
	$(BIN)/lint-imports

# DATA is a folder of BattleScribe data, as benchmarks/battlescribe.py describes.
bench: ROSTER = timing-rosters/40k10-space-marines.ros
bench: GAME = games/40k10-space-marines
bench: $(INSTALLED)
	@scripts/system-packages pango chromium
	$(BIN)/python -m benchmarks.features $(if $(DATA),--imported "$(DATA)/$(ROSTER)" "$(DATA)/$(GAME)")
	$(BIN)/python -m benchmarks.targets $(if $(DATA),"$(DATA)")
	$(if $(DATA),$(BIN)/python -m benchmarks.battlescribe "$(DATA)")
	@for name in weight checking suggesting printing load; do $(BIN)/python -m benchmarks.$$name || exit; done

conformance: $(INSTALLED)
	@$(BIN)/python -m conformance specs "$(SPECS)"

pin:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.15 --no-header --no-annotate -o requirements.txt

$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "Python 3.15 or newer is needed: make PYTHON=python3.15")'
	@echo "Installing the Python packages into .venv"
	@$(PYTHON) -m venv --clear .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.txt
	@PYTHONWARNINGS=ignore $(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	@touch $@
