import re

import pytest

from tests.quotes import quote_of

PASS = "dice" + " 5" * 200
SKILLED = '/me skill:"droid programming" code:7D\n/me skill:"droid repair" code:7D'


async def test_the_books_pr6_is_built_activated_improved_damaged_repaired_and_wiped(play):
    await play(f"as hunter\n{SKILLED}")
    draft = await play(
        "/workshop build name:PR6-3 degree:2 knowledge:2D mechanical:2D+1 technical:3D"
    )
    assert "Total 2,350 credits" in draft
    assert (await quote_of(play, "/workshop build add:sensors dice:2")).price == 2576
    await play("down 9h\n/workshop build add:planetary systems database dice:2")
    await play("/workshop build add:wheels move:7\n/workshop build add:repulsorlift move:3")
    draft = await play("/workshop build add:search sensor dice:2 targets:distance, heat")
    assert "Total 4,276 credits" in draft
    assert "wheels, Move 7 · 350 · 83%" in draft
    await play(f"{PASS}\ntap build")
    assert await play.credits("hunter") == 5000 - 4276
    sheet = await play.whole_sheet()
    for told in (
        "Mechanical 2D+1\nsensors 4D+1\n",
        "Move 7 (wheels), 3 (repulsorlift)",
        "worth 4,276",
    ):
        assert told in sheet
    assert (await play.droid("PR6-3")).under_construction

    await play("/droid on")
    assert "planetary systems 4D" in await play("/roll planetary systems")
    assert "search 3D" in await play("/roll search\npress +2D distance or heat")

    await play("as gm\n/gm award to:PR6 cp:15\n/gm award to:hunter credits:2000\nas hunter")
    assert "13 CP" in await play("/workshop improve skill:sensors to:5D+1")
    await play(f"tap improve\n{PASS}\n/buy item:technical traitware by:me\ntap install")
    sheet = await play("/droid sheet")
    assert "+1D sensors" in await play.details("PR6-3")
    assert "+1 Technical TraitWare" in await play.details("PR6-3")

    assert "is hit, and is heavily damaged" in await play("as gm\n/hit droid:PR6 amount:30")
    await play("wait 48h")
    await play("as hunter")
    assert (await play.droid("PR6-3")).sheet.lost == {"dexterity": 1}
    assert (await quote_of(play, "/fix by:me")).price == 1069
    await play(f"{PASS}\ntap repair")
    assert (await play.droid("PR6-3")).sheet.lost == {}
    assert (await play.droid("PR6-3")).hull == 48

    preview = await play("/workshop wipe by:me")
    for told in ("+1 Technical TraitWare", "+1D sensors", "2 unspent CP"):
        assert told in preview
    await play(f"{PASS}\ntap wipe")
    sheet = await play.whole_sheet()
    for told in ("sensors 4D+1\n", "Technical 3D\n", "Planetary systems database", "0 CP"):
        assert told in sheet
    assert await play.credits("hunter") == 7000 - 4276 - 50 - 1069 - 100

    await play("as gm\n/gm restore droid:PR6")
    assert (await play.code("sensors", "PR6-3"), (await play.droid("PR6-3")).cp) == ("5D+1", 2)


async def test_a_chassis_takes_4d_of_a_skill_hardwired_until_it_is_switched_on(play):
    await play(f"as hunter\n{SKILLED}\n/workshop build name:Shell degree:2 strength:2D\ntap build")
    assert "at most 4D" in await play.refused("/buy item:sensors dice:5")
    await play(f"/buy item:sensors dice:4\n{PASS}\ntap install\n/droid on")
    await play(f"/buy item:sensors\n{PASS}\ntap install")
    droid = await play.droid("Shell")
    assert (droid.sheet.skill("sensors").hardwired, droid.sheet.skill("sensors").skillware) == (
        12,
        3,
    )
    assert droid.max_ic == 5


async def test_a_draft_is_edited_by_form_and_an_old_card_cannot_build_it(play):
    await play("/workshop build name:Shell degree:5 add:lifting\ntap attributes")
    draft = await play('fill Attributes:"str 3D\\nKnowledge: 0D"')
    assert "Strength 3D\nlifting 4D" in draft
    assert "Total 1,550" in draft
    await play("/workshop build remove:lifting\ntap discard\ntap discard_it")
    assert "has changed" in await play.refused("tap build")


