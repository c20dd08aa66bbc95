"""Loads the printed rules tables."""

from functools import cache

from bot.data.entries import read_toml
from bot.data.equipment import equipment
from bot.formats.identifying import identify, identify_json
from bot.rules.book import PrintedRules, RulesTable
from bot.rules.cells import CellKind
from bot.rules.values import replace
from db.upgrades import Json


@cache
def printed_rules() -> PrintedRules:
    data = read_toml("tables.toml")
    for name in ("gear.toml", "combat.toml", "field.toml"):
        data["tables"] |= read_toml(name)["tables"]
    data["tables"]["equipment"] = _equipment_table()
    catalog = {item.name: item for item in equipment()}
    loaded = PrintedRules(**data, equipment=catalog, identify=identify)
    for name, table in loaded.tables.items():
        for row, cells in table.rows.items():
            for column, cell in zip(table.columns, cells, strict=True):
                if table.read(row, column, cell) != cell:
                    raise ValueError(f"{name}: {row}, {column} isn't in its plain form")
    typed = {
        name: replace(item, part=identify(loaded, item.part)) for name, item in catalog.items()
    }
    return replace(loaded, equipment=typed)


def identify_stored(part: Json) -> Json:
    """Return the JSON of a part that an older format stored, with its type filled in."""
    return identify_json(printed_rules(), part)


def _equipment_table() -> RulesTable:
    """Return the catalog's prices as a table, so that a GM can change them like any figure."""
    return RulesTable(
        source="book",
        columns=("price", "availability"),
        kind=CellKind.CREDITS,
        kinds={"availability": CellKind.AVAILABILITY},
        rows={item.name: (str(item.part.price), item.part.availability) for item in equipment()},
    )
