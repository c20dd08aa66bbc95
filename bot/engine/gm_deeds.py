"""What a GM does in the GM channel is told where the players are."""

from bot.engine.context import Context
from bot.model.cards import Card, private
from bot.model.records import Room
from bot.model.text import channel


def leave_gm_channel(ctx: Context) -> None:
    """Call it before the action, whose requests and quotations go by the room."""
    if ctx.in_gm_channel:
        where = ctx.campaign.status_channel
        ctx.ledger.move_to(Room(id=where), where)


def is_for_elsewhere(ctx: Context, card: Card) -> bool:
    """Whether a card, given in the GM channel, belongs in another."""
    moved = ctx.ledger.channel_id != ctx.origin.channel_id
    # The outbox carries no upload, and goes with a campaign that is deleted.
    stays = card.in_place or card.files or card.speech or ctx.storage.is_deleted
    return moved and card.public and not stays


def post_for_players(ctx: Context, card: Card) -> Card:
    """Returns the GM's own answer."""
    where = ctx.ledger.channel_id
    if not ctx.origin.server.channel(where).member_posts:
        told = f"You can't post in {channel(where)}, so the players have it only in their log."
        return private(card.title, *card.lines, told, tone=card.tone, buttons=card.buttons)
    ctx.post(card, where, ctx.ledger.last_closed)
    told = f"It is posted in {channel(where)}, where the players are."
    return private(card.title, told, tone=card.tone)