async def test_a_scratch_build_rolls_in_each_pip_in_double_the_time(play):
    zeros = " ".join(f"{name}:0D" for name in ("dexterity", "knowledge", "perception", "strength"))
    await play(f"as hunter\n{SKILLED}\n/workshop build {zeros} mechanical:0D")
    await play("/workshop build name:Tin mode:scratch degree:2")
    await play("tap build\nas gm")
    await play("dice" + " 5" * 14 + " 2" * 7 + "\ntap approve")
    assert "28 days of work" in await play("press Dice")  # three doubled weeks, two of them halved
    assert (await play.droid("Tin")).sheet.attributes["technical"] == 2
    assert await play.credits("hunter") == 4850


async def test_a_player_character_spends_25d_with_the_gms_yes(play):
    await play("as hunter\n/workshop build name:Ace mode:25D degree:4 dexterity:6D strength:5D")
    await play("/workshop build add:blaster dice:4\n/workshop build add:dodge dice:4")
    await play("/workshop build add:legs move:10\n/workshop build add:scomp-link owns_itself:true")
    over = await play("/workshop build add:search dice:2")
    assert ("1D over" in over, "submit" in over.taps) == (True, False)
    assert "has changed" in await play.refused("tap submit")
    assert "25D of 25D" in await play("/workshop build remove:search add:search dice:1")
    await play("tap submit\nas gm\ntap approve")
    droid = await play.droid("Ace")
    assert (await play.code("blaster", "Ace"), droid.owner, await play.credits("hunter")) == (
        "10D",
        None,
        5000,
    )
    assert "Belongs to itself" in await play.details("Ace")


async def test_a_stock_character_has_build_dice_for_skills_only(play):
    assert "20D of 25D\n⚠️ 5D unspent" in await play("as hunter\n/workshop build model:k4 name:Kay")
    assert "locked" in await play.refused("/workshop build add:dodge")
    assert "keeps its degree" in await play.refused("/workshop build strength:2D")
    assert "running 7D" in await play("/workshop build add:running dice:3")


async def test_a_budget_character_is_held_to_the_budget_and_not_charged(play):
    over = await play("as hunter\n/workshop build name:Penny mode:budget degree:3 strength:10D")
    assert ("300 credits over" in over, "submit" in over.taps) == (True, False)
    await play("/workshop build strength:2D add:languages dice:2\ntap submit\nas gm\ntap approve")
    assert (await play.code("languages", "Penny"), await play.credits("hunter")) == ("3D", 5000)


async def test_a_design_becomes_one_of_the_campaigns_models(play):
    await play("/workshop build name:Porter degree:5 add:lifting dice:2\ntap save_model")
    await play("as gm\ntap approve\nas hunter\n/droid add model:porter name:Mule")
    assert await play.code("lifting", "Mule") == "3D"
    assert "1,700 credits" in await play("/datalog name:porter")


async def test_engineering_needs_its_prerequisite_and_is_used_when_its_odds_are_better(play):
    assert "at 5D" in await play.refused("/me skill:droid engineering code:3D")
    await play("/me skill:droid repair code:5D")
    assert "droid repair 5D, and needs 21 (Very Difficult)" in await play(
        "/buy item:technical traitware by:me"
    )
    await play("/me skill:droid engineering code:5D")
    assert "droid repair 10D (+5D (A) droid engineering), and needs 21" in await play(
        "/buy item:technical traitware by:me"
    )
    assert "droid engineering 5D, and needs 31" in await play("/buy item:dexterity traitware by:me")


async def test_a_matrix_written_from_scratch_is_free_and_can_be_tried_again(play):
    await play(f"{SKILLED}\n/buy item:complex matrix option:scratch by:me")
    await play("dice 2 2 2 2 2 2 2\ntap install")
    await play("dice 6 6 6 5 6 6 6 6 6 6\ntap retry")
    assert ((await play.droid()).sheet.matrix, await play.credits()) == ("complex", 5000)


async def test_hardwired_dice_survive_a_wipe(play):
    await play(f"{SKILLED}\n{PASS}\n/buy item:sensors\ntap install")
    assert (await quote_of(play, "/workshop hardwire skill:sensors")).targets == [36]
    await play("dice 6 5 5 5 5 5 5 5\ntap hardwire")
    await play(f"{PASS}\n/buy item:sensors\ntap install\n/workshop wipe\ntap wipe")
    assert await play.code("sensors") == "3D"


@pytest.mark.parametrize(
    ("faces", "cp", "fragment"), [("6 5 5", 0, False), ("6 3 2", 0, True), ("5 5", 3, False)]
)
async def test_a_wipe_that_just_misses_leaves_a_fragment_for_the_gm_alone(
    play, faces, cp, fragment
):
    await play("as gm\n/gm award to:Box cp:3\nas pilot\n/workshop wipe by:me")
    said = await play(f"dice {faces}\ntap wipe")
    assert ((await play.droid()).cp, "wiped" in said) == (cp, not cp)
    assert "fragment" not in said + await play("/log")
    assert ("fragment" in await play("as gm\n/me")) is fragment


