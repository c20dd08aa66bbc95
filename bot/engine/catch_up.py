"""Running what has fallen due, in order and at its own time, however late it is now."""

import logging
from collections.abc import Iterator
from heapq import heapify, heappop, heappush

from bot.engine.entry_types import CLOCK_JUMP, ROUTINE, TIMED_DEED, TIMER
from bot.engine.news import gather_news, post_news
from bot.engine.notices import notify_gm
from bot.engine.post_state import amend_post_state
from bot.engine.scene import Scene
from bot.engine.slices import in_slices
from bot.engine.timers import Event, Timer
from bot.engine.world import World
from bot.model.cards import Audience
from bot.model.records import Asked, Room
from bot.model.text import command
from bot.rules.clock import Clock, show_duration
from bot.rules.droid import Droid
from bot.rules.record import Record
from bot.rules.values import replace

log = logging.getLogger(__name__)

BATCH = 300  # timers in one transaction
CLOCK_SLACK = 60  # seconds that a clock may be out unremarked


def is_behind(world: World, real_now: int) -> bool:
    wake_at, latest = world.wake_at(), max(world.last_at, world.campaign.post_state.scheduled_to)
    return latest > real_now + CLOCK_SLACK or (wake_at is not None and wake_at <= real_now)


async def advance(scene: Scene) -> None:
    """One transaction's worth of catching up."""
    future = scene.real_now + CLOCK_SLACK
    if scene.campaign.post_state.scheduled_to > future:
        amend_post_state(scene, scheduled_to=scene.real_now)
    elif scene.ledger.last_at > future:
        _recover_from_clock_jump(scene)
    else:
        gather_news(scene, await run_timers(scene))
        if not any_due(scene):
            _run_real_time_timers(scene)
            await post_news(scene)


def any_due(scene: Scene) -> bool:
    return min(scene.deadlines.values(), default=scene.now + 1) <= scene.now


async def run_timers(scene: Scene) -> list[Event]:
    """Fire one batch, and return its news."""
    return [event async for event in in_slices(_fire_batch(scene)) if event and event.news]


def hold_before(scene: Scene, record: Record) -> str:
    """Stop a record just short of its deadline, if that has come. Returns what to tell the GM."""
    due = scene.registry.timers.first_due(record)
    if due is None or due.at > scene.now:
        return put_off(scene, record)
    if isinstance(record, Droid):
        scene.put(replace(record, clock=Clock(paused_at=record.clock.read(due.at) - 1)))
        release = command("time release")
        return f"{record.name} is on hold just before it. Change its cause, then {release}."
    return _cancel(scene, due.timer, record)


def put_off(scene: Scene, record: Record) -> str:
    """Keep a deadline in real time from firing, if it has passed."""
    due = scene.registry.timers.first_due(record, real_time=True)
    return _cancel(scene, due.timer, record) if due and due.at <= scene.real_now else ""


def _cancel(scene: Scene, timer: Timer, record: Record) -> str:
    if timer.cancel:
        return timer.cancel(scene, record)
    scene.put(timer.cleared(record))
    return ""


def _run_real_time_timers(scene: Scene) -> None:
    """They run as of now, since whoever they wait on hasn't heard of them before."""
    for record_id in sorted(scene.real_deadlines, key=scene.real_deadlines.__getitem__):
        if scene.real_deadlines.get(record_id, scene.real_now + 1) <= scene.real_now:
            _fire(scene, record_id, scene.real_now, real_time=True)


def _fire_batch(scene: Scene) -> Iterator[Event | None]:
    now, deadlines = scene.now, scene.deadlines
    queue = [(due, record_id) for record_id, due in deadlines.items() if due <= now]
    heapify(queue)
    fired = 0
    while queue and fired < BATCH:
        due, record_id = heappop(queue)
        if deadlines.get(record_id) == due:
            fired += 1
            event, touched = _fire(scene.at(due), record_id, scene.real_now - (now - due))
            for each in touched:
                if (again := deadlines.get(each)) is not None and again <= now:
                    heappush(queue, (again, each))
            yield event


def _fire(
    scene: Scene, record_id: str, at: int, *, real_time: bool = False
) -> tuple[Event | None, list[str]]:
    """What happened, and the records that it involved."""
    record, ledger = scene.get(Record, record_id), scene.ledger
    due = record and scene.registry.timers.first_due(record, real_time=real_time)
    assert record
    assert due
    ledger.move_to(record.room if isinstance(record, Asked) else None)
    event, touched = _guarded(scene, due.timer, record), list(ledger.involved)
    if event is None:
        ledger.clear()
    else:
        audience = Audience.GM if event.secret else Audience.PUBLIC
        scene.registry.hooks.redraw(scene)
        if event.room is not None:
            ledger.move_to(Room(id=event.room, restricted=True))
        kind = TIMED_DEED if event.minor else TIMER if event.news else ROUTINE
        ledger.close_entry(kind, event.text, audience, max(at, ledger.last_at))
    ledger.move_to(None)
    return event, touched


def _guarded(scene: Scene, timer: Timer, record: Record) -> Event | None:
    """A timer that fails, or would fire for ever, does nothing but stop its own record."""
    try:
        event = timer.fire(scene, scene.involve(record))
        # As with a command, what follows from it doesn't make it secret.
        event = event and replace(event, secret=event.secret or scene.ledger.concealed)
        consequences = scene.registry.hooks.apply_consequences(scene) if event else []
        _check_moved_on(timer, record, scene.get(Record, record.id))
    except Exception:
        log.exception("Campaign %s: a timer of %s failed", scene.campaign.id, record.id)
        scene.ledger.roll_back()
        told = hold_before(scene, record) or "It is dropped."
        text = f"⚠️ A timer failed, and the host's log has the error. {told}"
        if timer.real_time:  # it has no news to be part of
            notify_gm(scene, text)
        return Event(text, secret=True)
    if event and consequences:
        news = event.news or not timer.real_time  # one in real time has posted all that matters
        return replace(event, text=" ".join((event.text, *consequences)), news=news)
    return event


def _check_moved_on(timer: Timer, before: Record, after: Record | None) -> None:
    was, now = timer.due(before), timer.due(after) if after else None
    if was is not None and now is not None and now <= was:
        raise RuntimeError("A timer didn't move its deadline on")


def _recover_from_clock_jump(scene: Scene) -> None:
    """It was last played under a clock that ran ahead. Its own clock mustn't go backwards."""
    jump = scene.ledger.last_at - scene.real_now
    amend_post_state(scene, timers_ran_at=scene.real_now)
    campaign = scene.campaign
    clock = campaign.clock if campaign.clock.paused else campaign.clock.skip(jump)
    scene.put(replace(campaign, clock=clock))
    text = f"The last entry is dated {show_duration(jump)} ahead. The campaign's clock carries on."
    log.warning("Campaign %s: %s", campaign.id, text)
    scene.ledger.close_entry(CLOCK_JUMP, text, Audience.GM)
