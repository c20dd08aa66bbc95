"""Keeping a timer that is due from firing."""

from dataclasses import replace

from bot.engine.scene import Scene
from bot.engine.timers import next_timer
from bot.model.records import Record, Request, Vessel
from bot.rules.clock import Clock
from bot.rules.droid import Droid


def hold_before(scene: Scene, record: Record) -> str:
    """Stop a record just short of its deadline, if that has come. Returns what to tell the GM."""
    first = next_timer(record)
    if first is None or first[0] > scene.now:
        return ""
    if isinstance(record, Droid):
        scene.put(replace(record, clock=Clock(paused_at=record.clock.read(first[0]) - 1)))
        return f"{record.name} is on hold just before it. Change its cause, then /time release."
    if isinstance(record, Vessel):
        scene.put(replace(record, journey=None, autopilot=None))
        return f"{record.name} is back where it started. /field vessel sets a new course."
    if isinstance(record, Request):
        scene.put(replace(record, remind_at=None))
    return ""