async def test_a_wipe_whose_preview_is_out_of_date_is_shown_again(play):
    await play("/workshop wipe\nas gm\n/gm award to:Box cp:3\nas pilot")
    assert "3 unspent CP" in await play("tap wipe")
    assert await play.credits() == 5000


async def test_a_failed_repair_keeps_the_parts_and_a_service_centre_never_rolls(play):
    await play("as gm\n/hit droid:Box amount:12\nas pilot\n/fix by:me\ndice 2 2\ntap repair")
    assert await play.credits() == 5000 - 679
    again = await quote_of(play, "tap other_workers")
    assert (again.targets, again.price) == ([11], 0)
    await play("tap service_centre")
    assert ((await play.droid()).hull, await play.credits()) == (48, 5000 - 1358)
    assert "no damage" in await play.refused("/fix by:me")


async def test_grit_gathers_by_the_month_and_a_bath_clears_it(play):
    await play("as gm\n/gm climate harsh:true\nas pilot\ndown 61d")
    assert await play.code("dexterity") == "0D+1"
    await play("/buy item:oil bath\ntap buy\ndown 29d")
    assert (await play.code("dexterity"), await play.credits()) == ("1D", 4950)
    await play("/buy item:oil bath tub\ntap buy\n/buy item:oil bath\ntap buy")
    await play("as gm\n/gm climate harsh:false\ndown 90d")
    assert (await play.code("dexterity"), await play.credits()) == ("1D", 3450)


async def test_a_removed_part_goes_to_the_inventory_and_can_go_back(play):
    await play(f"{SKILLED}\n/workshop remove part:heavy grasper\ntap remove")
    assert "lifting 1D" in await play("/roll lifting")
    await play(f"{PASS}\n/install by:me\ntap install_bought")
    assert "lifting 2D" in await play("/roll lifting")
    await play("/workshop remove part:wheels\ntap remove")
    assert (await play.droid()).sheet.move == 0


async def test_a_droids_character_is_edited_by_option_or_form(play):
    await play("/droid edit name:Boxer nickname:Boxy portrait:https://example.com/box.png")
    await play("/droid edit\nfill Designation:R2-K7 Notes:hates sand")
    assert "Traits: " in await play("/droid edit droid:boxy random_trait:true")
    own, other = (
        await play.details("r2-k7"),
        await play("as hunter\n/droid sheet droid:Boxer\ntap details"),
    )
    assert ("hates sand" in own, "hates sand" in other, "R2-K7" in other) == (True, False, True)
    expiring = "https://cdn.discordapp.com/ephemeral-attachments/1/2/box.png"
    assert "expires" in await play.refused(f"as pilot\n/droid edit portrait:{expiring}")


@pytest.mark.slow
async def test_a_droid_with_60_skills_and_40_attachments_has_a_sheet(play):
    await play("as gm")
    for number in range(60):
        await play(f"/gm set target:Box field:lore number {number} value:4D attribute:knowledge")
    for _ in range(40):
        await play("/gm grant droid:Box item:holocam")
    sheet = await play.whole_sheet("Box")
    assert "lore number 59 4D" in sheet
    assert "holocam 40" in sheet


@pytest.mark.parametrize(
    "job", ["wipe", "inspect", "override", "override rounds:1", "bolt action:remove"]
)
async def test_a_job_is_quoted_first_and_its_menu_has_the_same_odds(play, job):
    await play("as gm\n/gm set target:Box field:bolt value:yes")
    await play("as hunter\n/me skill:droid programming code:3D")
    before = await play.state()
    [quote] = (await play(f"/workshop {job} droid:Box by:me")).messages
    odds = re.findall(r"(\d+%) chance", quote.text)[0]
    own = quote.payload["components"][0]["components"][0]["options"][0]
    assert (own["label"], f"{odds} chance" in own["description"]) == ("hunter", True)
    assert await play.state() == before


async def test_a_failed_build_has_the_odds_on_its_next_try(play):
    await play("as hunter\n/workshop build name:Tin degree:2 add:wheels move:7")
    [again] = (label for label in (await play("dice 2 2\ntap build")).buttons if "Try" in label)
    [odds] = re.findall(r"\d+%", again)
    assert odds in await play("tap try_again")
