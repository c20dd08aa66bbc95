"""A campaign whose channels are all gone. Its clock waits until a GM gives it a new one."""

from collections.abc import Iterable

from bot.engine.context import Context
from bot.engine.post_state import redirect
from bot.engine.world import World
from bot.model.records import NOWHERE, Asked
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from db import records


def wait_for_channel(ctx: Context) -> None:
    campaign = ctx.campaign
    if not campaign.clock.paused:
        clock = campaign.clock.pause(ctx.real_now)
        ctx.put_untracked(replace(campaign, clock=clock, awaits_channel=True))


def resume_if_waiting(ctx: Context) -> None:
    """Restart a clock that was paused only because the campaign had no channel."""
    campaign = ctx.campaign
    if campaign.awaits_channel:
        clock = campaign.clock.resume(ctx.real_now)
        ctx.put_untracked(replace(campaign, clock=clock, awaits_channel=False))


def check_has_channel(ctx: Context, channels: Iterable[int]) -> None:
    if all(ctx.origin.server.can_view(channel) is None for channel in channels):
        raise Refusal("That would leave the campaign with no channel. Add another first.")


async def stranded_campaigns(ctx: Context) -> list[World]:
    """Lock and return this server's campaigns whose channels are all gone."""
    origin = ctx.origin
    rows = await ctx.storage.read(records.channels_in, origin.guild_id)
    housed = {
        campaign_id
        for campaign_id, channel, _ in rows
        if origin.server.can_view(channel) is not None
    }
    stranded = dict.fromkeys(campaign_id for campaign_id, _, _ in rows if campaign_id not in housed)
    return [
        world for campaign_id in stranded if (world := await ctx.storage.lock_campaign(campaign_id))
    ]


def move_here(ctx: Context) -> None:
    """Send whatever was aimed at a channel that is gone to this one instead."""
    origin = ctx.origin
    old = ctx.campaign

    def here_if_gone(channel_id: int) -> int:
        return origin.channel_id if origin.server.can_view(channel_id) is None else channel_id

    status, board = here_if_gone(old.status_channel), here_if_gone(old.board_channel)
    may_pin = origin.member.manages or origin.server.channel(origin.channel_id).member_pins
    ctx.put_untracked(
        replace(
            old,
            channels=(origin.base_channel_id,),
            status_channel=status,
            board_channel=board,
            pin_board=old.pin_board if board == old.board_channel else may_pin,
            post_state=replace(old.post_state, blocked=()),
        )
    )
    redirect(ctx, old.status_channel, status)
    for request in ctx.all(Asked):
        if request.restricted:
            ctx.put_untracked(replace(request, channel_id=NOWHERE))
        else:
            ctx.put_untracked(
                replace(request, channel_id=here_if_gone(request.channel_id), room=None)
            )
    resume_if_waiting(ctx)
