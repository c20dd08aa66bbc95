"""Taking back passed breakdown checks when a clock goes back. They have no entries to undo."""

import json

from pydantic import TypeAdapter

from bot.engine.scene import Scene
from bot.engine.slices import in_slices
from bot.rules.breakdown import pass_checks
from bot.rules.droid import Checks, Droid
from bot.rules.power import window_length
from bot.rules.values import replace
from db import ledger

DROIDS_AT_ONCE = 200
_CHECKS = TypeAdapter(Checks)


async def take_back_checks(scene: Scene, trial: Scene, first_undone: int) -> None:
    """Each droid's checks are worked out again, from the last entry that changed them."""
    ahead = [it async for it in in_slices(trial.all(Droid)) if _is_ahead(scene, trial, it)]
    for start in range(0, len(ahead), DROIDS_AT_ONCE):
        droids = {droid.id: droid for droid in ahead[start : start + DROIDS_AT_ONCE]}
        states = await scene.storage.read(
            ledger.last_states, scene.campaign.id, droids, "checks", first_undone
        )
        async for record_id, state in in_slices(states):
            droid, until = droids[record_id], trial.time_of(droids[record_id])
            # The open window's check hasn't been passed. It may be about to fail.
            until = min(until, droid.window.closes - 1) if droid.window else until
            known = _CHECKS.validate_python(json.loads(state).get("checks", {}))
            if (checks := pass_checks(trial.book, known, until)) != droid.checks:
                trial.put(replace(droid, checks=checks))


def _is_ahead(scene: Scene, trial: Scene, droid: Droid) -> bool:
    """Whether the droid may have had a check after the time that its clock goes back to."""
    was, time = scene.get(Droid, droid.id), trial.time_of(droid)
    if was is None or scene.time_of(was) <= time:
        return False
    return droid.window is None or droid.window.closes - window_length(trial.book) > time
