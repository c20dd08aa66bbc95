"""/gm campaign import. An archive is read in whole before it replaces anything or goes live."""

import asyncio
from dataclasses import replace
from io import BytesIO

from bot.engine.actions import Access, action, check_access
from bot.engine.origin import Origin
from bot.engine.scene import Scene
from bot.engine.world import World, load_world
from bot.game.gm.campaigns import check_may_found
from bot.game.runner import Outcome, Runner
from bot.game.stranding import carry_on
from bot.game.transfer.archive import check_upload
from bot.game.transfer.staging import stage
from bot.model.cards import Card, Tone, confirm, private, public
from bot.model.records import Campaign, Character
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal, counted
from db import records, retention, staging


@action(Access.ANYWHERE)
async def allow_import(scene: Scene) -> Card:
    await _check_room(scene)
    return private("Importing…")


async def import_upload(runner: Runner, origin: Origin, data: bytes) -> Outcome:
    await asyncio.to_thread(check_upload, data)
    staged = await stage(runner, origin, BytesIO(data), limited=True)
    return await runner.run(origin, import_campaign(staged))


@action(Access.ANYWHERE)
async def import_campaign(
    scene: Scene, staged: str, replacing: int | None = None, waits: bool = False
) -> Card:
    """`replacing` is how many entries the campaign here had when the GM agreed to lose it.

    `waits` is for the host, whose clock may be wrong: no time counts until the bot finds it.
    """
    await _check_room(scene)
    world = await load_world(scene.connection, staged, staged_in=scene.origin.home_id)
    if world is None or (scene.working and scene.campaign.id == staged):
        raise Refusal(
            "That import has waited over a day, or another has followed. Attach it again."
        )
    if scene.working and replacing != scene.world.last_number:
        button = confirm(
            "Replace", import_campaign(staged, scene.world.last_number, waits), Tone.BAD
        )
        return private(
            f"Replace {scene.campaign.name} with {world.campaign.name}?",
            f"The archive is sound, and has {counted(len(world.all(Droid)), 'droid')}.",
            f"{scene.campaign.name}'s characters, settings, house rules and history go for good. "
            "To keep both, import in a channel with no campaign.",
            buttons=[button],
        )
    _go_live(scene, world)
    if waits:
        scene.real_now = world.last_at
    else:
        carry_on(scene)
    me = scene.me
    gms = tuple(dict.fromkeys((me.id, *scene.campaign.gms)))[:10]
    scene.touch_up(replace(scene.campaign, gms=gms))
    shown = sum(not droid.hidden for droid in world.all(Droid))
    return public(
        f"{world.campaign.name} is imported, with {me} as GM",
        f"It has {counted(shown, 'droid')}, its history and its house rules. "
        "Timers go on from where they were.",
        "Posts go to this channel, and no GM channel is set. See /gm schedule and /gm settings.",
        tone=Tone.GOOD,
    )


def _go_live(scene: Scene, world: World) -> None:
    """In the command's one transaction, so that the old campaign goes only if the new one comes."""
    connection, campaign = scene.connection, world.campaign
    scene.discarded = old = scene.campaign.id if scene.working else None
    scene.open(world)
    scene.entries, scene.changes, scene.written, scene.redraw_board = [], [], set(), True

    async def switch() -> None:
        if old:
            await retention.discard(connection, old)
        await staging.go_live(connection, campaign.id)
        await records.set_channels(connection, campaign.id, campaign.channels)
        await records.set_wake(connection, campaign.id, scene.world.wake_at())

    scene.also.append(switch)


async def _check_room(scene: Scene) -> None:
    """An import takes the place of a campaign only if that has never been played."""
    if scene.working is None:
        await check_may_found(scene)
        return
    check_access(scene, Access.GM)
    if (
        any(not isinstance(it, Campaign | Character) for it in scene.world.records.values())
        or scene.world.last_number > 10
    ):
        raise Refusal(
            f"{scene.campaign.name} is being played here. Import in a channel with no campaign."
        )
