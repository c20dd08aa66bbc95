"""What a job's quote promises, read from its stored button and not from its wording."""

import json
from typing import NamedTuple

from bot.engine.button_calls import stored_id
from bot.model.calls import Call
from db import stored_buttons


class Quote(NamedTuple):
    price: int
    dice: str | None  # None if the job takes no roll
    targets: list[int]
    shown: object  # for an install, the pips or the Move before and after


async def quote_of(play, script):
    """Play the script, and return the terms of the first button on its card that confirms any."""
    message = (await play(script)).messages[-1]
    buttons = (button for row in message.payload["components"] for button in row["components"])
    [offer] = {stored_id(Call.decode(button["custom_id"])) for button in buttons} - {None}
    async with play.database.session() as connection:
        stored = await stored_buttons.find(connection, offer)
    terms = next(call["terms"] for call, _ in json.loads(stored.calls) if call.get("terms"))
    odds = terms.get("odds")
    dice, targets = odds[:2] if odds and isinstance(odds[-1], int) else (None, [])
    return Quote(terms["price"], dice, targets, terms.get("shown"))
