"""Character Points and extra time on a job, and what a miss does to the next try."""

import pytest

from tests.quotes import quote_of

MISS = "/buy item:sensors\ndice 2 3\ntap install"
POINTS = "as gm\n/gm award to:pilot cp:10\nas pilot"


async def test_a_character_point_saves_a_datacard(play):
    await play(f"{POINTS}\n{MISS}")
    await play("dice 1\ntap add_cp")
    assert (await play.code("sensors"), (await play.character()).cp) == ("3D", 9)
    assert await play.credits() == 5000 - 113
    assert "already" in await play.refused("tap retry")


async def test_points_are_offered_only_where_they_could_save_the_roll(play):
    assert "add_cp" not in (await play(MISS)).taps
    far = await play(f"{POINTS}\n/buy item:lifting by:me\ndice 1 1\ntap install")
    assert "add_cp" not in far.taps
    await play("/buy item:lifting by:me\ndice 5 5\ntap install")
    assert "add_cp" in (await play("dice 1\ntap add_cp")).taps
    assert "add_cp" not in (await play("dice 1\ntap add_cp")).taps


async def test_each_missed_datacard_can_be_saved_once(play):
    await play(f"{POINTS}\n/buy item:sensors dice:3\ndice 2 2 5 5 2 3\ntap install")
    await play("dice 1\ntap add_cp")
    assert await play.code("sensors") == "4D"
    assert "add_cp" not in (await play("dice 2\ntap add_cp")).taps
    assert await play.code("sensors") == "5D"


async def test_a_saved_part_leaves_the_inventory_and_no_setback(play):
    await play(f"{POINTS}\n/buy item:internal comlink by:me\ndice 5 5\ntap install")
    await play("dice 2\ntap add_cp")
    assert (await play.droid()).gear[-1].name == "internal comlink"
    assert ((await play.member()).inventory, (await play.droid()).setbacks) == ((), ())


async def test_an_undone_purchase_cannot_be_saved(play):
    await play(f"{POINTS}\n{MISS}")
    await play(f"as gm\n/undo entry:{(await play.entries())[-1].ref}\ntap undo\nas pilot")
    assert "undone" in await play.refused("tap add_cp")


async def test_another_players_points_take_their_yes(play):
    await play("as gm\n/gm award to:hunter cp:2\nas pilot\n/buy item:sensors by:hunter")
    await play("tap install\nas hunter\ndice 2 3\ntap take_job")
    await play("as pilot\ntap ask_for_cp\nas hunter\ndice 3\ntap spend_it")
    assert (await play.code("sensors"), (await play.character("hunter")).cp) == ("3D", 1)


async def test_a_character_point_saves_a_repair_but_not_a_later_hit(play):
    miss = "as gm\n/hit droid:Box amount:3\nas pilot\n/fix by:me\ndice 2 3\ntap repair"
    await play(f"{POINTS}\n{miss}\ndice 2\ntap add_cp")
    assert (await play.droid()).hull == 48
    await play(f"{miss}\nas gm\n/hit droid:Box amount:20\nas pilot")
    assert "is final" in await play.refused("tap add_cp")


async def test_twice_the_time_adds_a_die_up_to_three(play):
    await play("/buy item:lifting by:me")
    for dice in (3, 4, 5):
        said = await play("tap more_time")
        assert f"droid programming {dice}D" in said
    assert ("usual_time" in said.taps, "ready in 8 days" in said) == (True, True)
    assert "ready in 8 days" in await play("dice 4 4 4 4 4\ntap install")
    assert await play.code("lifting") is None
    await play("wait 8d")
    assert await play.code("lifting") == "2D"


async def test_a_roll_that_passes_by_10_takes_half_the_time(play):
    assert "1 hour of work" in await play("/buy item:sensors by:me\ndice 6 5 5\ntap install")


async def test_a_destroyed_part_makes_the_next_one_harder(play):
    await play("/buy item:internal comlink\ndice 1 6\ntap install\ndown 40d")
    assert (await quote_of(play, "/buy item:internal comlink")).targets == [16]
    await play("/buy item:wheels move:9\ndice 1 6\ntap install")
    assert (await quote_of(play, "/buy item:wheels move:10")).targets == [11]


async def test_skillware_says_what_hardware_it_lacks(play):
    assert "no vocabulator" in await play("/buy item:languages")
    assert "no vocabulator" in await play("dice 6 6 5 5\ntap install")
    await play("as hunter\n/droid add model:3po name:Goldie")
    assert "⚠️ With no" not in await play("/buy item:languages")


async def test_a_tutor_takes_three_subjects(play):
    await play("as hunter\n/droid add model:tts-15 name:Tutor")
    for subject in ("mathematics", "languages", "sciences"):
        await play(f"/buy item:education pack by:me\nchoose {subject}\ntap install")
    assert "3 subjects" in await play.refused("/buy item:module option:cultures by:me")
    assert "permanent" in await play.refused("/workshop remove part:mathematics")
    assert await play.credits("hunter") == 5000


async def test_a_missed_install_is_final_after_an_hour(play):
    assert "final" in await play.refused(f"{POINTS}\n{MISS}\nwait 61m\ntap add_cp")


@pytest.mark.parametrize(("wild", "offered"), [(2, True), (1, False)])
async def test_no_point_is_offered_for_a_part_that_a_wild_one_destroyed(play, wild, offered):
    said = await play(f"{POINTS}\n/buy item:scomp-link by:me\ndice {wild} 2\ntap install")
    assert ("add_cp" in said.taps, len((await play.member()).inventory)) == (offered, offered)
