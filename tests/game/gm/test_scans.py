import pytest

from bot.data.datalog import models
from bot.rules import statutes

ARMED = "as gm\n/gm secret droid:Box part:onboard flame projector"
SECOND = "as gm\n/droid add model:k4 name:Kay owner:hunter"


@pytest.mark.parametrize("model", models(), ids=lambda model: model.name)
def test_nothing_from_the_factory_is_charged_by_itself(book, model):
    assert statutes.controlled(book, statutes.added_to(model.sheet, model)) == []


async def test_an_r2_is_charged_only_for_piloting_that_was_added(play):
    assert "piloting" not in await play("as gm\n/gm scan droid:Box")
    await play('/gm grant droid:Box item:"starfighter piloting" dice:1')
    assert "starfighter piloting programming" in await play("/gm scan droid:Box")


async def test_a_model_rated_x_is_itself_the_offence(play):
    said = await play("as gm\n/droid add model:viper name:Eye owner:pilot\n/gm scan droid:Eye")
    assert ("Class Two" in said, said.count("rated X")) == (True, 1)


@pytest.mark.parametrize(
    ("method", "dice", "found"),
    [
        ("search", "5 5", False),
        ("search", "5 6", True),
        ("sensors", "2 3", False),
        ("sensors", "3 3", True),
    ],
)
async def test_a_roll_finds_a_part_at_its_own_difficulty(play, method, dice, found):
    said = await play(f"{ARMED}\ndice {dice}\n/gm scan droid:Box by:2D with:{method}")
    assert (said.private, "Found" in said, "Missed" in said) == (True, found, not found)
    assert len(said.buttons) <= 6
    posted = await play("press Post charges\npress Post")
    assert (posted.public, "flame" in posted) == (True, found)


async def test_a_search_leaves_hidden_dice_and_its_own_roll_secret(play):
    await play(f"{ARMED}\n/gm secret droid:Box skill:blaster")
    assert "blaster programming" in await play("/gm scan droid:Box")
    assert "blaster programming" not in await play("/gm scan droid:Box by:20D")
    assert "Search" in await play("/log")
    assert "Search" not in await play("as pilot\n/log")


async def test_an_npc_searches_the_party_with_a_roll_for_each(play):
    await play(f"{ARMED}\n{SECOND}\n/npc add model:enforcement agent name:Agent\n/npc add model:r5")
    assert "Scan of 2 droids" in await play("/gm scan")
    said = await play("choose With search\ndice 4 4 4 2 2 2\nfill A die code:Agent")
    assert ("🎲 14" in said, "🎲 8" in said, said.options) == (True, True, ["Box", "Kay"])
    assert "Found" in await play("choose Box")
    posted = await play("press Back\npress Post charges\npress Post")
    assert ("Charges against 2 droids" in posted, "R5" in posted) == (True, False)


async def test_charges_that_changed_since_the_preview_are_not_posted(play):
    said = await play(f"as gm\n/gm scan droid:Box\npress Post charges\n{ARMED}\npress Post")
    assert (said.private, "has changed" in said) == (True, True)


async def test_a_hidden_droid_has_no_charges_to_post(play):
    said = await play("as gm\n/npc add model:viper name:Eye\n/gm scan droid:Eye")
    assert "Post charges" not in said.buttons


@pytest.mark.parametrize("options", ["droid:Nobody", "by:Nobody", "by:0D", "droid:Box,Nobody"])
async def test_a_scan_that_makes_no_sense_is_refused(play, options):
    await play.refused(f"as gm\n/gm scan {options}")


async def test_a_campaigns_own_model_has_no_factory_to_answer_for_it(play):
    await play(f"{SECOND}\n/gm model name:Bruiser droid:Kay price:100")
    said = await play("/droid add model:Bruiser name:Copy owner:hunter\n/gm scan droid:Copy")
    assert ("Class Three" in said, "Class Four" in said) == (True, True)
