"""Loads the printed rules tables."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from bot.rules.book import Printed


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads((files("bot.data") / name).read_text(encoding="utf-8"))


@cache
def printed() -> Printed:
    loaded = Printed(**read_toml("tables.toml"))
    for name, table in loaded.tables.items():
        for row, cells in table.rows.items():
            for column, cell in zip(table.columns, cells, strict=True):
                if table.read(row, column, cell) != cell:
                    raise ValueError(f"{name}: {row}, {column} isn't in its plain form")
    return loaded
