"""Running what has fallen due, in order and at its own time, however late it is now."""

import logging
from dataclasses import replace
from heapq import heapify, heappop, heappush

from bot.engine.consent import pings
from bot.engine.scene import Scene
from bot.engine.timers import ROUTINE, TIMER, Event, Timer, next_timer
from bot.engine.world import World
from bot.game import (
    events,  # noqa: F401 (declares the timers)
    postbag,
)
from bot.game.field.upshots import follow_through
from bot.game.holding import hold_before
from bot.game.notify import notify_gm, tell_gm
from bot.game.views.board import digest, roster
from bot.model.cards import Audience, Card, secret
from bot.model.records import Character, Record, Request
from bot.rules.clock import show_duration
from bot.rules.refusal import first_few

log = logging.getLogger(__name__)

STRETCH = 300  # events in one transaction
NEWS_LINES = 12
CLOCK_SLACK = 60  # seconds that a clock may be out unremarked


def behind(world: World, real_now: int) -> bool:
    wake_at, latest = world.wake_at(), max(world.last_at, world.campaign.postbag.checked_at)
    return latest > real_now + CLOCK_SLACK or (wake_at is not None and wake_at <= real_now)


def settle(scene: Scene) -> None:
    bag, future = scene.campaign.postbag, scene.real_now + CLOCK_SLACK
    if bag.checked_at > future:
        postbag.amend(scene, checked_at=scene.real_now)
    elif scene.world.last_at > future:
        _rebase(scene)
    elif run_timers(scene):
        _post_news(scene)


def run_timers(scene: Scene) -> bool:
    """Fire one stretch of timers, gathering their news. Returns whether that was all of them."""
    world, now = scene.world, scene.now
    queue = [(due, record_id) for record_id, due in world.deadlines.items() if due <= now]
    heapify(queue)
    hidden: list[str] = []
    fired = 0
    while queue and fired < STRETCH:
        due, record_id = heappop(queue)
        if world.deadlines.get(record_id) == due:
            scene.now, fired = due, fired + 1
            for touched in _fire(scene, record_id, scene.real_now - (now - due), hidden):
                if (again := world.deadlines.get(touched)) is not None and again <= now:
                    heappush(queue, (again, touched))
    scene.now = now
    if hidden:
        _tell_gm(scene, secret("Out of the players' sight", *first_few(hidden, NEWS_LINES)))
    return all(due > now for due in world.deadlines.values())


def _fire(scene: Scene, record_id: str, at: int, hidden: list[str]) -> list[str]:
    record = scene.world.records[record_id]
    first = next_timer(record)
    assert first
    scene.room = record.room if isinstance(record, Request) else None
    event = _event(scene, first[1], record)
    text, news = event.text, event.news
    touched, concealed = list(scene.pending), scene.concealed or event.secret
    audience = Audience.GM if concealed else Audience.PUBLIC
    scene.record(TIMER if news else ROUTINE, text, audience, max(at, scene.world.last_at))
    scene.room = None
    if news and concealed:
        hidden.append(text)
    elif news:
        _gather(scene, text, pings(*(scene.get(Character, each) for each in event.ping)))
    return touched


def _event(scene: Scene, timer: Timer, record: Record) -> Event:
    """A timer that fails, or would fire for ever, does nothing but stop its own record."""
    posted = len(scene.posts)
    try:
        event = timer.fire(scene, scene.involve(record))
        upshots = follow_through(scene)
        _check_moved_on(timer, record, scene.world.records.get(record.id))
    except Exception:
        log.exception("Campaign %s: a timer of %s failed", scene.campaign.id, record.id)
        for record_id, before in scene.pending.items():
            if before:
                scene.touch_up(before)
            elif made := scene.world.records.get(record_id):
                scene.remove(made)
        scene.pending, scene.faces, scene.posts = {}, [], scene.posts[:posted]
        told = hold_before(scene, record) or "A reminder is dropped."
        return Event(f"⚠️ A timer failed, and the host's log has the error. {told}", secret=True)
    return replace(event, text=" ".join((event.text, *upshots)), news=event.news or bool(upshots))


def _check_moved_on(timer: Timer, before: Record, after: Record | None) -> None:
    was, now = timer.due(before), timer.due(after) if after else None
    if was is not None and now is not None and now <= was:
        raise RuntimeError("A timer didn't move its deadline on")


def _tell_gm(scene: Scene, card: Card) -> None:
    if scene.campaign.gm_channel:
        scene.post(card)
    else:
        notify_gm(scene, card.text)


def _gather(scene: Scene, text: str, users: tuple[int, ...]) -> None:
    bag = scene.campaign.postbag
    room = len(bag.news) < NEWS_LINES
    postbag.amend(
        scene,
        news=(*bag.news, text) if room else bag.news,
        more_news=bag.more_news + (not room),
        pings=tuple(dict.fromkeys((*bag.pings, *users))),
    )


def _post_news(scene: Scene) -> None:
    """One post for all that happened, with the scheduled status in it if that is due too."""
    campaign, slot = scene.campaign, scene.world.next_post
    bag = campaign.postbag
    title, lines = "Droid news", list(bag.news)
    if bag.more_news:
        lines.append(f"…and {bag.more_news:,} more. /log has them.")
    if slot is not None and slot <= scene.real_now:
        status = _status(scene)
        if status and digest(status) != bag.posted:
            title, lines = f"Status: {campaign.name}", [*lines, "―", *status] if lines else status
        bag = replace(bag, checked_at=scene.real_now, posted=digest(status))
    if lines:
        scene.post(Card(title=title, lines=lines, pings=bag.pings))
    if (bag := replace(bag, news=(), more_news=0, pings=())) != campaign.postbag:
        scene.touch_up(replace(campaign, postbag=bag))


def _status(scene: Scene) -> list[str]:
    try:
        return roster(scene)
    except Exception:  # it would fail again before every command
        log.exception("Campaign %s: its status couldn't be drawn", scene.campaign.id)
        tell_gm(scene, "A status post was skipped\nIt failed, and the host's log has the error.")
        return []


def _rebase(scene: Scene) -> None:
    """Its last entry is dated in the future, by a wrong clock. Its own carries on from there."""
    campaign, jump = scene.campaign, scene.world.last_at - scene.real_now
    clock = campaign.clock if campaign.clock.paused else campaign.clock.skip(jump)
    scene.put(replace(campaign, clock=clock))
    text = f"The last entry is dated {show_duration(jump)} ahead. The campaign's clock carries on."
    log.warning("Campaign %s: %s", campaign.id, text)
    scene.record("clock_jump", text, Audience.GM)
