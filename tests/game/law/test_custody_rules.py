"""What a seizure and a sentence change, and what a return puts back."""

from dataclasses import replace

import pytest

from bot.rules.actors.droid import Offence
from bot.rules.law import statutes
from tests.droids import model, stock

TAKE = "/gm scan droid:pilot\ntap confiscate\ntap take_all"


async def test_a_seized_droid_drops_its_task(play):
    await play("/droid task text:Dig\nas gm\n/gm seize droid:Box")
    droid = await play.droid()
    assert (droid.task, droid.player) == ("", None)


async def test_a_droid_that_comes_back_off_has_no_supervisor(play):
    await play("/droid off\nas gm\n/gm seize droid:Box\n/gm seize droid:Box how:returned")
    droid = await play.droid()
    assert (droid.seizure, droid.supervisor) == (None, None)


async def test_a_wipe_by_order_waits_for_its_button_and_costs_nothing(play):
    await play("as gm\n/gm award to:Box cp:3\n/gm scan droid:Box\ntap wipe")
    assert (await play.droid()).cp == 3
    await play("tap wipe_it")
    assert ((await play.droid()).cp, await play.credits(), await play.credits("gm")) == (
        0,
        5000,
        5000,
    )


async def test_a_second_confiscation_keeps_what_the_first_took(play):
    arm = "as gm\n/gm set target:pilot field:lightsaber value:1"
    await play(f"{arm}\n{TAKE}\n{arm}\n{TAKE}")
    assert len((await play.character()).confiscated) == 2


async def test_a_returned_purchase_is_not_returned_again(play):
    await play(f'/buy item:"starfighter piloting"\ntap buy_only\nas gm\n{TAKE}')
    await play.refused("/gm restore droid:pilot\ntap return_all\n/gm restore droid:pilot")


@pytest.mark.parametrize(("code", "price"), [("F", 50), ("R", 100)])
def test_a_permit_costs_a_share_that_goes_by_the_rating(book, code, price):
    assert statutes.permit_price(book, code, 1000) == price


def test_a_droids_worst_offence_comes_first(book):
    theft = Offence(severity=3, text="theft")
    droid = stock("R2")
    droid = replace(droid, secrets=replace(droid.secrets, offences=(theft,)))
    found = statutes.offences(book, droid, droid.sheet, model("R2"))
    assert [offence.severity for offence in found] == [3, 5]
