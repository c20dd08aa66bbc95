import pytest

from bot.rules.clock import HOUR

CARRY = "/field carry load:hunter droid:Bot"
NO_ROOM = "as gm\n/gm set target:Bot field:weight capacity value:0\nas pilot"
BLOCK = "Type: {}\nDEX 1D, KNO 1D, MEC 1D, PER 1D, STR 1D, TEC 1D\nEquipped With:\n- {}\nMove: {}\n"


async def give(play, model):
    await play(f"as gm\n/droid add model:{model} name:Bot owner:pilot\nas pilot")


async def wound(play, who="hunter", how="incapacitated"):
    await play(f"as gm\n/gm set target:{who} field:wound value:{how}\nas pilot")


async def hours(play, options):
    await play(f"/field travel destination:There droid:Bot {options}")
    journey = (await play.droid("Bot")).journey
    await play("/field halt droid:Bot")
    return (journey.arrives - journey.departed) / HOUR


async def test_a_winch_takes_80_kg_in_whole_loads(play):
    await give(play, "3po")
    await play(f"as gm\n/gm grant droid:Bot item:cargo winch\n{NO_ROOM}")
    assert "takes 80 kg" in await play.refused("/field carry load:ore weight:0.081 droid:Bot")
    assert "80 of 80 kg" in await play("/field carry load:ore weight:0.08 droid:Bot")
    await play.refused("/field carry load:more weight:0.001 droid:Bot")
    await play("tap set_down")
    assert (await play.droid("Bot")).cargo == ()


async def test_a_hopper_takes_5_kg_of_what_is_small(play):
    await give(play, "m38")
    await play(NO_ROOM)
    await play.refused("/field carry load:foam weight:0.001 volume:0.5 droid:Bot")
    await play("/field carry load:moss weight:0.002 droid:Bot")
    assert "5 of 5 kg" in await play("/field carry load:rock weight:0.003 droid:Bot")
    await play.refused("/field carry load:more weight:0.001 droid:Bot")


async def test_a_medevac_bears_one_casualty_whatever_its_capacity(play):
    await give(play, "ght")
    await play(NO_ROOM)
    assert "unhurt" in await play.refused(CARRY)
    await wound(play)
    assert (await play("? /field carry load:hun")).choices == ["@hunter"]
    assert "repulsorlift is carrying hunter" in await play(CARRY)
    await wound(play, "pilot", "wounded")
    assert "one person at a time" in await play.refused("/field carry load:me droid:Bot")
    await play.refused("/field carry load:ore weight:0.01 droid:Bot")


async def test_another_droid_needs_the_capacity_for_a_person(play):
    await wound(play)
    assert "overload Box: 80 kg" in await play.refused("/field carry load:hunter")
    await give(play, "m38")
    assert "load is 80 kg" in await play(CARRY)


async def test_a_casualty_goes_where_the_droid_goes(play):
    await give(play, "ght")
    await wound(play)
    await play(f"{CARRY}\n/field travel destination:Clinic distance:5 droid:Bot\nwait 1h")
    assert "Carried by Bot · 📍 Clinic" in await play("as hunter\n/me")
    await play(
        "as pilot\n/field drop droid:Bot\n/field travel destination:Far distance:5 droid:Bot"
    )
    hunter = await play.character("hunter")
    assert (hunter.carrier, hunter.place) == (None, "Clinic")


@pytest.mark.parametrize(
    "line", ["/field drop", "/field place place:Bar", "/field vessel name:Tub class:starfighter"]
)
async def test_the_conscious_are_asked_and_can_get_down(play, line):
    await give(play, "ght")
    await wound(play, how="wounded")
    await play(CARRY)
    assert (await play.character("hunter")).carrier is None
    await play("as hunter\ntap approve")
    assert (await play.character("hunter")).carrier == (await play.droid("Bot")).id
    await play(line)
    assert (await play.character("hunter")).carrier is None


