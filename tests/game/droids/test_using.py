import pytest

from bot.data.datalog import models
from bot.rules.droid import Droid
from bot.rules.weapons import skill_for, weapons_of

PASS = "dice 5 5 5 5"


async def fit(play, *items, droid="Box"):
    grants = "".join(f'/gm grant droid:{droid} item:"{item}"\n' for item in items)
    await play(f"as gm\n{grants}as pilot")


async def give(play, model, name, *items):
    await play(f"as gm\n/droid add model:{model} name:{name} owner:hunter")
    await fit(play, *items, droid=name)
    await play("as hunter")


async def test_a_buffer_is_overwritten_and_emptied_by_passing_its_jump_on(play):
    await give(play, "3po", "Goldie", "astrogation buffer")
    assert "is empty" in await play.refused("/droid use")
    assert "Yavin is overwritten" in await play("/droid jumps store:Yavin\n/droid jumps store:Hoth")
    assert "takes a scomp-link" in await play.refused("/droid use")
    await fit(play, "scomp-link", droid="Goldie")
    assert "Hoth stays" in await play("as hunter\ndice 2\n/droid use")
    await play("as gm\n/gm award to:Goldie cp:3\nas hunter")
    said = await play("dice 5 6 2\n/droid use cp:2")
    goldie = await play.droid("Goldie")
    assert (said.buttons, goldie.jumps, goldie.cp) == ([], (), 2)


async def test_an_automap_and_a_line_caster_know_their_difficulty(play):
    await fit(play, "internal automap", "line caster")
    assert "passes Moderate 11" in await play(f"/droid use\n{PASS}\npress internal automap")
    assert "pilot rolls" in await play("/droid use part:automap myself:true")
    assert "Difficult 16" in await play("/droid use part:caster setting:30")
    assert "Easy 6" in await play("/droid use part:caster\npress short")
    assert "reaches 50 m" in await play.refused("/droid use part:caster setting:51")
    await play.refused("/droid use part:automap setting:loud")


async def test_a_welder_keeps_its_setting(play):
    await play("/droid use\npress 2D")
    assert "damage 2D" in await play("/roll arc welder damage")
    await play.refused("/droid use setting:6D")
    assert "damage 5D" in await play("/droid use setting:5D\n/roll arc welder damage")


async def test_rifles_on_stun_can_be_set_to_kill(play):
    await give(play, "le-vo", "Cop")
    hit = """as gm\n/hit droid:Box amount:"Cop's two blaster rifles" """
    assert "unharmed by stun" in await play(hit)
    assert "Damage 5D" in await play(f"as hunter\n/droid use setting:kill\n{hit}")


async def test_a_wired_laser_strains_the_droid_after_five_rounds(play):
    await fit(play, "welding laser")
    assert "ammo 9/10" in await play("/droid use part:laser")
    assert "takes 3 rounds" in await play("dice 6 4 5 3\n/droid use part:laser setting:wired")
    assert "strain" not in await play("/droid use part:laser\n" * 5)
    assert "/droid use" in await play.refused("/roll welding laser damage")
    assert "overheats" in await play("dice 2 4 4 2\n/droid use part:laser")
    assert (await play.droid()).hull < 48


async def test_a_skill_roll_spends_the_shot_and_its_damage_roll_no_second(play):
    await fit(play, "onboard grenade launcher")
    assert "ammo 2/3" in await play("/roll missile weapons")
    said = await play("/roll grenade launcher damage")
    assert ("damage 5D" in said, "ammo 2/3" in said) == (True, True)
    assert "ammo 0/3" in await play("/roll missile weapons\n/roll missile weapons")
    assert "out of ammunition" in await play.refused("/roll missile weapons")
    await play("/buy item:reload\npress Buy")
    assert await play.credits() == 5000 - 3 * 200


async def test_a_note_says_which_gun_is_fired(play):
    await give(play, "k4", "Kay", "onboard blaster")
    assert "ammo" not in await play("/roll blaster")
    assert "onboard blaster: ammo 99/100" in await play("/roll blaster note:onboard")


async def test_a_launcher_does_the_damage_of_its_load(play):
    await fit(play, "onboard grenade launcher")
    await play("/buy item:reload option:ion grenade\npress Buy\nas gm\npress Approve\nas pilot")
    assert "damage 7D" in await play("/roll grenade launcher damage")
    assert await play.credits() == 5000 - 3 * 300


async def test_a_launcher_blasts_several_and_fires_every_other_round(play):
    await give(play, "zq", "Zed", "onboard grenade launcher")
    await play("as gm\n/npc add model:thug name:Thug count:2\ndice 5 5 2 2\n/fight start foes:Thug")
    shoot = "as hunter\n/attack target:everyone who:Zed weapon:launcher"
    assert "of 2 attacks" in await play(f"{shoot} mod:-100 actions:2")
    assert "ready in round 3" in await play.refused(shoot)


async def test_no_bath_holds_a_droid_above_speeder_scale(play):
    await play.refused("/buy item:hand oiling")
    await give(play, "i-c2", "Big")
    assert "speeder scale" in await play.refused("/buy item:oil bath")
    await play("/buy item:hand oiling\npress Buy")
    assert await play.credits("hunter") == 4000


@pytest.mark.parametrize(
    ("alias", "weapon", "skill"),
    [
        ("Hatchling", "welding lasers", "blaster: welding tools"),
        ("IG", "sonic stunner", "energy weapons: sonic stunner"),
        ("IG", "flamethrower", "flamethrower"),
        ("IG", "grenade launcher", "missile weapons"),
        ("Stiletto", "light blaster cannon", "blaster: stun bolt"),
        ("TS-Arach", "small blaster", "blaster: mounted"),
        ("TS-Arach", "pesticide dispensers", "pesticide hose"),
        ("Wanderer", "stun blaster", "blaster: stun blaster"),
    ],
)
def test_a_stock_weapon_is_fired_with_the_skill_printed_for_it(book, alias, weapon, skill):
    [sheet] = (model.sheet for model in models() if alias in model.aliases)
    droid = Droid(id="0" * 12, name="D", model="D", sheet=sheet, hull=1, max_hull=1, ic=1, max_ic=1)
    [held] = (it for it in weapons_of(book, droid) if it.part.name == weapon)
    assert skill_for(book, droid, held) == skill
