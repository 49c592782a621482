PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
# More than two cores could keep busy, as many tests mostly wait for a server or a browser.
TEST_PROCESSES ?= 3
PYTEST := $(BIN)/pytest --numprocesses $(TEST_PROCESSES) --dist worksteal

.PHONY: run test lint bench

run: .venv/installed
	$(BIN)/elevens serve $(ARGS)

test: .venv/installed-dev
	$(PYTEST)
	TEST_ON=postgresql $(PYTEST)

lint: .venv/installed-dev node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	node_modules/.bin/biome check --error-on-warnings
	node_modules/.bin/tsc
	ELEVENS_DATA_DIR=.venv/lint $(BIN)/mypy
	ELEVENS_DATA_DIR=.venv/lint $(BIN)/elevens makemigrations --check --dry-run

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

node_modules: package.json
	npm install --silent
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	touch $@ .venv/installed
