"""Passed checks have no entries, and an undo must still come out exact."""

from dataclasses import replace

import pytest

from bot.game.lookup import entries

SKIP = "as gm\n/time skip by:{}\ntap skip"
UNDO = "as gm\nundo skip\ntap undo"


async def test_a_sound_droid_passes_a_year_of_checks_with_no_entry(play):
    await play("as gm\n/gm settings wear:0")
    before = len(await play.entries())
    await play("down 365d")
    assert len(await play.entries()) == before
    assert (await play.droid()).checks.passed == 182
    assert "182 timed checks, the last 1 day ago" in await play.details()


@pytest.mark.parametrize(
    "past", ["wait 5d", "wait 30h\n/droid off", "wait 3d\n/droid off\nwait 9h\n/droid on\nwait 1h"]
)
async def test_undoing_a_years_skip_gives_back_the_checks_as_they_were(play, past):
    await play(past)
    before = (await play.droid()).checks
    await play(SKIP.format("365d"))
    assert (await play.droid()).checks.passed > before.passed
    await play(UNDO)
    assert (await play.droid()).checks == before


async def test_checks_passed_in_real_time_since_a_skip_stand_though_it_is_hit_later(play):
    await play(SKIP.format("30d") + "\nwait 5d\n/hit droid:Box amount:36\n" + UNDO)
    droid = await play.droid()
    assert (droid.checks.passed, droid.sheet.lost) == (2, {})


async def test_undoing_a_skip_passes_no_check_that_is_due_to_fail(play):
    await play("as gm\n/hit droid:Box amount:36\n" + SKIP.format("1d") + "\nwait 50h\n" + UNDO)
    droid = await play.droid()
    assert (droid.checks.passed, sum(droid.sheet.lost.values())) == (0, 1)


async def test_a_player_cannot_undo_alone_once_time_has_been_skipped(play):
    await play("/droid task text:dig\nas gm\n/time skip by:1h\ntap skip")
    await play("as pilot\n/undo\ntap undo")
    assert (len(await play.requests()), await play.undone()) == (1, [])


async def test_a_long_history_reads_the_same_in_short_ranges(play, monkeypatch):
    await play("\n".join(f"/droid task text:job {number}" for number in range(12)))
    script = ("/log", "tap next", "/log search:job", "as gm\nundo add_droid", "as pilot")
    whole = [await play(line) for line in script]
    monkeypatch.setattr(entries, "ENTRIES_PER_QUERY", 3)
    assert [await play(line) for line in script] == whole


@pytest.mark.parametrize(("first", "on"), [("/droid off", True), ("/droid off\n/droid on", False)])
async def test_undoing_a_switch_between_two_undone_skips_leaves_a_window_to_match(play, first, on):
    await play(f"{first}\n{SKIP.format('11d')}\n{UNDO}\n{SKIP.format('5d')}")
    await play(f"undo switch_{'off' if on else 'on'}_droid\ntap undo\n{UNDO}\nwait 5d")
    droid = await play.droid()
    assert (droid.on, droid.window is not None, droid.checks.passed) == (on, on, 2 * on)


@pytest.mark.parametrize("rule", ["window hours value:100", "active hours value:48"])
@pytest.mark.parametrize("rule_first", [True, False])
async def test_a_house_rule_does_not_rewrite_the_checks_before_an_undone_skip(
    play, rule, rule_first
):
    await play("wait 21d")
    before = (await play.droid()).checks
    steps = [f"as gm\n/gm table set table:figures row:{rule}", SKIP.format("30d")]
    await play("\n".join((*(steps if rule_first else reversed(steps)), UNDO)))
    assert replace((await play.droid()).checks, run=None) == replace(before, run=None)


async def test_no_window_is_left_in_the_future_if_the_rules_changed_after_the_skip(play):
    await play(SKIP.format("30d") + "\n/gm table set table:figures row:window hours value:100")
    await play(f"wait 3d\n{UNDO}\nwait 1h\n/droid off droid:Box")
    assert (await play.droid()).window.active == 25 * 3600  # of the window that opened on day 2


async def test_a_cleared_droid_comes_back_without_the_checks_of_an_undone_skip(play):
    await play("as gm\n/npc add model:k4 name:Guard timers:true")
    before = (await play.droid("Guard")).checks
    await play(SKIP.format("30d") + "\n/npc clear\ntap clear\n" + UNDO)
    assert (await play.droid("Guard")).checks == before


async def test_switching_off_cannot_be_undone_alone_once_its_window_has_closed(play):
    await play("/droid off\nwait 3d\n/undo\ntap undo")
    assert (len(await play.requests()), await play.undone()) == (1, [])


@pytest.mark.parametrize("delay", ["wait 10m", "wait 5m\ndown 9d\nwait 5m"])
async def test_a_player_has_ten_minutes_of_play_to_undo_a_slip(play, delay):
    await play(f"/droid task text:dig\n{delay}\n/undo\ntap undo")
    assert (await play.droid()).task == ""


async def test_undoing_a_skip_takes_back_the_checks_from_before_a_change_of_rules(play):
    await play("as gm\n/gm settings wear:0\n/time skip by:20d\ntap skip")
    await play("/gm table set table:figures row:window hours value:100\nwait 5d")
    await play("undo skip\ntap undo")
    assert (await play.droid()).checks.passed == 2


@pytest.mark.parametrize(("hold", "pips"), [("", 1), ("/time hold droid:Box", 0)])
async def test_a_redo_does_not_check_again_the_days_that_a_sound_droid_passed(play, hold, pips):
    await play(f"as gm\n/time skip by:3d\ntap skip\n/undo\ntap undo\nwait 20d\n{hold}")
    await play("/hit droid:Box amount:30\nundo undo\ntap undo")
    await play.line("/time release droid:Box")
    assert sum((await play.droid()).sheet.lost.values()) == pips


async def test_undoing_an_old_switch_off_does_not_blame_the_past_for_new_damage(play):
    await play("/droid off\nwait 20d\nas gm\n/hit droid:Box amount:30")
    await play("undo switch_off_droid\ntap undo")
    box = await play.droid()
    assert (box.on, box.sheet.lost) == (True, {})
