import pytest

from tests.fighting import conditions_of, the_fight, thrown

HOLE = "as gm\n/hit droid:Box amount:9 tank:external"
FIGHT = "as gm\n/npc add model:thug name:Thug\ndice 5 5 2 2\n/fight start foes:Thug"


@pytest.fixture
async def armed(play):
    await play("as gm\n/gm grant droid:Box item:onboard flame projector")
    return play


async def next_round(play, faces=""):
    await play("as gm\n/fight next")
    return await play(f"{faces}\n/fight next")


async def is_holed(play):
    [tank] = (part.weapon for part in (await play.droid()).gear if "flame" in part.name)
    return tank.ammo is not None and tank.fired == tank.ammo


@pytest.mark.parametrize(("faces", "holed"), [("3 3 3 3", False), ("4 3 3 3", True)])
async def test_an_external_tank_resists_with_3d(armed, faces, holed):
    hit = f"dice {faces} 3 3 3\n/hit droid:Box amount:4D tank:external"
    assert await thrown(armed, hit) == "4D 3D"
    assert (await is_holed(armed), (await armed.droid()).hull) == (holed, 48)


async def test_an_internal_tank_is_safe_until_its_droid_is_heavily_damaged(armed):
    inside = "/hit droid:Box amount:9 tank:internal"
    assert "heavily damaged" in await armed.refused(inside)
    await armed(f"/hit droid:Box amount:30\n{inside}")
    assert await is_holed(armed)


async def test_a_holed_tank_corrodes_each_round_until_it_is_washed_off(armed):
    await armed(f"{FIGHT}\n{HOLE}")
    assert "corroding" in await armed("/fight show")
    # 3D of 12 against the R2's 1D of 4 is a margin of 8, at 3 hull each.
    assert "Box corrodes" in await next_round(armed, "dice 4 4 4 4 5 5 2 2")
    assert (await armed.droid()).hull == 24
    assert "on your turn" in await armed.refused("as pilot\ntap wash_off")
    await armed("as gm\n/fight next")
    assert "on your turn" in await armed.refused("as hunter\ntap wash_off")
    assert (await armed("as pilot\ntap wash_off")).public
    assert await conditions_of(armed, await armed.droid()) == []
    assert (await armed.droid()).combat.turn.taken == 1
    await next_round(armed, "dice 5 5 5 2")
    assert (await armed.droid()).hull == 24


async def test_outside_a_fight_the_gm_counts_the_rounds(armed):
    assert await thrown(armed, f"{HOLE}\ndice 4 4 4 4\ntap pass_round") == "3D 1D"
    assert (await armed.droid()).hull == 24


async def test_a_holed_tank_is_empty_until_a_reload(armed):
    assert "is empty" in await armed.refused(f"{HOLE}\n{HOLE}")
    assert "out of ammunition" in await armed.refused("as pilot\n/roll flame projector damage")
    assert "200 credits" in await armed("/buy item:reload")


async def test_only_a_droid_with_a_tank_can_be_hit_there(play):
    assert "no flame projector" in await play.refused(HOLE)
    assert "no ion or stun" in await play.refused(f"{HOLE} kind:ion")


async def test_a_hit_on_a_seen_npcs_tank_is_told_without_its_dice(play):
    await play("as gm\n/npc add model:r2 name:Rust")
    await play("/gm grant droid:Rust item:onboard flame projector\n/fight start foes:Rust")
    await play("dice 5 5 5 5 3 3 3\n/hit droid:Rust amount:4D tank:external")
    read = play.read_in("general", "pilot")
    assert ("tank is holed" in read, "20 against resistance 9" in read) == (True, True)
    assert "resists with" not in read


async def test_a_speeders_weapon_does_2d_more_to_a_tank(armed):
    assert await thrown(armed, "/hit droid:Box amount:4D scale:speeder tank:external") == "6D 3D"


async def test_a_destroyed_droid_corrodes_no_further(armed):
    await armed(f"{FIGHT}\n{HOLE}\n/hit droid:Box amount:48")
    assert (await armed.droid()).destroyed
    assert "3D 1D" not in await thrown(armed, "/fight next")
    assert (await the_fight(armed)).round == 2
