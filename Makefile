PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

# Many containers set this, and then every process that a test starts compiles the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick lint format docs pictures snapshot bench soak

run: .venv/app
	@$(BIN)/droidbay

test: lint
	$(PYTEST)

quick: .venv/dev
	$(PYTEST) -m "not slow" tests/rules tests/model tests/engine tests/game --ignore tests/game/transfer --ignore tests/game/history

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

pictures: .venv/dev
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[pictures]'
	$(BIN)/python -m tests.pictures

snapshot: .venv/dev
	$(BIN)/python -m tests.releases.snapshot

bench: .venv/dev
	$(BIN)/python -m tests.benchmarks

soak: .venv/dev
	$(BIN)/python -m tests.soak

.venv/app: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/dev: .venv/app
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@
