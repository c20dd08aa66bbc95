from dataclasses import replace
from random import Random

import pytest

from bot.engine import timers
from bot.engine.timers import Timers
from bot.game.clock.timers import recharge
from bot.game.harm.resisting import remind_of_hit
from bot.rules.actors.droid import Droid
from tests.playing import OPENING, Said, playing

DAMAGE = "as gm\n/hit droid:Box amount:30"


async def lost(play, droid="Box"):
    return sum((await play.droid(droid)).sheet.lost.values())


async def test_recharge_ticks_are_silent_and_the_droid_does_not_wake_by_itself(play):
    await play("as gm\n/hit droid:Box amount:5 kind:ion")
    assert await play("wait 7h59m") == ""
    assert (await play("wait 1m")).pings == ["pilot"]
    assert await play("wait 5d") == ""
    assert ((await play.droid()).ic, (await play.droid()).on) == (4, False)


@pytest.mark.parametrize("option", ["pings:false", "away:true"])
async def test_a_player_can_go_unpinged(play, option):
    said = await play(f"/me {option}\nas gm\n/hit droid:Box amount:4 kind:ion\nwait 4h")
    assert ("can be switched on" in said, said.pings) == (True, [])


async def test_every_fifth_activation_is_checked(play):
    await play(DAMAGE + "\n/droid off droid:Box\n/droid on droid:Box" * 3)
    assert await lost(play) == 0
    assert "⚠️ Box has broken down" in await play("as pilot\n/droid off\n/droid on")
    assert await lost(play) == 1
    assert "it is final" in await play.refused("/undo")


async def test_a_droid_left_to_break_down_three_times_powers_down(play):
    said = await play(f"{DAMAGE}\ndown 30d")
    assert (len(said.messages), said.cards.count("has broken down"), said.pings) == (
        1,
        3,
        ["pilot"],
    )
    assert ((await play.droid()).on, await lost(play)) == (False, 3)


async def test_a_command_that_touches_it_keeps_it_running(play):
    await play(f"{DAMAGE}\nwait 4d\n/roll 2D droid:Box\nwait 4d")
    assert ((await play.droid()).on, await lost(play)) == (True, 4)


async def test_a_paused_clock_stands_still_and_shows_no_date(play):
    await play("as gm\n/hit droid:Box amount:8 kind:ion\nwait 5h\n/time pause\ndown 9d")
    status = await play("/status droid:Box")
    assert "switched on 15 hours after the GM resumes the clock" in status
    assert "paused" in play.board
    await play("/time skip by:4h\ntap skip")
    assert "can be switched on in 11 hours" in await play("/time resume\n/status droid:Box")


async def test_one_droid_can_be_held(play):
    await play("as gm\n/droid add model:r5 name:Five owner:hunter")
    await play("/hit droid:Box amount:3 kind:ion\n/hit droid:Five amount:3 kind:ion")
    await play("wait 3h\n/time hold droid:Box\nwait 2d\n/time release droid:Box\nwait 1h")
    assert ((await play.droid()).ic, (await play.droid("Five")).ic) == (2, 4)


async def test_a_skip_previews_what_it_then_does(play):
    await play(DAMAGE)
    before = await play.state()
    preview = await play("/time skip by:5d")
    assert await play.state() == before
    breakdowns = [line for line in preview.splitlines() if "has broken down" in line]
    _, news = (await play("tap skip")).messages
    assert (len(breakdowns), news.text.splitlines()[2:]) == (2, breakdowns)


async def a_year(folder, passing):
    """The same hits and repairs on the same days, however the days between them pass."""
    script, outages, ways = Random(3), Random(4), Random(5)
    async with playing(folder) as play:
        await play(f"{OPENING}\nas gm\n/gm settings wear:1\n/gm climate harsh:true")
        await play("/droid add model:tts name:Tutor owner:hunter")
        for _ in range(24):
            name = script.choice(["Box", "Tutor"])
            await play(f"/gm set target:{name} field:hull value:{script.randint(5, 40)}")
            await play(f"/hit droid:{name} amount:{script.randint(1, 8)} kind:ion")
            for hours in (30, 335):
                while hours:
                    stretch = outages.randint(1, hours)
                    await play("/roll 1D\n" + ways.choice(passing).format(stretch))
                    hours -= stretch
                await play(f"/droid on droid:{name}")
        [world] = await play.worlds()
        return world.all(Droid), await play.credits("hunter")


@pytest.mark.slow
async def test_a_year_of_outages_or_skips_gives_the_same_droids_as_a_year_of_waiting(tmp_path):
    waited = await a_year(tmp_path / "waited", ["wait {}h"])
    assert sum(sum(droid.sheet.lost.values()) for droid in waited[0]) > 20
    assert await a_year(tmp_path / "down", ["wait {}h"] * 3 + ["down {}h"]) == waited
    assert await a_year(tmp_path / "skipped", ["/time skip by:{}h\ntap skip"]) == waited


async def test_status_is_posted_at_the_local_time_and_only_when_something_changed(play):
    await play("as gm\n/gm schedule every:daily at:9am zone:new york channel:bulletins")
    assert await play("wait 1h59m") == ""
    [post] = (await play("wait 1m")).messages
    assert (post.channel, post.pings) == ("bulletins", [])
    assert "Box (pilot) is running well" in post.text
    assert await play("wait 7d") == ""
    assert "lightly damaged" in await play("/hit droid:Box amount:15\nwait 1d")
    assert "lightly damaged" in await play("/gm post")


async def test_an_outage_ends_in_one_post_with_the_news_and_the_status(play):
    await play("as gm\n/gm schedule day:Friday\n/hit droid:Box amount:8 kind:ion")
    [post] = (await play("down 20d")).messages
    assert "can be switched on" in post.text
    assert "Box (pilot) has recharged" in post.text


