PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run test lint bench conformance pin

# Everything but PDFs works without Pango, so a failure to install it does not stop the site.
run: $(INSTALLED)
	-@scripts/system-packages pango
	@$(BIN)/armybuilder serve $(ARGS)

test: $(INSTALLED)
	@scripts/system-packages pango chromium
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	ARMYBUILDER_DATA_DIR=.venv/data $(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	@scripts/system-packages pango chromium
	@for file in benchmarks/[a-z]*.py; do echo "== $$file"; $(BIN)/python -m benchmarks.$$(basename $$file .py) || exit; done

conformance: $(INSTALLED)
	@$(BIN)/python -m conformance specs "$(SPECS)"

pin:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --no-header --no-annotate -o requirements.txt

$(INSTALLED): requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: make PYTHON=python3.11")'
	@echo "Installing the Python packages into .venv"
	@$(PYTHON) -m venv .venv
	@$(BIN)/pip install --quiet --disable-pip-version-check --requirement requirements.txt
	@$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation --editable .
	@touch $@
