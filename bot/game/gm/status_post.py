"""The scheduled post: what has changed since the last one, and who is awaited."""

import json
from collections import defaultdict
from collections.abc import Sequence

from bot.engine.context import Context
from bot.engine.post_state import amend_post_state
from bot.engine.viewpoint import Viewpoint
from bot.game.fights.card import waited_for
from bot.game.lookup.entries import find_entries
from bot.game.secrecy import public_view
from bot.game.views import status
from bot.game.views.changes import awaited_line, change_lines, changes_since
from bot.game.views.navigation import status_button
from bot.game.views.sheet import section
from bot.model.cards import Card, Tone, public
from bot.model.character import Character
from bot.model.fights import Fight
from bot.model.records import NOWHERE, Request
from bot.model.text import digest, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.wounds import Wound
from bot.rules.droids.damage import damage_level
from bot.rules.names import candidates
from bot.rules.values import replace
from bot.rules.wording import counted, first_few
from db import ledger
from db.ledger import Reader, Search

MOST_POSTED = 8
MOST_FIGHTS = 5
MOST_SHOTS = 500


async def status_post(ctx: Context, news: Sequence[str], *, always: bool = False) -> Card | None:
    """None if there is nothing that the last one didn't say. `news` isn't posted yet."""
    with ctx.looking_from(Viewpoint()):
        return await _status_post(ctx, news, always=always)


async def _status_post(ctx: Context, news: Sequence[str], *, always: bool) -> Card | None:
    state = ctx.campaign.post_state
    everyone = Search(reader=Reader("", open_rooms=(), shut_rooms=()))
    search = changes_since(ctx, everyone, state.told_to)
    found = await find_entries(ctx, search, MOST_POSTED + len(news) + 1)
    lines = change_lines([it for it in found if it.text not in news], MOST_POSTED)
    lines += await _harm_lines(ctx, search)
    lines += section("Just now", news, bullet="")
    awaited = awaited_line(ctx, (it for it in ctx.all(Request) if it.is_public))
    fights, wounded = _fight_lines(ctx), status.wounded_line(ctx)
    requests = (it.id for it in ctx.all(Request) if it.is_public)
    waiting = digest([*requests, *fights, *filter(None, [wounded])])
    amend_post_state(ctx, told_to=ctx.ledger.last_number, posted=waiting)
    if not (always or lines or ((awaited or fights or wounded) and waiting != state.posted)):
        return None
    return public(
        f"Status of {ctx.campaign.name}",
        *(lines or ["No droid has changed since the last post."] * (not (fights or wounded))),
        wounded,
        *section("Waiting for", [*first_few(fights, MOST_FIGHTS), awaited], bullet=""),
        small(*_tally(ctx)),
        buttons=[status_button(ctx)],
    )


async def _harm_lines(ctx: Context, since: Search) -> list[str]:
    """A shot is too small for a line of its own, but not a droid's damage or a death."""
    droids = [it for it in ctx.all(Droid) if it.hull < it.max_hull and not it.concealed]
    dead = [it for it in ctx.all(Character) if it.health.wound is Wound.KILLED]
    minor = ctx.registry.entry_names(lambda it: it.minor)
    shots = replace(since, actions=minor, not_actions=())
    hit = await _changed(ctx, shots, droids, "hull")
    died = await _changed(ctx, replace(shots, actions=None), dead, "health")
    lines = [
        *(f"💀 {it} has died" for it in dead if it.id in died),
        *(f"{it.name} was hit: {status.hull(it)}" for it in droids if it.id in hit),
    ]
    return first_few(lines, MOST_POSTED)


def _fight_lines(ctx: Context) -> list[str]:
    """Of the fights that everyone can see."""
    return [
        f"⚔️ {fight.name}, round {fight.round}: "
        + candidates((str(it or "GM") for it in waited_for(ctx, fight)), "and")
        for fight in ctx.all(Fight)
        if fight.channel_id != NOWHERE
    ]


def _tally(ctx: Context) -> list[str]:
    by_tone: dict[Tone, list[Droid]] = defaultdict(list)
    for droid in map(public_view, ctx.all(Droid)):
        if droid and not droid.retired:
            tone = status.tone_of(ctx, droid)
            by_tone[Tone.BAD if tone is Tone.WAITING else tone].append(droid)
    damaged = [it.name for it in by_tone[Tone.GOOD] if damage_level(ctx.book, it)]
    fine, off = len(by_tone[Tone.GOOD]) - len(damaged), len(by_tone[Tone.PLAIN])
    return [
        status.trouble_line(ctx, by_tone[Tone.BAD]),
        f"Damaged: {candidates(damaged, 'and')}" if damaged else "",
        f"{counted(fine, 'droid is', 'droids are')} fine" if fine else "",
        f"{off:,} off" if off else "",
        "The clock is paused" if ctx.campaign.clock.paused else "",
    ]


async def _changed(ctx: Context, search: Search, actors: Sequence[Actor], field: str) -> set[str]:
    """The ids of those whose field one of the entries changed."""
    ids = [it.id for it in actors]
    found = await find_entries(ctx, replace(search, changing=ids), MOST_SHOTS) if ids else []
    if not found:
        return set()
    numbers = [it.number for it in found]
    changes = await ctx.storage.read(ledger.changes_to, ctx.campaign.id, numbers, ids)
    return {it.record_id for it in changes if field in json.loads(it.after or "{}")}