async def test_a_seized_droid_leaves_its_casualty_behind(play):
    await give(play, "ght")
    await wound(play)
    await play(f"{CARRY}\nas gm\n/gm seize droid:Bot place:Lair")
    hunter = await play.character("hunter")
    assert (hunter.carrier, hunter.place) == (None, "")


async def test_an_npc_that_is_hidden_again_leaves_the_load(play):
    await give(play, "ght")
    await play("as gm\n/npc add model:stormtrooper name:Tk\n/npc reveal droid:Tk")
    await wound(play, "Tk")
    await play("/field carry load:Tk droid:Bot\nas gm\ntap approve")
    assert "Carrying Tk" in await play.details("Bot")
    await play("/npc hide droid:Tk\nas pilot")
    assert "Tk" not in await play.details("Bot")


async def test_thrusters_cross_space_at_move_15(play):
    await give(play, "hatchling")
    # A quarter of 2.88 km/h for each point of Move.
    assert await hours(play, "distance:108 terrain:space") == 10
    assert await hours(play, "distance:108") == 25
    assert "Move 6 (repulsorlift), 15 in space" in await play("/droid sheet droid:Bot")
    refusal = await play.refused("/field travel destination:X distance:1 terrain:space droid:Box")
    assert "can't cross space" in refusal


async def test_nobody_wounded_is_carried_through_space(play):
    await give(play, "hatchling")
    await wound(play)
    trip = "/field travel destination:X distance:1 terrain:space droid:Bot"
    assert "open space" in await play.refused(f"{CARRY}\n{trip}")


async def test_a_runner_walks_only_beside_someone(play):
    await give(play, "le-vo")
    assert "Top speed 34.6 km/h" in await play.details("Bot")
    assert await hours(play, "distance:86.4 along:true") == 15
    assert await hours(play, "distance:86.4") == 10


async def test_the_same_legs_on_another_model_have_no_run(play):
    await give(play, "k4")
    assert "at a run" not in await play("/droid sheet droid:Bot")


@pytest.mark.parametrize(
    ("model", "part", "move", "shown"),
    [
        ("Drone", "Thruster package", "6 (in air), 15 (in space)", "6 (repulsorlift), 15 in space"),
        ("LE-VO Droid", "Legs", "8 (walking)/12 (running)", "Move 8 (legs), 12 at a run"),
    ],
)
async def test_an_imported_droid_has_the_same_moves(play, tmp_path, model, part, move, shown):
    file = tmp_path / "block.txt"
    file.write_text(BLOCK.format(model, part, move))
    await play(f"as gm\n/droid import file:{file} name:Bot degree:2\ntap import")
    assert shown in await play("/droid sheet droid:Bot")


@pytest.mark.parametrize(
    ("leave", "back"),
    [
        ("/gm seize droid:Bot how:stolen", "/gm seize droid:Bot how:returned"),
        ("/droid retire droid:Bot", "/droid retire droid:Bot back:true"),
    ],
)
async def test_an_undo_puts_nobody_back_on_a_droid_that_has_left_play(play, leave, back):
    await give(play, "ght")
    await wound(play)
    await play(f"{CARRY}\n/field drop droid:Bot\nas gm\n{leave}\n/undo entry:sets down\ntap undo")
    assert (await play.character("hunter")).carrier is None
    await play(f"{back}\n/field place place:Lair droid:Bot")
    assert "Lair" not in await play("as hunter\n/me")


async def test_a_craft_takes_no_person(play):
    await give(play, "viper")
    await wound(play)
    await play(f"as gm\n/droid add model:predator name:Pod owner:pilot\nas pilot\n{CARRY}")
    board = "/field board vessel:Pod droid:Bot"
    send = "/field vessel name:Pod destination:Far time:1d"
    assert "no room for hunter" in await play.refused(board)
    await play(f"/field drop droid:Bot\n{board}\n{CARRY}")
    assert "no room for hunter" in await play.refused(send)
    await play(f"/field drop load:hunter droid:Bot\n{send}")
    assert (await play.vessel("Pod")).destination == "Far"
    assert "Far" not in await play("as hunter\n/me")
