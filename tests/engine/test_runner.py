import asyncio

import pytest

from bot.engine.origin import Deadline, ReplyMissed
from bot.model.calls import Call
from bot.model.member import Member
from bot.model.records import Request
from tests.engine.toy_game import earn, found


async def test_a_command_saves_its_records_and_one_entry(toy):
    await toy.run(earn(7))
    assert [each.credits for each in (await toy.saved()).all(Member)] == [5007]
    assert [entry.action for entry in await toy.entries()] == ["join", "found", "earn"]


async def test_a_refusal_saves_nothing_even_after_a_change(toy):
    before = await toy.entries()
    assert (await toy.run(earn(7, refuse=True))).refused
    assert (await toy.credits(), await toy.entries()) == (5000, before)


async def test_an_interaction_that_comes_twice_is_carried_out_once(toy):
    outcomes = [await toy.run(earn(7), interaction_id=999) for _ in range(2)]
    assert ([each.refused for each in outcomes], await toy.credits()) == ([False, True], 5007)


async def test_a_busy_campaign_holds_up_no_other(toy, gate):
    await toy.run(found(), channel=2)
    busy = asyncio.create_task(toy.run(earn(7, "gate")))
    await toy.run(earn(1), channel=2)
    assert (await toy.credits(channel=2), busy.done()) == (5001, False)
    gate.set()
    await busy


async def test_commands_in_one_campaign_take_turns(toy, gate):
    both = asyncio.gather(toy.run(earn(7, "gate")), toy.run(earn(1)))
    await toy.run(found(), channel=2)  # time enough for the second to overtake, if it could
    gate.set()
    await both
    assert await toy.credits() == 5008


async def test_two_who_found_a_campaign_in_one_channel_at_once_make_one(toy):
    outcomes = await asyncio.gather(*(toy.run(found(), channel=2, user=user) for user in (1, 2)))
    assert sorted(each.card.text for each in outcomes) == ["Already founded", "Founded"]


class Expiring(Deadline):
    expired = False

    @property
    def near(self):
        return self.expired

    async def acknowledge(self):
        raise ReplyMissed


async def test_a_command_whose_deadline_passes_before_it_is_saved_does_nothing(toy, gate):
    command = asyncio.create_task(toy.run(earn(7, "gate"), deadline=(deadline := Expiring())))
    await toy.run(found(), channel=2)
    deadline.expired = True
    gate.set()
    with pytest.raises(ReplyMissed):
        await command
    assert await toy.credits() == 5000


async def test_a_players_call_waits_as_a_request_and_a_gms_does_not(toy):
    for user in (1, 2):
        await toy.run(earn(7, ask=True), user=user)
    assert (await toy.credits(user=1), await toy.credits(user=2)) == (5007, 5000)
    assert [each.call for each in (await toy.saved()).all(Request)] == [earn(7, ask=True)]


@pytest.mark.parametrize(
    "call", [Call(action="gone"), Call(action="earn", arguments={"amount": "lots"})]
)
async def test_a_call_that_no_longer_fits_offers_the_home_screen(toy, call):
    card = (await toy.run(call)).card
    assert ("older version" in card.text, card.buttons[0].call.action) == (True, "look")
