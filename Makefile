# `make run` starts the REPL and `make test` runs the tests. Each first sets up what it needs in .venv.
PYTHON ?= python3
VERSIONS ?= 3.10 3.11 3.12 3.13 3.14
BIN := .venv/bin
TYPES := $(shell find predictor -name '*.pxd')
KERNELS := $(TYPES) $(wildcard $(TYPES:.pxd=.py))
PIP := $(BIN)/python -m pip --disable-pip-version-check
# Given the name of the package, pip keeps the installed one. Given its path, pip compiles it again.
add_extra = $(PIP) install --quiet 'predictor-lm[$(1)]'
# A file's tests share fixtures, so they go to one worker. They start Python hundreds of times, which
# is much slower if it may keep no bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest --numprocesses auto --dist loadfile

.PHONY: run test test-all lint model vscode wheels

run: .venv/built
	@$(BIN)/predictor

test: .venv/built .venv/tools
	$(PYTEST) -m 'not slow' $(ARGS)

# The slow drives of outside programs and the whole builds too.
test-all: .venv/built .venv/tools
	$(PYTEST) $(ARGS)

lint: .venv/built .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# make model CORPUS=folder SETS=folder
model: .venv/built
	$(call add_extra,recipe)
	npm install --silent --prefix build/cspell @cspell/cspell-bundled-dicts@9.8.0
	$(BIN)/python -m models.recipe $(CORPUS) $(SETS) $(ARGS)

# The VS Code extension, as editors/vscode/predictor.vsix. This needs Node.js 20 or later.
vscode:
	cd editors/vscode && npm ci --loglevel=error && npm run package

# The manylinux wheels and the source archive, in dist/, tested on each of VERSIONS.
wheels:
	.ci/wheels $(VERSIONS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/built: pyproject.toml setup.py $(KERNELS) | $(BIN)/python
	@echo "Installing and compiling; this takes a minute or two." >&2
	@$(PIP) install --quiet -e . >&2
	@touch $@

.venv/tools: pyproject.toml | .venv/built
	@$(call add_extra,dev)
	@touch $@
