"""Actions that belong in one place, wherever their command was given."""

from bot.engine.context import Context
from bot.model.cards import Card
from bot.model.records import NOWHERE, Asked
from bot.model.text import channel
from bot.rules.values import replace


def move_to_room_of(ctx: Context, asked: Asked) -> None:
    ctx.ledger.move_to(asked.room or ctx.ledger.room, asked.channel_id)


def told_there(ctx: Context, card: Card) -> Card:
    """Return the card, routed to the place that `move_to_room_of` chose."""
    where = ctx.ledger.channel_id
    if where == NOWHERE:
        return replace(card, in_place=True)
    if where == ctx.origin.channel_id:
        return card
    return replace(card, apart=f"{card.title}\nIt is posted in {channel(where)}.")
