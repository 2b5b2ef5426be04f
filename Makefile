PYTHON ?= python3
BIN := .venv/bin
PORT ?= 8000
CATALOGUES := $(shell find src -name '*.po')

.PHONY: setup demo test lint

setup: .venv/.installed

# Installing also compiles the translations.
.venv/.installed: pyproject.toml constraints.txt $(CATALOGUES)
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	$(BIN)/python -m compileall -q src
	touch $@

.venv/.developing: .venv/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

demo: setup
	$(BIN)/dogdays demo --port $(PORT)

test: .venv/.developing
	$(BIN)/pytest --numprocesses auto $(PYTEST_OPTIONS)

lint: .venv/.developing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
