# The hooks run the tools in .venv, so they use the same pinned versions as `make lint` and CI.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: .venv/bin/ruff check --fix --force-exclude
        language: system
        types: [python]
        require_serial: true
      - id: ruff-format
        name: ruff format
        entry: .venv/bin/ruff format --force-exclude
        language: system
        types: [python]
        require_serial: true
      - id: mypy
        name: mypy
        entry: .venv/bin/mypy
        language: system
        files: ^((bot|cogs|db)/.*\.py|pyproject\.toml)$
        pass_filenames: false
      - id: import-contracts
        name: import contracts
        entry: .venv/bin/lint-imports
        language: system
        files: ^((bot|cogs|db)/.*\.py|pyproject\.toml)$
        pass_filenames: false
