PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test setup lint pins

run: .venv/run.done ## Serve the site. Pass options as ARGS="--port 8080".
	@$(BIN)/rosarium serve $(ARGS)

test: .venv/dev.done ## Run the tests. Pass options as ARGS="tests/games -k ringo".
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal $(ARGS)

setup: .venv/dev.done ## Only install.

lint: .venv/dev.done ## Every check but the tests. Biome needs Node.js.
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/rosarium makemigrations --check --dry-run
	npx --yes @biomejs/biome@2.6.11 ci

pins: ## Pin the dependencies anew, with uv.
	uv pip compile $(PIN) -o requirements/run.txt
	uv pip compile $(PIN) --group dev -c requirements/run.txt -o requirements/dev.txt
PIN := pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Rosarium needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/%.done: requirements/%.txt pyproject.toml | $(BIN)/python
	@echo "Installing into .venv. The first time takes a minute or two."
	@$(PIP) --requirement $<
	@$(PIP) --no-deps --editable .
	@touch $@
