# Every target makes the environment that it needs, in .venv. Pass flags as `make run ARGS="--port 9000"`.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Three on two cores, since many tests wait for a server.
PYTEST = $(BIN)/python -m pytest --numprocesses 3 --dist loadfile
PRETTIER = .ci/node_modules/.bin/prettier --log-level warn "**/*.{js,mjs,css}" "!$(VENV)/**"

.PHONY: run test test-slow test-postgres test-windows lint format messages pictures bench cluster drill constraints

run: $(VENV)/has-site
	@$(BIN)/pushtable up $(ARGS)

test: $(VENV)/has-test
	$(PYTEST) -m "not slow and not windows" $(ARGS)

test-slow: $(VENV)/has-test
	$(PYTEST) -m slow $(ARGS)

test-postgres: $(VENV)/has-test
	$(BIN)/python -m tests.support.postgres pytest --numprocesses 2 -m "database and not server and not large" $(ARGS)

# A process for each file.
test-windows: $(VENV)/has-wine
	$(BIN)/python -m pytest --numprocesses 5 --dist loadfile --timeout 1200 tests/windows $(ARGS)

lint: $(VENV)/has-lint .ci/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/deptry .
	$(BIN)/djlint . --check --lint
	$(PRETTIER) --check
	.ci/node_modules/.bin/eslint --config .ci/eslint.config.mjs .
	.ci/node_modules/.bin/stylelint --config .ci/stylelint.config.mjs "**/*.css" "!$(VENV)/**"
	PUSHTABLE_DATA=$(VENV)/lint-data $(BIN)/mypy

# djLint runs twice, since a line that it has just broken can need indenting again.
format: $(VENV)/has-lint .ci/node_modules
	$(BIN)/ruff check --select I --fix --quiet
	$(BIN)/ruff format
	for pass in 1 2; do $(BIN)/djlint . --reformat --quiet --warn || exit; done
	$(PRETTIER) --write

messages: $(VENV)/has-test
	$(BIN)/python -m tests.translations

pictures: $(VENV)/has-test
	$(BIN)/python -m tests.pictures $(ARGS)

bench: $(VENV)/has-test $(VENV)/has-bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

cluster: $(VENV)/has-site
	@$(BIN)/python -m deploy.cluster $(ARGS)

drill: $(VENV)/has-test
	$(BIN)/python -m tests.cluster.drill $(ARGS)

# Pins what is new, for every Python and system. ARGS=--upgrade moves every pin to the newest version.
constraints: $(VENV)/has-test
	$(BIN)/uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make constraints" --output-file constraints.txt $(ARGS)
	$(BIN)/python -m pytest --quiet tests/release/test_pins.py

$(VENV)/has-python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Pushtable needs Python 3.11 or newer. Name one: make run PYTHON=python3.12")'
	@$(PYTHON) -m venv $(VENV)
	@touch $@

$(VENV)/has-site: pyproject.toml constraints.txt | $(VENV)/has-python
	@echo "Installing Pushtable into $(VENV). The first time takes a minute or so."
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/has-wine: $(VENV)/has-test tests/windows/wine.py
	@echo "Fetching Windows' Python and its libraries into $(VENV)/wine."
	@$(BIN)/python -m tests.windows.wine
	@touch $@

$(VENV)/has-%: pyproject.toml constraints.txt | $(VENV)/has-python
	@echo "Installing Pushtable and its $* tools into $(VENV)."
	@$(INSTALL) --editable ".[$*]"
	@touch $@ $(VENV)/has-site

.ci/node_modules: .ci/package.json
	npm install --prefix .ci --no-package-lock --no-audit --no-fund --silent
	@touch $@
