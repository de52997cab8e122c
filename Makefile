PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal

# Some images set this, and each process that a test starts would then compile the portal again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick setup lint reference pins

run: .venv/run.done ## Serve the site. Pass options as ARGS="--port 8080".
	@$(BIN)/rosarium serve $(ARGS)

test: .venv/dev.done ## Run the tests. Pass options as ARGS="tests/games -k ringo".
	$(PYTEST) $(ARGS)

quick: .venv/dev.done ## Run ruff, and the tests that need no database, browser or server.
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(PYTEST) -m "not (storage or browser or servers)" $(ARGS)

setup: .venv/dev.done ## Only install.

lint: .venv/dev.done ## Every check but the tests. Biome and TypeScript need Node.js.
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/rosarium makemigrations --check --dry-run
	npx --yes @biomejs/biome@2.6.11 ci
	npx --yes --package typescript@7.1.2 tsc

reference: .venv/dev.done ## Build the reference of engine, games and bots from their docstrings.
	$(BIN)/pdoc engine games bots --output-directory build/reference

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
