import json
from pathlib import Path

import pytest

from bot.data.datalog import crafts, models
from bot.rules.dice.pips import show_code

SEND = "/field vessel name:Pod destination:Yavin time:1d"


def gift(craft):
    return f"as gm\n/droid add model:{craft} name:Pod owner:pilot\nas pilot"


async def owner(play):
    return (await play.vessel("Pod")).pilot


async def destination(play):
    return (await play.vessel("Pod")).destination


def test_each_berth_is_for_a_stock_model():
    assert {craft.carries for craft in crafts()} - {""} <= {model.name for model in models()}


async def test_a_craft_is_bought_from_the_datalog_and_flies_alone(play):
    assert "buy_one" not in (await play("/datalog name:seeker pod")).taps
    await play("as gm\n/gm award to:pilot credits:15000\nas pilot\n/datalog name:seeker pod")
    assert "20,000" in await play("tap buy_one\nfill Name:Pod")
    await play("tap buy")
    assert (await owner(play), await play.credits()) == ((await play.member()).id, 0)
    await play("tap send\nfill Where to:Yavin How long:1d")
    assert await destination(play) == "Yavin"
    await play("/field place place:Hoth")
    assert (await play.character()).place == "Hoth"
    assert "under way" in await play.refused(SEND)
    assert (await play("wait 25h")).pings == ["pilot"]
    assert (await play.vessel("Pod")).place == "Yavin"


@pytest.mark.parametrize("model", ["seeker pod", "r5"])
async def test_a_purchase_whose_price_has_changed_is_quoted_again(play, model):
    await play(
        f"as gm\n/gm award to:pilot credits:95000\nas pilot\n/droid add model:{model} name:New"
    )
    again = await play("as gm\n/gm market prices:150\nas pilot\ntap buy")
    assert (again.private, "buy" in again.taps, await play.credits()) == (True, True, 100_000)
    await play("tap buy")
    assert f"for {100_000 - await play.credits():,} credits" in again


async def test_a_craft_is_never_free_and_obeys_only_its_owner(play):
    assert "short" in await play.refused("as hunter\n/droid add model:elegance name:Pod")
    assert "isn't for sale" in await play.refused("/droid add model:predator name:Pod")
    await play.refused("/droid add model:predator name:Pod owner:pilot")
    assert "belongs to pilot" in await play.refused(f"{gift('elegance')}\nas hunter\n{SEND}")
    assert "flies itself" in await play.refused("as pilot\n/field leave vessel:Pod")
    assert "no room" in await play.refused("/field board vessel:Pod droid:Box")


async def test_the_elegance_is_refuelled_for_each_later_jump_and_wears_out(play):
    await play(f"as gm\n/gm award to:pilot credits:200000\n{gift('elegance')}\n{SEND}")
    for _ in range(4):
        assert "Refuel Pod for 50,000" in await play(f"wait 25h\n{SEND}")
        await play("tap refuel")
    assert "worn out" in await play.refused(f"wait 25h\n{SEND}")
    assert await play.credits() == 5000


async def test_the_predator_needs_its_probe_droid(play):
    assert "brain" in await play.refused(f"{gift('predator')}\n{SEND}")
    assert "built for" in await play.refused("/field board vessel:Pod droid:Box")
    await play("as gm\n/droid add model:viper name:Eye owner:pilot\nas pilot")
    await play(f"/field board vessel:Pod droid:Eye\n{SEND}")
    assert await destination(play) == "Yavin"
    await play("wait 49h\n/field board droid:Eye off:true")
    assert (await play.droid("Eye")).place == "Yavin"


async def test_a_first_gift_of_a_craft_takes_the_gms_approval(play):
    await play(f"{gift('elegance')}")
    assert "Pod (Elegance Message Droid)" in (await play("? /droid give to:hunter droid:")).choices
    assert "belongs to" in await play.refused("as hunter\n/droid give to:gm droid:Pod")
    await play("as pilot\n/droid give to:hunter droid:Pod\ntap give")
    assert await owner(play) == (await play.member()).id
    await play("as gm\ntap approve")
    assert "belongs to hunter" in await play.refused(f"as pilot\n{SEND}")
    await play("as hunter\n/status\ntap more\nchoose Send Pod\nfill Where:Yavin How:1d")
    assert await destination(play) == "Yavin"


