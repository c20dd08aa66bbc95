PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

# Many containers set this, and then every process that a test starts compiles the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run demo test test-browser quick lint format docs pictures snapshot bench soak pins

run: .venv/app
	@$(BIN)/droidbay

demo: .venv/demo
	@$(BIN)/droidbay try --browser

test: lint
	$(PYTEST)

quick: .venv/dev
	$(PYTEST) -m "not slow" tests/rules tests/model tests/engine tests/game --ignore tests/game/transfer --ignore tests/game/history

test-browser: .venv/browser
	$(BIN)/pytest -q tests/browser

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: .venv/dev
	$(BIN)/python -m tests.docs

pictures: .venv/browser
	$(BIN)/python -m tests.pictures

snapshot: .venv/dev
	$(BIN)/python -m tests.releases.snapshot

bench: .venv/dev
	$(BIN)/python -m tests.benchmarks

soak: .venv/dev
	$(BIN)/python -m tests.soak

# uv can resolve for every platform and Python at once, where pip only sees the one it runs on.
pins: | $(BIN)/pip
	$(INSTALL) uv
	$(BIN)/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--quiet --no-annotate --custom-compile-command 'make pins' \
		--output-file constraints.txt $(if $(UPGRADE),--upgrade)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/app: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

.venv/demo: pyproject.toml | $(BIN)/pip
	$(INSTALL) --editable '.[demo]'
	@touch .venv/app $@

.venv/browser: .venv/dev
	$(INSTALL) --constraint constraints.txt --editable '.[browser]'
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --constraint constraints.txt --editable '.[dev]'
	@touch .venv/app $@
