"""The scheduled post: what has changed since the last one, and whom the game is waiting for."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.context import Context
from bot.engine.post_state import amend_post_state
from bot.engine.viewpoint import Viewpoint
from bot.game.fights.card import waited_for
from bot.game.lookup.entries import find_entries
from bot.game.secrecy import public_view
from bot.game.views import status
from bot.game.views.changes import awaited_line, brief, changes_since
from bot.game.views.navigation import status_button
from bot.game.views.sheet import section
from bot.model.calls import fingerprint
from bot.model.cards import Card, Tone, public
from bot.model.character import Character
from bot.model.fights import Fight
from bot.model.records import NOWHERE, Request
from bot.model.text import command, digest, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.droids.damage import damage_level
from bot.rules.names import candidates
from bot.rules.wording import counted, first_few
from db import ledger
from db.ledger import Reader, Search

MOST_POSTED = 8
MOST_FIGHTS = 5
MOST_SHOTS = 500


async def status_post(ctx: Context, news: Sequence[str], *, always: bool = False) -> Card | None:
    """Return the status post, or None if nothing is new and `always` is false.

    `news` holds events not yet posted. The next post will start from where this one ends.
    """
    with ctx.looking_from(Viewpoint()):
        return await _status_post(ctx, news, always=always)


async def _status_post(ctx: Context, news: Sequence[str], *, always: bool) -> Card | None:
    state = ctx.campaign.post_state
    everyone = Search(reader=Reader("", open_rooms=(), shut_rooms=()))
    search = changes_since(ctx, everyone, state.told_to)
    found = await find_entries(ctx, search, MOST_POSTED + len(news) + 1)
    found = [entry for entry in found if entry.number not in state.news_entries]
    lines = [brief(entry) for entry in reversed(found[:MOST_POSTED])]
    if len(found) > MOST_POSTED:
        lines.append(f"…and more in {command('log')}")
    lines += await _harm_lines(ctx, search)
    lines += section("Just now", news, bullet="")
    requests = [request for request in ctx.all(Request) if request.is_public]
    open_fights = [fight for fight in ctx.all(Fight) if fight.channel_id != NOWHERE]
    awaited = awaited_line(ctx, requests)
    fights = [_fight_line(ctx, fight) for fight in open_fights]
    wounded = status.wounded_line(ctx)
    waiting = _digest_of_waits(ctx, requests, open_fights)
    amend_post_state(ctx, told_to=ctx.ledger.last_number, posted=waiting)
    if not (always or lines or ((awaited or fights or wounded) and waiting != state.posted)):
        return None
    if not (lines or fights or wounded):
        lines = ["No droid has changed since the last post."]
    return public(
        f"Status of {ctx.campaign.name}",
        *lines,
        wounded,
        *section("Waiting for", [*first_few(fights, MOST_FIGHTS), awaited], bullet=""),
        small(*_tally(ctx)),
        buttons=[status_button(ctx)],
    )


async def _harm_lines(ctx: Context, since: Search) -> list[str]:
    """List the characters killed and droids hit in `since`, as shots get no line of their own."""
    droids = [
        droid for droid in ctx.all(Droid) if droid.hull < droid.max_hull and not droid.concealed
    ]
    dead = [character for character in ctx.all(Character) if character.is_finished]
    minor = ctx.registry.entry_names(lambda kind: kind.minor)
    shots = replace(since, actions=minor, not_actions=())
    hit = await _changed(ctx, shots, droids, "hull")
    died = await _changed(ctx, replace(shots, actions=None), dead, "health")
    lines = [
        *(f"💀 {character} has died" for character in dead if character.id in died),
        *(f"{droid.name} was hit: {status.hull(droid)}" for droid in droids if droid.id in hit),
    ]
    return first_few(lines, MOST_POSTED)


def _fight_line(ctx: Context, fight: Fight) -> str:
    players = candidates((str(player or "GM") for player in waited_for(ctx, fight)), "and")
    return f"⚔️ {fight.name}, round {fight.round}: {players}"


def _digest_of_waits(ctx: Context, requests: list[Request], fights: list[Fight]) -> str:
    """Return a digest that changes when a request, a turn in a fight or a wound does."""
    parts = [request.id for request in requests]
    for fight in fights:
        players = [player.id if player else None for player in waited_for(ctx, fight)]
        parts.append(fingerprint([fight.id, fight.round, players]))
    for character in status.wounded_characters(ctx):
        health = character.health
        wound = [character.player, health.wound, health.unconscious, health.stable]
        parts.append(fingerprint(wound))
    return digest(parts)


def _tally(ctx: Context) -> list[str]:
    by_tone: dict[Tone, list[Droid]] = defaultdict(list)
    for droid in map(public_view, ctx.all(Droid)):
        if droid and not droid.retired:
            tone = status.tone_of(ctx, droid)
            by_tone[Tone.BAD if tone is Tone.WAITING else tone].append(droid)
    damaged = [droid.name for droid in by_tone[Tone.GOOD] if damage_level(ctx.book, droid)]
    fine = len(by_tone[Tone.GOOD]) - len(damaged)
    off = len(by_tone[Tone.PLAIN])
    return [
        status.trouble_line(ctx, by_tone[Tone.BAD]),
        f"Damaged: {candidates(damaged, 'and')}" if damaged else "",
        f"{counted(fine, 'droid is', 'droids are')} fine" if fine else "",
        f"{off:,} off" if off else "",
        "The clock is paused" if ctx.campaign.clock.paused else "",
    ]


async def _changed(ctx: Context, search: Search, actors: Sequence[Actor], field: str) -> set[str]:
    """Return the ids of the actors whose field was changed by an entry that the search finds."""
    ids = [actor.id for actor in actors]
    found = await find_entries(ctx, replace(search, changing=ids), MOST_SHOTS) if ids else []
    if not found:
        return set()
    numbers = [entry.number for entry in found]
    changes = await ctx.storage.read(ledger.changes_to, ctx.campaign.id, numbers, ids)
    return {change.record_id for change in changes if field in json.loads(change.after or "{}")}