async def test_a_buyer_sees_the_wear_and_is_asked_again_if_it_grows(play):
    await play(f"{gift('elegance')}\n/droid give to:hunter droid:Pod price:1000")
    assert "5 of 5 jumps left" in await play("tap sell")
    assert "4 of 5 jumps left" in await play(f"{SEND}\nas hunter\ntap accept")
    await play("tap accept\nas gm\ntap approve")
    assert await owner(play) == (await play.member("hunter")).id
    assert (await play.credits(), await play.credits("hunter")) == (6000, 4000)


async def test_a_craft_sold_to_the_story_leaves_its_droid_behind(play):
    await play(f"{gift('predator')}\nas gm\n/field board vessel:Pod droid:Box\nas pilot")
    await play("/droid give to:gm droid:Pod price:700\ntap sell\nas gm\ntap accept")
    assert (await play.vessel("Pod"), (await play.droid()).aboard) == (None, None)
    assert (await play.credits(), await play.credits("gm")) == (5700, 5000)


async def test_a_droid_keeps_a_name_that_a_craft_shares(play):
    await play("as gm\n/droid add model:elegance name:Box owner:pilot\nas pilot")
    assert "its bolt" in await play("/droid give to:hunter droid:Box")


async def test_the_gm_reassigns_a_craft_and_can_undo_it(play):
    await play(f"{gift('elegance')}\nas gm")
    await play.refused("/gm reassign what:Pod to:hunter keep_owner:true")
    await play("/gm reassign what:Pod to:hunter\ntap reassign")
    assert await owner(play) == (await play.member("hunter")).id
    assert "owner hunter → pilot" in await play("/undo")


async def test_a_craft_goes_with_a_leavers_droids(play):
    await play(gift("elegance"))
    data = json.loads(Path((await play("/privacy export")).files[0]).read_text())
    assert [craft["name"] for craft in data["craft"]] == ["Pod"]
    assert "droids and craft are kept" in await play("/privacy forget\ntap remove")
    await play("as gm\n/gm reassign what:Former member 1 to:hunter\ntap reassign")
    assert await owner(play) == (await play.droid()).owner == (await play.member("hunter")).id


async def test_a_craft_is_sold_like_any_belonging(play):
    await play(f"{gift('elegance')}\n{SEND}")
    assert "under way" in await play.refused("/sell what:Pod price:900")
    await play("wait 25h\n/sell what:Pod price:900\nas gm\ntap approve")
    assert (await play.vessel("Pod"), await play.credits()) == (None, 5900)


@pytest.mark.parametrize("craft", crafts(), ids=lambda craft: craft.name)
def test_a_crafts_entry_shows_the_figures_that_act(craft):
    shown = " ".join(craft.figures.values())
    assert f"×{craft.hyperdrive}" in shown
    assert all(show_code(pips) in shown for pips in craft.rolls.values())


async def test_the_hyperdrive_multiplies_a_trips_time(play):
    await play(f"{gift('elegance')}\n{SEND}")
    await play("wait 479m")
    assert await destination(play) == "Yavin"
    await play("wait 1m")
    assert (await play.vessel("Pod")).place == "Yavin"


@pytest.mark.parametrize(("craft", "most"), [("elegance", 63), ("seeker pod", 30)])
async def test_a_trip_cant_outlast_the_consumables(play, craft, most):
    send = "/field vessel name:Pod destination:Yavin time:"
    assert "consumables" in await play.refused(f"{gift(craft)}\n{send}{most + 1}d")
    await play(f"{send}{most}d")
    assert await destination(play) == "Yavin"


