"""Loads the printed rules tables."""

from functools import cache

from bot.data.entries import read_toml
from bot.data.equipment import equipment
from bot.rules.book import PrintedRules, RulesTable
from bot.rules.cells import CellKind


@cache
def printed_rules() -> PrintedRules:
    data = read_toml("tables.toml")
    for name in ("gear.toml", "combat.toml", "field.toml"):
        data["tables"] |= read_toml(name)["tables"]
    data["tables"]["equipment"] = _equipment_table()
    loaded = PrintedRules(**data, equipment={item.name: item for item in equipment()})
    for name, table in loaded.tables.items():
        for row, cells in table.rows.items():
            for column, cell in zip(table.columns, cells, strict=True):
                if table.read(row, column, cell) != cell:
                    raise ValueError(f"{name}: {row}, {column} isn't in its plain form")
    return loaded


def _equipment_table() -> RulesTable:
    """The catalog's prices as a table, so that a GM can change them like any other figure."""
    return RulesTable(
        source="book",
        columns=("price", "availability"),
        kind=CellKind.CREDITS,
        kinds={"availability": CellKind.AVAILABILITY},
        rows={item.name: (str(item.part.price), item.part.availability) for item in equipment()},
    )
