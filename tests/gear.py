"""Gear for tests, with and without its type."""

from copy import deepcopy

from bot.data.tables import identify_stored, printed_rules
from bot.rules.book import Book
from bot.rules.sheet import Part, Weapon
from db.upgrades.gear import type_gear

_FIGURES = ("damage", "adds_strength", "cap", "harm", "range", "ammo")


def typed_part(**fields):
    """Return a part as it would be once it has entered play."""
    return Book(printed_rules()).identify(Part(**fields))


def as_written(weapon):
    """Return only the figures that a sheet gives for the weapon."""
    return Weapon(**{name: getattr(weapon, name) for name in _FIGURES})


def with_typed_gear(data):
    """Return stored JSON with its gear typed. `test_typed_gear.py` checks what that adds."""
    typed = deepcopy(data)
    type_gear(typed, identify_stored)
    return typed
