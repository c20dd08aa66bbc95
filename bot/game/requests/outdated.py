"""Requests that can no longer be granted, because play has moved on since they were made."""

from pydantic import ValidationError

from bot.engine.approvals import Approval
from bot.engine.context import Context
from bot.engine.members import ServerQuestion
from bot.engine.notices import notify
from bot.engine.origin import Member, Origin
from bot.engine.pipeline import perform
from bot.game.channels.rooms import move_to_room_of
from bot.model.character import Character
from bot.model.records import Request
from bot.model.text import with_commands
from bot.rules.refusal import NotNow, Refusal


async def why_impossible(ctx: Context, request: Request) -> str:
    """Try the request as if it were approved, and return the refusal if that is a lasting one."""
    asker = ctx.get(Character, request.asker)
    campaign = ctx.campaign
    if request.for_roll or asker is None or asker.user_id is None:
        return ""
    roles = frozenset(filter(None, [asker.seen_role]))
    origin = Origin(
        member=Member(user_id=asker.user_id, name=asker.name, roles=roles),
        guild_id=campaign.guild_id,
        channel_id=request.channel_id,
        base_channel_id=campaign.channels[0],
    )
    trial = ctx.trial(origin)
    trial.terms.granted.update(request.granted)
    move_to_room_of(trial, request)
    try:
        await perform(trial, request.call)
    except (NotNow, Approval, ServerQuestion, ValidationError):
        return ""
    except Refusal as refused:
        return str(refused)
    return ""


def close_request(ctx: Context, request: Request, reason: str) -> str:
    """Remove the request, tell its asker why in private, and return a title for that."""
    ctx.remove(request)
    title = f"This can no longer be done: {request.title}"
    if asker := ctx.get(Character, request.asker):
        notify(ctx, asker, f"{title}\n{with_commands(reason)}\nThe request is closed.")
    return title
