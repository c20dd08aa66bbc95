"""One member's flood, at the limits of a live bot."""

import asyncio
from dataclasses import replace

import pytest

from bot.frontend.client import BotConfig


@pytest.fixture
async def live(play):
    play.host.config = replace(play.host.config, commands_per_minute=BotConfig.commands_per_minute)
    play.standin.interactions.deadline = 30
    await play("down 1m")
    return play


def carried_out(exchanges):
    return [each for each in exchanges if each.message.private_to is None]


async def test_a_member_gets_sixty_commands_a_minute_and_others_keep_theirs(live):
    seat = live.standin.seat("pilot")
    flood = [await seat.command("roll", what="3D") for _ in range(65)]
    assert carried_out(flood) == flood[:60]
    assert "Try again in" in flood[-1].message.embeds[0]["description"]
    assert (await live("as hunter\n/roll 3D")).public


async def test_a_burst_takes_one_place_in_the_queue(live):
    flooder, other = live.standin.seat("pilot"), live.standin.seat("hunter")
    async with live.database.session():
        flood = [asyncio.create_task(flooder.command("roll", what="3D")) for _ in range(40)]
        patient = asyncio.create_task(other.command("roll", what="3D"))
        while sum(task.done() for task in flood) < 30:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
    *_, answered = await asyncio.gather(*flood, patient)
    await live.host.idle()
    rolls = [entry.interaction_id for entry in await live.entries() if entry.action == "roll"]
    assert (len(rolls), rolls.index(answered.id)) == (11, 1)
