"""How far away a target is: a band, or metres."""

import re
from enum import StrEnum

from bot.rules.names import pick_word


class Band(StrEnum):
    POINT_BLANK = "point-blank"
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


def read_range(typed: str) -> Band | float:
    if metres := re.fullmatch(r"([0-9]{1,6}(?:[.,][0-9])?) *(?:m|met(?:er|re)s?)?", typed.lower()):
        return float(metres[1].replace(",", "."))
    hint = "Give point-blank, short, medium, long, or metres such as 25."
    return pick_word(typed.lower().removesuffix(" range"), Band, "range", hint)


def show_range(distance: Band | float) -> str:
    return distance if isinstance(distance, Band) else f"{distance:g} m"
