"""Every menu works a second time, though a client sends nothing until its message is edited."""

import pytest

from bot.frontend import replies
from bot.game.rolls.rolling import roll
from bot.game.speaking.posting import say
from bot.model.cards import Card, Menu, link
from bot.simulator.standin import Fault

CALLBACK = ("POST", "/interactions/*")
FOLLOW_UP = ("POST", "/webhooks/*")
MORE = "/status\ntap more"


@pytest.fixture
async def public_menu(play):
    """Post a card with an option for each kind of answer, and return its message."""
    options = [
        link("Public", roll("3D", note="leap")),
        link("Private", roll("3D", note="leap", secret=True)),
        link("Refusal", roll("no such skill")),
        link("Form", say()),
        link("Speech", say("Beep")),
    ]
    bot, [world] = play.host.bot, await play.worlds()
    async with bot.runner.system_context(world.campaign.id) as ctx:
        ctx.post(Card(title="Pick one", menus=[Menu(hint="Which?", options=options)]))
    bot.outbox_worker.dispatch(world.campaign.id)
    await play("wait 1s")
    return next(play.standin.seat("pilot").visible())


def readers(said):
    return [message.private_to for message in said.messages if "leap" in message.text]


async def rolls(play):
    return [entry for entry in await play.entries() if entry.action == "roll"]


async def test_a_skill_is_rolled_twice_from_the_sheet_and_each_roll_links_to_its_card(play):
    await play("/droid sheet")
    cards = [(await play("choose astrogation")).messages for _ in range(2)]
    assert [[card.private_to for card in shown] for shown in cards] == [[None], [None]]
    await play("/log")
    linked = {int(entry.link.rpartition("/")[2]) for entry in await rolls(play)}
    assert linked == {card.id for [card] in cards}


@pytest.mark.parametrize("option", ["Public", "Private", "Refusal", "Form", "Speech"])
async def test_a_public_menu_works_again_and_its_card_stays_as_it_was(play, public_menu, option):
    before = play.table.reader.text(public_menu).plain
    for _ in range(2):
        said = await play(f"wait 1h\nchoose {option}")
        assert bool(said.turn.form) != bool(said.messages)
    assert play.table.reader.text(public_menu).plain == before


@pytest.mark.parametrize(("option", "reader"), [("Public", None), ("Private", "pilot")])
async def test_a_deferred_pick_keeps_its_audience_and_works_again(
    play, public_menu, monkeypatch, option, reader
):
    monkeypatch.setattr(replies, "DEFER_AFTER", 0)
    for _ in range(2):
        assert readers(await play(f"choose {option}")) == [reader]
    assert public_menu.embeds[0]["title"] == "Pick one"


async def test_a_deferred_screen_takes_the_place_of_its_menu(play, monkeypatch):
    [help_card] = (await play("/help")).messages
    monkeypatch.setattr(replies, "DEFER_AFTER", 0)
    [topic] = (await play("choose dice")).messages
    assert (topic.id, "Help: dice" in topic.text) == (help_card.id, True)


@pytest.mark.parametrize("screen", [MORE, "/status\nwait 1h\ntap more"])
async def test_a_form_that_was_closed_opens_again_from_the_same_private_card(play, screen):
    await play(screen)
    for _ in range(2):
        said = await play("choose Portrait")
        assert (bool(said.turn.form), said.messages) == (True, [])


@pytest.mark.parametrize("pause", ["wait 15m", "wait 2d", "down 1s"])
async def test_a_private_card_that_cant_be_edited_any_more_is_sent_again(play, pause):
    [card] = (await play(MORE)).messages
    said = await play(f"{pause}\nchoose Portrait")
    [copy] = said.messages
    assert (copy.text, copy.buttons, copy.private_to) == (card.text, card.buttons, "pilot")
    again = await play("choose Portrait")
    assert (bool(said.turn.form), bool(again.turn.form), again.messages) == (True, True, [])
    assert [request for request in play.standin.requests if request.status == 401] == []


async def test_a_public_card_that_the_bot_cant_edit_is_sent_again_in_private(play, public_menu):
    [copy] = (await play("deny view_channel\nchoose Form")).messages
    assert copy.private_to == "pilot"
    assert (await play("choose Form")).turn.form


@pytest.mark.parametrize("route", [CALLBACK, FOLLOW_UP])
@pytest.mark.parametrize("stored", [False, True])
async def test_a_public_answer_to_a_pick_appears_once_through_a_fault(
    play, public_menu, route, stored
):
    play.standin.inject(Fault(*route, drop=True, after=stored))
    assert readers(await play("choose Public")) == [None]
    assert readers(await play("choose Public")) == [None]


async def test_a_private_answer_to_a_pick_is_sent_again_if_it_is_lost(play, public_menu):
    play.standin.inject(Fault(*FOLLOW_UP, drop=True))
    assert readers(await play("choose Private")) == ["pilot"]


async def test_a_pick_is_answered_even_if_its_card_has_just_been_deleted(play, public_menu):
    play.standin.messages.delete(public_menu)
    await play.standin.seat("pilot").choose("Private", public_menu)
    assert readers(await play("wait 1s")) == ["pilot"]
