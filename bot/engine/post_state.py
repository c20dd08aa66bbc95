"""Saving how each post's delivery went, and telling the GM of trouble once."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.engine.context import Context
from bot.engine.notices import gm_on_duty, pings, tell_gm
from bot.model import text
from bot.model.cards import Card, Tone
from bot.rules.values import replace
from db import outbox
from db.outbox import Post, Readers

FIRST_RETRY = 5  # seconds, doubling; early retries fall within the few minutes that a nonce lasts
LAST_RETRY = 900


async def mark_delivered(ctx: Context, post: Post) -> None:
    """A channel counts as mended only once none of its posts waits: an edit proves nothing."""
    if told_of := ctx.campaign.post_state.blocked:
        waiting = await ctx.storage.read(outbox.channels_waiting_besides, post)
        if post.readers != Readers.GMS:  # nothing waits for that one, since secrets are diverted
            waiting |= {ctx.campaign.gm_channel or 0}
        amend_post_state(ctx, blocked=tuple(each for each in told_of if each in waiting))
    ctx.storage.write(outbox.remove, post)


async def give_up(ctx: Context, post: Post, why: str) -> None:
    """For a post that no retry would get through."""
    if post.card:
        where, log = text.channel(post.channel_id), text.command("log")
        tell_gm(
            ctx,
            f"A post was lost\nI couldn't post it in {where} ({why}). {log} has it all.",
        )
    await mark_delivered(ctx, post)


def postpone(ctx: Context, post: Post, at_least: int) -> None:
    wait = max(at_least, min(LAST_RETRY, FIRST_RETRY << min(post.attempts, 10)))
    ctx.storage.write(outbox.postpone, post, ctx.real_now + wait)


def park(ctx: Context, post: Post) -> None:
    """It waits, untried, until something changes in the server. The clock runs on."""
    ctx.storage.write(outbox.postpone, post, None)


def report_blocked(ctx: Context, post: Post, trouble: str, can_post: Callable[[int], bool]) -> None:
    """Park the post. Tell the GM once: in a channel that works, or at their next command."""
    park(ctx, post)
    campaign, channel_id = ctx.campaign, post.channel_id
    if channel_id in campaign.post_state.blocked:
        return
    broken = (*campaign.post_state.blocked, channel_id)
    amend_post_state(ctx, blocked=broken)
    lines = (
        f"I can't post in {text.channel(channel_id)}: {trouble}.",
        "The clock runs on, and the posts wait.",
        text.with_commands("Mend that, or pick another channel: /gm schedule."),
    )
    card = Card(title="Posts are held up", lines=lines, tone=Tone.BAD, pings=pings(gm_on_duty(ctx)))
    others: Sequence[int | None] = (
        campaign.gm_channel,
        campaign.status_channel,
        *campaign.channels,
    )
    if post.readers == Readers.CHANNEL:  # the rest of the campaign mustn't learn that it had a post
        others = ()
    elsewhere = next((it for it in others if it and it not in broken and can_post(it)), None)
    tell_gm(ctx, card.text, urgent=elsewhere is None)
    if elsewhere:
        ctx.post(card, elsewhere)


def redirect(ctx: Context, old: int, new: int) -> None:
    """Posts for the whole campaign that are still waiting follow their channel's replacement."""
    if old != new:
        ctx.storage.write(outbox.redirect, ctx.campaign.id, old, new, ctx.real_now)


def try_posts_again(ctx: Context) -> None:
    """For when a GM may have mended something: the parked posts go, and the board is checked."""
    guild_id = ctx.campaign.guild_id
    amend_post_state(ctx, board_shows="")
    ctx.storage.redraw_board()
    ctx.storage.write(outbox.release, guild_id, ctx.real_now)


async def note_board_posted(ctx: Context, post: Post, place: tuple[int, int]) -> None:
    """The post stays in the outbox until it is pinned, so a retry makes no second board."""
    amend_post_state(ctx, board=place, board_shows="")
    ctx.storage.write(outbox.note_try, post, None)


async def note_board_drawn(ctx: Context, post: Post, shows: str) -> None:
    amend_post_state(ctx, board_shows=shows)
    await mark_delivered(ctx, post)


def note_board_lost(ctx: Context) -> None:
    amend_post_state(
        ctx, board=None, board_shows="", boards_lost=ctx.campaign.post_state.boards_lost + 1
    )


def amend_post_state(ctx: Context, **changes: Any) -> None:
    ctx.put_untracked(replace(ctx.campaign, post_state=replace(ctx.campaign.post_state, **changes)))
