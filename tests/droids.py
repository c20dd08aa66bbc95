"""Droids and dice for tests of the rules."""

from dataclasses import replace

from bot.data.datalog import models
from bot.rules.actors.droid import Droid


def model(alias):
    return next(found for found in models() if alias in found.aliases)


def stock(alias, **changes):
    found = model(alias)
    droid = Droid(
        id="0" * 12,
        name="Box",
        model=found.name,
        price=found.list_price,
        sheet=found.sheet,
        hull=48,
        max_hull=48,
        ic=4,
        max_ic=4,
    )
    return replace(droid, **changes)


def faces(*thrown):
    return iter(thrown).__next__
