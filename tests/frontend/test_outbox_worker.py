"""The outbox while Discord fails for a time."""

import asyncio

import pytest

from bot.simulator.standin import Fault
from tests.frontend.mail import SEND, news, queue, waiting, warnings
from tests.playing import OPENING

PASSING = {
    "a 503": {},
    "a 503 after storing": {"after": True},
    "a dropped connection": {"drop": True},
    "a dropped connection after storing": {"drop": True, "after": True},
    "a long rate limit": {"status": 429, "retry_after": 60},
    "a channel's write limit": {"status": 400, "code": 20028},
}


@pytest.mark.parametrize("how", PASSING.values(), ids=PASSING)
async def test_posts_arrive_once_and_in_order_after_an_hour_of(play, how):
    play.standin.inject(Fault(*SEND, times=None, **how))
    await queue(play, "News 1", "News 2")
    await play("wait 1h")
    play.standin.clear_faults()
    await queue(play, "News 3")
    await play("wait 20m")
    assert news(play.standin.channel()) == ["News 1", "News 2", "News 3"]
    assert (await waiting(play), warnings(play)) == (0, [])


async def test_a_short_rate_limit_is_waited_out(play):
    limit = play.standin.inject(Fault(*SEND, status=429, times=2))
    await queue(play, "News")
    assert (limit.hits, news(play.standin.channel())) == (2, ["News"])


async def test_nothing_is_sent_before_a_long_rate_limit_ends(play):
    play.standin.inject(Fault(*SEND, status=429, retry_after=120))
    await queue(play, "News 1")
    await queue(play, "News 2")
    await play("wait 119s")
    assert news(play.standin.channel()) == []
    await play("wait 2s")
    assert news(play.standin.channel()) == ["News 1", "News 2"]


async def test_retries_slow_down_to_four_an_hour(play):
    outage = play.standin.inject(Fault(*SEND, times=None))
    await queue(play, "News")
    await play("wait 1h")
    before = outage.hits
    await play("wait 1h")
    assert outage.hits - before == 4


async def test_the_nonce_stops_a_duplicate_across_a_restart(play):
    play.standin.inject(Fault(*SEND, after=True))
    await queue(play, "News")
    await play("down 1m")
    assert (news(play.standin.channel()), await waiting(play)) == (["News"], 0)


async def test_a_stored_post_is_known_again_though_discord_trimmed_it(play):
    play.standin.inject(Fault(*SEND, after=True))
    await queue(play, "News ")
    await play("down 1h")  # its nonce has lapsed
    assert (news(play.standin.channel()), await waiting(play)) == (["News"], 0)


async def test_a_post_that_was_stored_and_then_deleted_stays_deleted(play):
    general = play.standin.channel()
    play.standin.inject(Fault(*SEND, after=True))
    await queue(play, "News")
    play.standin.messages.delete(list(general.messages.values())[-1])
    await play("wait 1m")
    assert (news(general), await waiting(play)) == ([], 0)


async def test_a_post_that_automod_bars_holds_up_no_other_and_the_gm_hears(play):
    play.standin.inject(Fault(*SEND, status=400, code=200000))
    await queue(play, "News 1", "News 2")
    assert news(play.standin.channel()) == ["News 2"]
    assert "A post was lost" in await play("as gm\n/me")


async def test_a_post_that_cant_be_read_is_reported_once_and_holds_up_no_other(play):
    play.standin.inject(Fault(*SEND))
    await queue(play, "News 1", "News 2")
    async with play.database.writing() as connection:
        await connection.execute("UPDATE outbox SET card = '{}' WHERE instr(card, 'News 1')")
    [fault] = (await play.line("wait 1h")).faults
    assert "while posting" in fault
    assert news(play.standin.channel()) == ["News 2"]


async def test_the_game_goes_the_same_way_with_no_post_delivered(play):
    play.standin.inject(Fault("*", "/channels/*", times=None))
    await play("as gm\n/hit droid:Box amount:8 kind:ion\nwait 21h")
    assert (await play.droid()).ic == 1  # 4 - 8, and a point every 4 hours
    play.standin.clear_faults()
    assert (await play("wait 1h")).cards.count("Box can be switched on") == 1


async def test_a_server_that_hangs_delays_no_other(play):
    await play(f"server other\n{OPENING}")
    slow, other = play.standin.channel(), play.standin.channel(server="other")
    first, second = (world.campaign.id for world in await play.worlds())
    # The library sleeps through a short rate limit, inside the request.
    play.standin.inject(Fault(*SEND, status=429, retry_after=25, channel=slow))
    await queue(play, "News", wait=False)
    await queue(play, "News", campaign=1, wait=False)
    lanes = play.host.bot.outbox_worker.lanes
    await asyncio.wait([lanes[second]])
    assert (news(slow), news(other)) == ([], ["News"])
    assert first in lanes


async def test_a_post_that_fell_due_before_the_bot_connected_is_sent_afterwards(play):
    await play("as gm\n/gm schedule every:daily")
    assert (await play("down 22h")).count("Status of Kessel") == 1


async def test_a_stall_past_a_deadline_still_brings_the_check_once(play):
    play.table.clock.advance(50 * 3600)
    await asyncio.gather(*(play.host.bot.scheduler.run_now("timers") for _ in range(2)))
    await play("/status\nwait 1h")
    assert (await play.droid()).checks.passed == 1
