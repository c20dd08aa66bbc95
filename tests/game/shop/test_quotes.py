"""A quote changes in place, and its buttons never act on terms that have changed."""

import pytest

from tests.quotes import quote_of

PASS = "dice" + " 5" * 30


async def test_its_dice_and_installer_change_in_place(play):
    [first] = (await play("/buy item:sensors")).messages
    said = await play("tap more_dice\ntap more_dice\ntap fewer_dice\nchoose Technician")
    assert [message.id for message in said.messages] == [first.id]
    await play(f"{PASS}\ntap install")
    assert (await play.code("sensors"), await play.credits()) == ("4D", 5000 - 339)


@pytest.mark.parametrize(
    ("typed", "figures"),
    [
        ("sensors 2d", [6, 12]),
        ("2D of sensors", [6, 12]),
        ("sensors +2D", [6, 12]),
        ("technical traitware 1d+1", [6, 10]),
        ("technical 2 pips", [6, 8]),
        ("treads move 8", [5, 8]),
    ],
)
async def test_an_amount_can_be_typed_with_the_name(play, typed, figures):
    assert (await quote_of(play, f'/buy item:"{typed}"')).shown == figures


async def test_two_amounts_that_differ_are_refused(play):
    assert "dice twice" in await play.refused("/buy item:sensors 2d dice:3")


async def test_what_cannot_be_paid_for_says_by_how_much_and_has_no_button_to_buy(play):
    said = await play("/buy item:lightsaber dice:4 by:me")
    assert ("1,600 short" in said, said.taps) == (
        True,
        ["fewer_dice", "more_dice", "more_time", "back"],
    )


async def test_a_sensor_asks_what_it_detects_and_is_quoted_again_if_that_costs_more(play):
    await play(f"/buy item:search sensor\n{PASS}\ntap install")
    assert "for heat or motion" in await play("fill Detects:heat, motion")
    assert await play.credits() == 5000
    await play("/buy item:search sensor\ntap install\ndice 5 6 5\nfill Detects:rust")
    assert (await play.droid()).gear[-1].bonuses[0].when == "rust"


async def test_install_shows_its_odds_before_any_die(play):
    before = len(await play("/buy item:sensors by:me\ntap buy_only") and await play.entries())
    quote = await play("/install by:me")
    assert (quote.private, "67% chance" in quote, len(await play.entries())) == (True, True, before)


@pytest.mark.parametrize(
    ("screen", "button"),
    [
        ("/buy item:sensors by:me", "install"),
        ("/buy item:sensors by:me\ntap buy_only\n/install by:me", "install_bought"),
        ("/buy item:sensors by:me\ndice 2 2\ntap install", "retry"),
        ("/fix by:me", "repair"),
        ("/workshop wipe by:me", "wipe"),
        ("/workshop hardwire skill:search by:me", "hardwire"),
        ("/workshop build name:Tin degree:5 add:lifting", "build"),
    ],
)
async def test_changed_odds_are_shown_and_not_rolled(play, screen, button):
    await play("as gm\n/hit droid:Box amount:5\n/gm grant droid:Box item:search")
    await play(f"as pilot\n{screen}\nas gm\n/gm set target:pilot field:technical value:1D")
    before = await play.state()
    said = await play(f"wait 1h\nas pilot\ntap {button}")
    assert (said.private, "changed" in said, await play.state()) == (True, True, before)


async def test_a_skill_that_has_risen_since_is_quoted_again(play):
    await play("/buy item:sensors\nas gm\n/gm grant droid:Box item:sensors\nas pilot")
    assert (await quote_of(play, "tap install")).shown == [9, 12]
    assert await play.credits() == 5000


@pytest.mark.parametrize(
    ("typed", "model"),
    [
        ("r2d2", "R2"),
        ("c3po", "3PO"),
        ("protocl", "3PO"),
        ("medic", "2-1B"),
        ("R2 Astromech Droid", "R2"),
    ],
)
async def test_a_model_is_named_as_people_say_it(play, typed, model):
    await play(f'as hunter\n/droid add model:"{typed}" name:New')
    assert (await play.droid("New")).model.startswith(model)
