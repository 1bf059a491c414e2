PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
SHARED := -n auto --maxprocesses 4 --dist loadscope  # a lesson's cells stay with one worker

.PHONY: lab test lint test-browser test-install test-release bench notebooks

lab: $(READY)
	$(BIN)/tokcourse lab $(ARGS)

test: $(READY)
	$(BIN)/pytest $(SHARED) $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

test-browser: $(READY)
	$(BIN)/pytest -m browser tests/browser $(ARGS)

test-install: $(READY)
	$(BIN)/pytest -m install tests/install $(ARGS)

test-release: $(READY)
	$(BIN)/pytest -n auto --maxprocesses 4 -m release tests/release $(ARGS)

bench: $(READY)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[bench]"
	$(BIN)/python -m benchmarks.speed
	$(BIN)/python -m benchmarks.explorers

notebooks: $(READY)
	$(BIN)/python -m tools.refresh_lessons $(ARGS)

$(READY): pyproject.toml constraints.txt
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'tokcourse needs Python 3.11 or later. Name one: make PYTHON=python3.12')"
	@echo "Setting up. This takes a few minutes, and happens once."
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
