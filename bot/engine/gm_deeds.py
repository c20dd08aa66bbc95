"""What a GM does in the GM channel is told where the players are."""

from bot.engine.context import Context
from bot.model.cards import Card, private
from bot.model.records import Room
from bot.model.text import channel


def leave_gm_channel(ctx: Context) -> None:
    """Have a command that was given in the GM channel take effect in the status channel.

    Call this before the action, because its requests and quoted entries depend on the room.
    """
    if ctx.in_gm_channel:
        where = ctx.campaign.status_channel
        ctx.ledger.move_to(Room(id=where), where)


def _is_for_elsewhere(ctx: Context, card: Card) -> bool:
    """Return whether the result of a command in the GM channel belongs in another channel."""
    moved = ctx.ledger.channel_id != ctx.origin.channel_id
    # The outbox can't carry files, and it is deleted along with its campaign.
    stays = card.in_place or card.files or card.speech or ctx.storage.is_deleted
    return moved and card.public and not stays


def _post_for_players(ctx: Context, card: Card) -> Card:
    """Post the card where the players are, and return the GM's private reply."""
    where = ctx.ledger.channel_id
    if not ctx.origin.server.channel(where).member_posts:
        note = f"You can't post in {channel(where)}, so the players have it only in their log."
        return private(card.title, *card.lines, note, tone=card.tone, buttons=card.buttons)
    ctx.post(card, where, ctx.ledger.last_closed)
    note = f"It is posted in {channel(where)}, where the players are."
    return private(card.title, note, tone=card.tone)