async def test_a_craft_rolls_its_own_dice_with_no_points(play):
    await play(f"as gm\n/gm award to:pilot cp:3\n{gift('elegance')}")
    said = await play("dice 2 2 2 2 2\n/roll what:astrogation vs easy droid:Pod")
    assert "Pod (pilot)" in said
    assert "astrogation 5D" in said
    assert not said.buttons
    assert "Pod (pilot) rolls 4D" in await play("/roll what:4D droid:Pod")
    assert "scan sensors 3D" in await play("/odds what:scan droid:Pod")
    assert "focus sensors" in (await play("? /roll droid:Pod what:")).choices
    assert "Force Point" in await play.refused("/roll what:hull droid:Pod force_point:true")
    assert "Pod rolls astrogation" in await play.refused("/roll what:dodge droid:Pod")
    assert "belongs to" in await play.refused("as hunter\n/roll what:hull droid:Pod")


async def test_the_predators_sensors_add_to_its_droids_skill(play):
    await play(f"{gift('predator')}")
    await play.refused("/roll what:search droid:Pod")
    await play(
        "as gm\n/gm set target:Box field:sensors value:4D\n/field board vessel:Pod droid:Box"
    )
    assert "sensors 6D" in await play("as pilot\n/roll what:search droid:Pod")


async def test_the_elegance_carries_droids_up_to_15_kg(play):
    await play(f"{gift('elegance')}\nas gm")
    for at in range(6):
        await play(f"/droid add model:mse-6 name:Mouse{at} owner:pilot")
    for at in range(5):  # 2.7 kg each
        await play(f"as pilot\n/field board vessel:Pod droid:Mouse{at}")
        assert (await play.droid(f"Mouse{at}")).aboard
    assert "16.2 kg" in await play.refused("/field board vessel:Pod droid:Mouse5")


async def test_its_owner_blows_up_an_elegance_with_what_is_aboard(play):
    blow_up = "/field scrap vessel:Pod self_destruct:true"
    await play(f"{gift('elegance')}\nas hunter\n/droid add model:mse-6 name:Mouse")
    assert "belongs to" in await play.refused(f"/field board vessel:Pod droid:Mouse\n{blow_up}")
    assert "Aboard: Mouse" in await play(f"as pilot\n{blow_up}")
    assert (await play("tap blow_up")).pings == ["hunter"]
    assert (await play("as hunter\ntap approve")).public
    assert (await play.vessel("Pod"), (await play.droid("Mouse")).destroyed) == (None, True)
    assert (await play.droid()).hull == 48
    # 9D, and 6D for starfighter scale.
    assert "Damage 15D" in await play("as gm\n/hit droid:Box amount:self-destruct")


async def test_another_craft_has_no_self_destruct(play):
    said = await play.refused(f"{gift('predator')}\n/field scrap vessel:Pod self_destruct:true")
    assert "no self-destruct" in said


async def test_the_gm_hands_out_a_predator_from_its_entry(play):
    assert not (await play("/datalog name:predator")).options
    await play("as gm\n/datalog name:predator\nchoose pilot\nfill Name:Pod")
    assert await owner(play) == (await play.member()).id


async def test_blowing_up_a_lent_droid_takes_its_borrowers_approval(play):
    await play(f"as gm\n/droid add model:mse-6 name:Mouse owner:pilot\n{gift('elegance')}")
    await play("/field board vessel:Pod droid:Mouse\n/droid lend to:hunter droid:Mouse")
    said = await play("/field scrap vessel:Pod self_destruct:true\ntap blow_up")
    assert (said.pings, (await play.droid("Mouse")).destroyed) == (["hunter"], False)


async def test_a_self_destruct_asks_before_it_names_a_place_from_a_private_thread(play):
    await play(f"{gift('elegance')}\nin general/private-plot\npost @Droidbay\n{SEND}\nwait 9h")
    assert "Yavin" in await play("in general\n/field scrap vessel:Pod self_destruct:true")
    said = await play("tap blow_up")
    assert (said.private, "Yavin" in said, said.taps) == (True, True, ["go_ahead"])
    assert "Yavin" not in play.read_in("general", "hunter")
