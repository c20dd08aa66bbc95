"""Reads the CP, Force Points and credits on a droid's or a person's sheet."""

import re

from bot.formats import figures
from bot.formats.block import Block
from bot.formats.labels import Label
from bot.formats.reading import Points

_CASH = re.compile(
    r"([0-9][0-9, ]{0,15}) (?:standard )?(?:credits?|cr)(?: standard| cash)?\.?", re.I
)


def take_points(block: Block) -> Points:
    """Read the CP, Force Points and credits. Call it before the gear, which may hold the cash."""
    values, remarks = block.values, block.remarks
    return Points(
        cp=figures.read_count("Character Points", values[Label.CP], remarks),
        force_points=figures.read_count("Force Points", values[Label.FORCE_POINTS], remarks),
        credits=_take_credits(block),
    )


def _take_credits(block: Block) -> int | None:
    """Read the credits from their label or, as in the book's templates, from the equipment."""
    stated = block.values[Label.CREDITS]
    cash = [entry for entry in block.gear if _CASH.fullmatch(entry[0])]
    if len(cash) == 1 and not stated:
        block.gear.remove(cash[0])
        stated = re.sub(r"[^0-9, ]", "", cash[0][0]).strip()
    elif cash:
        block.remarks.note_oddity(f"{cash[0][0]} is kept as equipment, and isn't added to credits.")
    return figures.read_count("Credits", stated, block.remarks)
