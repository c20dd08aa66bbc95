from types import SimpleNamespace

import aiohttp
import discord
import pytest

from bot.simulator.standin import Fault
from tests.simulator.toy import ToyBot, error_code

SENDS = "POST", "/channels/*/messages"


def statuses(standin):
    return [each.status for each in standin.requests if each.path.endswith("/messages")]


def contents(standin):
    return [message.content for message in standin.messages.all()]


async def test_a_wrong_token_is_refused(standin):
    async with ToyBot() as stranger:
        with pytest.raises(discord.LoginFailure):
            await stranger.login("wrong")
    assert standin.requests[-1].status == 401


async def test_an_unknown_route_is_a_mistake(standin, general):
    with pytest.raises(discord.NotFound):
        await general.create_invite()
    [mistake] = standin.mistakes
    assert f"POST /channels/{general.id}/invites" in mistake


async def test_a_fault_strikes_as_often_as_asked_and_is_no_mistake(standin, general):
    standin.inject(Fault(*SENDS, status=400, code=200000, times=2))
    assert await error_code(general.send("a")) == 200000
    assert await error_code(general.send("b")) == 200000
    await general.send("c")
    assert (contents(standin), standin.mistakes) == (["c"], [])


async def test_a_lasting_fault_keeps_to_its_channel_until_cleared(standin, toy_bot, general):
    standin.inject(
        Fault("POST", "*", status=403, code=50013, channel=standin.channel(), times=None)
    )
    await toy_bot.get_partial_messageable(standin.channel("bay").id).send("elsewhere")
    for _ in range(3):
        assert await error_code(general.send("refused")) == 50013
    standin.clear_faults()
    await general.send("again")
    assert contents(standin) == ["elsewhere", "again"]


async def test_a_fault_follows_a_webhook_to_its_channel(standin, general):
    hook = await general.create_webhook(name="Droids")
    standin.inject(Fault("POST", "/webhooks/*", 400, 200000, channel=standin.channel()))
    assert await error_code(hook.send("Beep")) == 200000


@pytest.mark.parametrize(("after", "stored"), [(False, []), (True, ["a"])])
@pytest.mark.parametrize(
    ("drop", "error"), [(False, discord.DiscordServerError), (True, aiohttp.ClientError)]
)
async def test_a_send_can_fail_before_or_after_it_is_stored(
    standin, general, after, stored, drop, error
):
    standin.inject(Fault(*SENDS, after=after, drop=drop))
    with pytest.raises(error):
        await general.send("a")
    assert contents(standin) == stored
    assert statuses(standin) == [0 if drop else 503]


async def test_the_library_waits_out_a_429(standin, general):
    standin.inject(Fault(*SENDS, status=429))
    await general.send("a")
    assert statuses(standin) == [429, 200]


async def test_a_retry_of_a_callback_that_went_through_is_excused(toy):
    toy.standin.inject(Fault("POST", "/interactions/*", status=429, after=True))
    turn = await toy.play("/echo text:a")
    assert toy.standin.requests[-1].code == 40060
    assert len(turn.messages) == 1
    assert not any(fault.startswith("Discord rejects") for fault in turn.faults)


async def test_the_global_rate_limit_spares_interactions(standin, toy_bot, general, monkeypatch):
    monkeypatch.setattr("bot.simulator.standin.api.time", SimpleNamespace(monotonic=lambda: 0))
    standin.api.requests_per_second = 1
    toy_bot.http.max_ratelimit_timeout = 0.001
    await general.send("a")
    with pytest.raises(discord.RateLimited):
        await general.send("b")
    assert (await standin.seat("ann").command("echo", text="c")).answered
