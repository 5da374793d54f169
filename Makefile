PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test docs

demo: $(VENV)/.demo
	@$(BIN)/python ci-fixture/demo.py

test: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@$(MAKE) --no-print-directory -j3 types-linux types-darwin types-win32
	@$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest -q -n auto
	@$(BIN)/coverage combine --quiet
	@$(BIN)/python -m tests.harness.branches

# Each platform has its own cache, or every run would begin afresh.
types-%:
	$(BIN)/mypy --platform $* --cache-dir .mypy_cache/$*

docs: $(VENV)/.dev
	$(BIN)/python -m gate.audit.rules.catalogue
	$(BIN)/python -m gate.integrations.install.files
	$(BIN)/python -m gate.explore.server.tools > gate/schemas/tools.json

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "gate needs Python 3.11 or later; name one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.gate: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable .
	@touch $@

$(VENV)/.demo: $(VENV)/.gate
	$(BIN)/python -m pip install --quiet pytest
	@touch $@

$(VENV)/.dev: pyproject.toml | $(VENV)/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	@touch $(VENV)/.gate $(VENV)/.demo $@
