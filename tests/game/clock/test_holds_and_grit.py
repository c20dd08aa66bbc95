"""Stopping and starting clocks, and what the timers leave alone."""

import pytest

from bot.rules.sheet import Attribute

HOLD = "/time hold droid:Box"
RELEASE = "/time release droid:Box"


@pytest.mark.parametrize(
    "script", ["/time pause\n/time pause", "/time resume", f"{HOLD}\n{HOLD}", RELEASE]
)
async def test_a_clock_is_neither_stopped_nor_started_twice(play, script):
    await play.refused(f"as gm\n{script}")


@pytest.mark.parametrize(
    ("script", "held"), [(HOLD, True), (f"{RELEASE}\n{HOLD}", True), ("", False)]
)
async def test_a_hold_given_in_a_fight_outlasts_it(bay, script, held):
    await bay(f"as gm\n{script}\n/fight end")
    assert (await bay.droid()).clock.paused == held


async def test_a_droid_that_is_released_in_a_fight_recharges_there(bay):
    await bay(f"as gm\n/hit droid:Box amount:2 kind:ion\n{RELEASE}\nwait 4h")
    assert (await bay.droid()).ic == 3


async def test_naming_the_climate_again_does_not_restart_the_grit(play):
    await play("as gm\n/gm climate harsh:true")
    due = (await play.droid()).grit_at
    await play("wait 1h\n/gm climate harsh:true")
    assert (await play.droid()).grit_at == due


async def test_one_droids_climate_reaches_no_other_old_or_new(play):
    await play("as gm\n/droid add model:r5 name:Old owner:hunter\n/gm climate harsh:true droid:Box")
    await play("/droid add model:r5 name:New owner:hunter")
    droids = [await play.droid(name) for name in ("Box", "Old", "New")]
    assert [droid.grit_at is not None for droid in droids] == [True, False, False]


@pytest.mark.parametrize(("first", "grit"), [("", 3), ("/hit droid:Box amount:99", 0)])
async def test_grit_stops_at_no_dexterity_and_spares_a_wreck(play, book, first, grit):
    await play(f"as gm\n/gm set target:Box field:dexterity value:1D\n{first}")
    await play(f"/gm climate harsh:true\nwait {5 * book.number('figures', 'grit hours')}h")
    sheet = (await play.droid()).sheet
    assert (sheet.grit, sheet.attribute(Attribute.DEXTERITY)) == (grit, 3 - grit)


async def test_nobody_is_called_to_switch_on_a_recharged_droid_that_is_too_damaged(play):
    await play("as gm\n/hit droid:Box amount:4 kind:ion\n/hit droid:Box amount:37")
    assert ((await play("wait 4h")).pings, (await play.droid()).ic) == ([], 1)


@pytest.mark.parametrize(
    ("change", "left"),
    [("as pilot\n/droid lend to:hunter\nas gm", 4000), ("/gm seize droid:Box", 5000)],
)
async def test_a_lease_falls_on_the_owner_while_the_droid_is_not_seized(play, change, left):
    await play(f"as gm\n/gm set target:Box field:lease value:1000\n{change}")
    await play("/time skip by:365d\ntap skip")
    assert (await play.credits(), await play.credits("hunter")) == (left, 5000)
