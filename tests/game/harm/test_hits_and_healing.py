"""/hit and /heal, outside a fight."""

from dataclasses import replace

import pytest

from bot.rules.actors.wounds import Health, Wound
from tests.fighting import faces, thrown

R2_IS_HIT = "as gm\n/gm award to:Box cp:9\ndice 4 4 4 4 2\n/hit droid:Box amount:4D"


async def test_an_r2_buys_off_a_hit_with_three_points(play):
    said = await play(R2_IS_HIT)
    assert (said.pings, (await play.droid()).hull) == (["pilot"], 48)
    await play.refused("as hunter\ntap add_cp")
    await play("as pilot\ndice 4\ntap add_cp\ndice 6 2\ntap add_cp")
    assert "Damage 16 against resistance 17" in await play("dice 3\ntap add_cp")
    box = await play.droid()
    assert (box.hull, box.cp) == (48, 6)


async def test_five_points_are_the_most_and_then_it_lands(play):
    await play(f"{R2_IS_HIT}\nas pilot\n" + "dice 1\ntap add_cp\n" * 5)
    box = await play.droid()
    assert (box.hull, box.cp) == (21, 4)  # 16 against 7


async def test_a_double_tap_spends_one_point(play, monkeypatch):
    await play(f"{R2_IS_HIT}\nas pilot\n/status\ntap resist")
    runner = play.host.bot.runner
    run = runner.run

    async def twice(origin, call):
        await run(replace(origin, interaction_id=origin.interaction_id + 1), call)
        return await run(origin, call)

    monkeypatch.setattr(runner, "run", twice)
    assert "nothing was done" in await play("dice 2\ntap add_cp")
    assert (await play.droid()).cp == 8


@pytest.mark.parametrize(
    "script", [f"{R2_IS_HIT}\n/time pause\nwait 48h", f"{R2_IS_HIT}\ntap take_hit"]
)
async def test_it_lands_after_two_days_or_when_the_gm_takes_it(play, script):
    await play(script)
    assert (await play.droid()).hull == 6


async def test_nobody_is_asked_about_a_hit_that_does_no_harm(play):
    said = await play("as gm\n/gm award to:Box cp:9\ndice 2 5\n/hit droid:Box amount:1D")
    assert (said.pings, "add_cp" in said.taps) == ([], False)


@pytest.mark.parametrize("owner", ["", "/npc add model:i-c2 name:Chomp shown:known"])
async def test_a_walker_scale_furnace_does_14d_to_a_droid(play, owner):
    assert await thrown(play, f"as gm\n{owner}\n/hit droid:Box amount:furnace") == "14D 1D"


@pytest.mark.parametrize(("who", "kind"), [("Box", "stun"), ("Rhea", "ion")])
async def test_droids_ignore_stun_and_the_living_ignore_ion(crew, who, kind):
    before = (await crew.droid(), (await crew.character()).health)
    assert await thrown(crew, f"as gm\n/hit droid:{who} amount:20D kind:{kind}") == ""
    assert (await crew.droid(), (await crew.character()).health) == before


async def test_damage_lowers_rolls_and_quotes_and_says_so(crew):
    await crew("as gm\n/hit droid:Box amount:25\n/hit droid:Rhea amount:4\nas pilot")
    assert "-2D heavily damaged" in await crew("/roll Box astrogation")
    assert "droid programming 2D+2 (-1D wounded)" in await crew("/buy item:sensors")
    assert "resist damage 4D" in await crew('/roll "resist damage"')


async def test_a_severely_damaged_droid_is_off_until_it_is_repaired(play):
    await play("as gm\n/hit droid:Box amount:37\nas pilot")
    assert "until it is repaired" in await play.refused("/droid on")
    await play("tap repair_it\ntap service_centre\n/droid on")
    assert (await play.droid()).on


async def test_one_who_is_incapacitated_cannot_roll_or_work(crew):
    await crew("as gm\n/hit droid:Rhea amount:9\nas pilot")
    assert "incapacitated" in await crew.refused("/roll blaster")
    assert "hire_technician" in (await crew.refused("/buy item:sensors by:me")).taps


