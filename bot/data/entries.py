"""Reads the TOML data files, whose entries are keyed by name and give dice as printed."""

import tomllib
from dataclasses import fields
from importlib.resources import files
from typing import Any

from bot.rules.dice.pips import read_code

Entry = dict[str, Any]

_DIE_CODE_KEYS = frozenset({"pips", "cap", "damage", "physical", "energy", "self_destruct"})
_DIE_CODE_TABLES = frozenset({"dice", "sensor_modes"})


def read_toml(file: str) -> Entry:
    return tomllib.loads((files("bot.data") / file).read_text(encoding="utf-8"))


def read_entries(file: str) -> list[Entry]:
    return [{"name": name, **_in_pips(entry)} for name, entry in read_toml(file).items()]


def take_fields(entry: Entry, owner: type) -> Entry:
    """Remove and return the entry's keys that are fields of the dataclass `owner`."""
    return {field.name: entry.pop(field.name) for field in fields(owner) if field.name in entry}


def _in_pips(node: Any) -> Any:
    if isinstance(node, list):
        return [_in_pips(item) for item in node]
    if isinstance(node, dict):
        return {key: _value_in_pips(key, item) for key, item in node.items()}
    return node


def _value_in_pips(key: str, item: Any) -> Any:
    if key in _DIE_CODE_TABLES:
        return {name: read_code(code) for name, code in item.items()}
    return read_code(item) if key in _DIE_CODE_KEYS else _in_pips(item)