async def test_one_board_is_pinned_and_edited_in_place_until_it_is_moved(play):
    await play("/droid task text:watch the door\ndown 1h\n/droid off")
    posts = (post for turn in play.turns for post in turn.messages)
    boards = [post for post in posts if post.text.startswith("Droid board")]
    assert (len({board.id for board in boards}), boards[-1].pinned) == (1, True)
    assert "task: watch the door" in boards[-2].text
    moved = (await play("as gm\n/gm schedule board:hangar")).turn.messages[-1]
    assert (moved.channel, moved.pinned) == ("hangar", True)
    assert boards[0].id not in play.standin.channel().messages


async def test_a_retired_droid_leaves_the_board_and_the_clock(play):
    await play("as gm\n/hit droid:Box amount:2 kind:ion\nas pilot\n/droid retire\nwait 9d")
    assert "Box" not in play.board
    await play("/droid retire droid:Box back:true")
    assert ("Box" in play.board, (await play.droid()).ic) == (True, 2)


async def test_status_posts_survive_a_clock_that_went_ahead_and_came_back(play):
    await play("/droid off droid:Box\nas gm\n/gm schedule every:daily\nwait 5d\ndown 365d")
    play.table.clock.now -= 365 * 86400
    await play("down 1m\n/hit droid:Box amount:1")
    assert "Status of Kessel" in await play("wait 24h")


def fails(ctx, record):
    ctx.put(replace(ctx.campaign, name="Half done"))
    raise KeyError("Box is a spy")


def stands_still(ctx, record):
    return timers.Event("Nothing moves")


@pytest.mark.parametrize("fault", [fails, stands_still])
async def test_a_faulty_timer_holds_its_one_droid_and_the_campaign_plays_on(
    play, monkeypatch, fault
):
    await play("as gm\n/droid add model:r5 name:Five\n/hit droid:Five amount:36")
    await play("/hit droid:Box amount:2 kind:ion")
    with monkeypatch.context() as patch:
        registry = play.host.bot.runner.registry
        faulty = (
            replace(timer, fire=fault) if timer is recharge else timer for timer in registry.timers
        )
        patch.setattr(registry, "timers", Timers(faulty))
        turn = await play.line("wait 49h")
    assert (len(turn.faults), await lost(play, "Five"), "Five" in Said(turn)) == (1, 1, True)
    assert "timer failed" not in Said(turn) + await play("as pilot\n/log")
    assert "Box's clock is on hold" in await play("as gm\n/me")
    assert ((await play.droid()).ic, (await play.worlds())[0].campaign.name) == (2, "Kessel")
    await play("/time release droid:Box\nwait 5h")
    assert (await play.droid()).ic == 4


async def test_a_status_post_that_fails_is_skipped_and_the_campaign_plays_on(play, monkeypatch):
    await play("as gm\n/gm schedule every:daily")
    registry = play.host.bot.runner.registry
    monkeypatch.setattr(registry, "hooks", replace(registry.hooks, status_post=lambda *_: 1 / 0))
    assert len((await play.line("wait 1d")).faults) == 1
    assert "I skipped a status post" in await play("/roll 2D")


async def test_two_jobs_that_leave_the_bench_together_both_go_in(play):
    await play("as gm\n/gm settings bench_time:true\nas pilot")
    await play("/buy item:sensors\ndice 5 5\ntap install\n" * 2 + "wait 1d")
    assert await play.code("sensors") == "4D"


async def test_a_public_result_that_changes_nothing_is_in_the_history(play):
    await play("as gm\n/hit droid:Box amount:8 kind:ion\n/hit droid:Box amount:3 kind:ion")
    await play("/status droid:Box\ntap more\nchoose Share\n/gm post")
    assert [entry.action for entry in (await play.entries())[-3:]] == ["add_droid", "hit", "hit"]


async def test_a_player_character_stays_on_and_its_checks_rest_until_its_next_command(play):
    await play("as hunter\n/workshop build name:Unit mode:stock model:r5")
    await play("tap submit\nas gm\ntap approve")
    said = await play("as gm\n/hit droid:Unit amount:30\ndown 30d")
    assert said.cards.count("has broken down") == 3
    await play("wait 30d")
    unit = await play.droid("Unit")
    assert (unit.on, sum(unit.sheet.lost.values()), unit.checks.passed) == (True, 3, 0)
    await play("as hunter\n/roll 2D\nwait 48h")
    assert await lost(play, "Unit") == 4


async def test_the_gm_hears_of_a_faulty_timer_that_waits_on_people_too(crew, monkeypatch):
    await crew("as gm\ndice 4 4 4 4 4 2 2 2\n/hit droid:Rhea amount:5D")
    registry = crew.host.bot.runner.registry
    faulty = (
        replace(timer, fire=fails) if timer is remind_of_hit else timer for timer in registry.timers
    )
    monkeypatch.setattr(registry, "timers", Timers(faulty))
    assert len((await crew.line("wait 25h")).faults) == 1
    assert "A timer failed" in await crew("/me")


async def test_a_damaged_droid_that_is_on_for_under_half_a_window_is_not_checked(play):
    await play(f"{DAMAGE}\nwait 1h\n/droid off droid:Box\nwait 5d")
    assert await lost(play) == 0


async def test_grit_gathers_only_while_the_climate_is_harsh(play, book):
    period = f"wait {book.number('figures', 'grit hours')}h"
    await play(f"as gm\n/gm climate harsh:true\n{period}\n{period}")
    assert (await play.droid()).sheet.grit == 2
    await play(f"/gm climate harsh:false\n{period}")
    assert (await play.droid()).sheet.grit == 2
