"""/gm campaign import. An archive is staged in the database in full before it replaces anything."""

import asyncio
from io import BytesIO

from bot.engine.actions import Access, action
from bot.engine.confirming import confirm, is_confirmed
from bot.engine.context import Context
from bot.engine.origin import Origin
from bot.engine.pipeline import check_access
from bot.engine.runner import Outcome, Runner
from bot.game.channels.lost_channels import resume_if_waiting
from bot.game.gm.campaigns import check_may_start_campaign
from bot.game.transfer.archive import check_upload
from bot.game.transfer.staging import stage
from bot.model.campaign import Campaign
from bot.model.cards import Card, Tone, private, public
from bot.model.character import Character
from bot.model.text import with_commands
from bot.rules.actors.droid import Droid
from bot.rules.record import Record
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import counted
from db import staging


@action("allow_import", Access.ANYWHERE)
async def allow_import(ctx: Context) -> Card:
    await _check_may_import(ctx)
    return private("Importing…")


async def import_upload(runner: Runner, origin: Origin, data: bytes) -> Outcome:
    await asyncio.to_thread(check_upload, data)
    staged = await stage(runner, origin, BytesIO(data), limited=True)
    return await runner.run(origin, import_campaign(staged))


@action(
    "import_campaign",
    Access.ANYWHERE,
    cannot_undo="An import can't be undone. /gm campaign delete removes the campaign.",
)
async def import_campaign(ctx: Context, staged: str, waits: bool = False) -> Card:
    """Put a staged archive into play, once the GM agrees to lose any campaign that is here.

    The host's tool sets `waits`, since its clock may be wrong. No time then counts until the
    running bot finds the campaign.
    """
    await _check_may_import(ctx)
    world = await ctx.storage.load_import(staged, ctx.origin.base_channel_id)
    if world is None:
        raise Refusal(
            "That import has waited over a day, or another has followed. Attach it again."
        )
    if ctx.has_campaign and not is_confirmed(ctx, shown=ctx.ledger.last_number):
        button = confirm(
            "Replace", import_campaign(staged, waits), Tone.BAD, shown=ctx.ledger.last_number
        )
        return private(
            f"Replace {ctx.campaign.name} with {world.campaign.name}?",
            f"The archive is sound, and has {counted(len(world.all(Droid)), 'droid')}.",
            f"{ctx.campaign.name}'s characters, settings, house rules and history go for good. "
            "To keep both, import in a channel with no campaign.",
            buttons=[button],
        )
    # Both happen in one transaction, so the old campaign is deleted only if the new one goes live.
    if ctx.has_campaign:
        ctx.storage.delete_campaign()
    ctx.switch_to(world, world.last_at if waits else None)
    ctx.storage.write(staging.go_live, staged, world.campaign.channels)
    ctx.storage.redraw_board()
    if not waits:
        resume_if_waiting(ctx)
    me = ctx.me
    gms = tuple(dict.fromkeys((me.id, *ctx.campaign.gms)))[:10]
    ctx.put_untracked(replace(ctx.campaign, gms=gms))
    shown = sum(not droid.hidden for droid in world.all(Droid))
    return public(
        f"{world.campaign.name} is imported, with {me} as GM",
        f"It has {counted(shown, 'droid')}, its history and its house rules. "
        "Timers go on from where they were.",
        with_commands(
            "Posts go here, and no GM channel is set. See /gm schedule and /gm settings."
        ),
        tone=Tone.GOOD,
    )


async def _check_may_import(ctx: Context) -> None:
    """Refuse unless the member may start a campaign here, or is GM of one never played."""
    if not ctx.has_campaign:
        await check_may_start_campaign(ctx)
        return
    check_access(ctx, Access.GM)
    if (
        any(not isinstance(record, Campaign | Character) for record in ctx.all(Record))
        or ctx.ledger.last_number > 10
    ):
        raise Refusal(
            f"{ctx.campaign.name} is being played here. Import in a channel with no campaign."
        )
