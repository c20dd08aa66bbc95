import asyncio

import pytest
from discord.http import Route

from bot.simulator.syntax import LineError
from tests.simulator.toy import error_code, form, play


@pytest.fixture
def held(toy_bot):
    """Interactions that the bot receives and leaves for the test to answer."""
    queue = asyncio.Queue()
    toy_bot.action = queue.put
    return queue


@pytest.fixture
async def waiting(standin, held):
    """An interaction that is still waiting for its first response."""
    standin.interactions.deadline = 30
    sending = asyncio.create_task(standin.seat("ann").command("act"))
    yield await held.get()
    sending.cancel()


def respond(interaction, kind, **data):
    """Goes round the library, which would itself refuse some of these."""
    path = f"/interactions/{interaction.id}/{interaction.token}/callback"
    return interaction.client.http.request(Route("POST", path), json={"type": kind, "data": data})


async def test_a_late_response_is_unknown_and_a_mistake(standin, held):
    standin.interactions.deadline = 0.01
    exchange = await standin.seat("ann").command("act")
    assert await error_code((await held.get()).response.send_message("late")) == 10062
    assert not exchange.answered
    assert len(standin.mistakes) == 1


async def test_there_is_only_one_first_response(waiting):
    await waiting.response.defer()
    assert await error_code(respond(waiting, 4, content="again")) == 40060


async def test_a_rejected_response_can_be_replaced(waiting):
    assert await error_code(respond(waiting, 7, content="no message to update")) == 50035
    assert await error_code(waiting.followup.send("too soon")) == 10015
    assert (await waiting.response.send_message("fine")).resource.content == "fine"


async def test_a_form_cannot_answer_a_form(standin, toy_bot):
    received = asyncio.Queue()
    seat = standin.seat("ann")
    opened = await seat.command("paste")
    toy_bot.on_interaction = received.put
    submitting = asyncio.create_task(seat.submit(opened, {"Stat block": "DEX 2D"}))
    assert await error_code((await received.get()).response.send_modal(form())) == 50035
    submitting.cancel()


async def test_a_defer_fixes_who_sees_the_first_follow_up(toy, toy_bot):
    async def answer(interaction):
        await interaction.response.defer()
        await interaction.followup.send("meant to be secret", ephemeral=True)
        await interaction.followup.send("secret", ephemeral=True)

    toy_bot.action = answer
    turn = await play(toy, "/act")
    assert [message.private_to for message in turn.messages] == [None, "you"]


async def test_a_deferred_press_edits_the_buttons_message(toy, toy_bot):
    async def answer(interaction):
        await interaction.response.defer()
        await interaction.edit_original_response(content="Done", view=None)

    toy_bot.action = answer
    [offer] = (await play(toy, "/offer labels:Act")).messages
    [done] = (await play(toy, "press Act")).messages
    assert (done.id, done.text, done.edited) == (offer.id, "Done", True)


async def test_a_token_lasts_fifteen_minutes(toy, waiting):
    await waiting.response.send_message("a")
    toy.clock.advance(15 * 60)
    await waiting.edit_original_response(content="b")
    toy.clock.advance(1)
    assert await error_code(waiting.edit_original_response(content="c")) == 50027


async def test_a_response_needs_no_permission(toy):
    turn = await play(toy, "deny view_channel", "/echo text:still here")
    assert turn.messages[0].text == "still here"


async def test_fifty_members_acting_at_once_each_get_their_own_answer(standin):
    seats = [standin.seat(f"member {n}", f"channel {n % 5}") for n in range(50)]
    offers = await asyncio.gather(*(seat.command("offer", labels="Go") for seat in seats))
    presses = (seat.press("Go", offer.message) for seat, offer in zip(seats, offers, strict=True))
    answers = [exchange.message.content for exchange in await asyncio.gather(*presses)]
    assert answers == [f"member {n} pressed Go" for n in range(50)]


async def test_an_option_cannot_be_picked_again_until_its_message_is_edited(toy, general):
    [offer] = (await play(toy, "/offer labels:Go")).messages
    await play(toy, "choose Kay", "choose Box", "as ann", "choose Box")
    with pytest.raises(LineError, match="still selected"):
        await toy.play("choose Box")
    await general.get_partial_message(offer.id).edit()
    assert [message.text for message in (await play(toy, "choose Box")).messages] == ["Chose BOX"]