async def test_the_days_second_medpac_on_oneself_wounded_twice_is_1d_against_moderate(crew):
    await crew('as gm\n/gm set target:Rhea field:wound value:"wounded twice"\nas pilot')
    await crew("/heal\ndice 2\ntap heal")
    assert (await crew.character()).health == Health(wound=Wound.TWICE, medpacs=1)
    quote = await crew("/heal")
    assert ("first aid 1D" in quote, "11 (Moderate)" in quote) == (True, True)
    await crew("dice 6 5\ntap heal")
    assert (await crew.character()).health == Health(wound=Wound.WOUNDED, medpacs=2)
    assert "no medpac" in await crew.refused("/heal")


async def test_bare_first_aid_stops_the_dying(crew):
    await crew("as gm\n/hit droid:Rhea amount:13\nas hunter")
    assert "11 (Moderate)" in await crew('/heal how:"first aid"')
    await crew("dice 6 5 2\ntap heal")
    assert (await crew.character()).health == Health(wound=Wound.MORTAL, stable=True)


@pytest.mark.parametrize(
    ("wound", "dice", "after"),
    [
        ("wounded", "3 2 2", "unhurt"),
        ("wounded", "2 2 1", "wounded"),
        ("wounded", "2 1 1", "wounded twice"),
        ("incapacitated", "3 3 3", "wounded twice"),
        ("incapacitated", "3 3 2", "incapacitated"),
        ("mortally", "2 2 2", "killed"),
    ],
)
async def test_rest_is_a_strength_roll_on_the_gms_word(crew, wound, dice, after):
    await crew(f"as gm\n/gm set target:Rhea field:wound value:{wound}\nas pilot\n/heal how:rest")
    await crew(f"as gm\ndice {dice}\ntap approve")
    assert (await crew.character()).health.wound == after


async def test_bacta_heals_all(crew):
    await crew("as gm\n/hit droid:Rhea amount:15\n/heal who:Rhea how:bacta")
    assert not (await crew.character()).health.is_hurt


async def test_a_seen_npc_is_hit_in_public_and_its_hull_stays_its_own(play):
    await play("as gm\n/npc add model:k4 name:Guard shown:seen")
    await play(f"{faces((5, 5), (2, 4))}\n/hit droid:Guard amount:5D")
    seen = play.read_in("general", "pilot") + await play("as pilot\n/log")
    assert "Guard is hit" in seen
    assert ("Hull" in seen.partition("Guard is hit")[2], "Resists" in seen) == (False, False)


async def test_a_waiting_hit_is_reminded_of_once_and_its_victim_is_told(play):
    await play(R2_IS_HIT)
    assert (await play("wait 25h")).pings == ["pilot"]
    assert sorted((await play("wait 23h")).pings) == ["gm", "pilot"]


@pytest.fixture
async def wounded(crew):
    """Rhea treats herself with first aid 4D, less a die each for that and the wound."""
    await crew("as gm\n/hit droid:Rhea amount:4\nas pilot\n/heal")
    return crew


async def test_cp_go_on_first_aid_only_until_it_passes(wounded):
    await wounded("choose Up to 2 CP\ndice 2 2 3\ntap heal")
    rhea = await wounded.character()
    assert (rhea.health.is_hurt, rhea.cp) == (False, 5)


async def test_a_force_point_doubles_first_aid_before_its_penalties(wounded):
    assert "6D" in await wounded("choose A Force Point")
    assert (await wounded.character()).force_points == 1
    assert await thrown(wounded, "tap heal") == "6D"
    assert (await wounded.character()).force_points == 0


async def test_a_second_medpacs_quote_leads_to_a_new_day(wounded):
    assert "A new day" not in (await wounded("/heal")).options
    assert "A new day" in (await wounded("dice 2 2\ntap heal\n/heal")).options


async def test_first_aid_whose_odds_have_changed_is_shown_again_and_not_rolled(wounded):
    await wounded('as gm\n/gm set target:Rhea field:wound value:"wounded twice"\nas pilot')
    assert await thrown(wounded, "tap heal") == ""
    assert await thrown(wounded, "tap heal") == "1D"
