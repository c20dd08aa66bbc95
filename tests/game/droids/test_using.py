import pytest

from bot.data.datalog import models
from bot.rules.actors.droid import Droid
from bot.rules.combat.weapons import skill_for, weapons_of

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
    said = await play("/droid use")
    assert "is empty" in said
    assert said.options == []
    assert "Yavin is overwritten" in await play("/droid jumps store:Yavin\n/droid jumps store:Hoth")
    assert "takes a scomp-link" in await play.refused("/droid use part:buffer")
    await fit(play, "scomp-link", droid="Goldie")
    assert "Hoth stays" in await play("as hunter\ndice 2\n/droid use\nchoose astrogation buffer")
    await play("as gm\n/gm award to:Goldie cp:3\nas hunter")
    said = await play("dice 5 6 2\n/droid use part:buffer cp:2")
    goldie = await play.droid("Goldie")
    assert (said.buttons, goldie.jumps, goldie.cp) == ([], (), 2)


async def test_an_automap_and_a_line_caster_know_their_difficulty(play):
    await fit(play, "internal automap", "line caster")
    assert "11 (Moderate)" in await play(f"/droid use\n{PASS}\nchoose internal automap")
    assert "❌ pilot fails" in await play("/droid use part:automap myself:true")
    assert "16 (Difficult)" in await play("/droid use part:caster setting:30")
    assert "6 (Easy)" in await play("/droid use part:caster\npress short")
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
    assert "ammo 9/10" in await play("/droid use part:laser\npress weld")
    assert "takes 3 rounds" in await play("dice 6 4 5 3\n/droid use part:laser setting:wired")
    assert "strain" not in await play("/droid use part:laser setting:weld\n" * 5)
    assert "/droid use" in await play.refused("/roll welding laser damage")
    assert "overheats" in await play("dice 2 4 4 2\n/droid use part:laser setting:weld")
    assert (await play.droid()).hull < 48


async def test_a_skill_roll_spends_the_shot_and_its_damage_roll_no_second(play):
    await fit(play, "onboard grenade launcher")
    assert "ammo 2/3" in await play("/roll missile weapons")
    said = await play("/roll grenade launcher damage")
    assert ("damage 5D" in said, "ammo 2/3" in said) == (True, True)
    assert "ammo 0/3" in await play("/roll missile weapons\n/roll missile weapons")
    assert "out of ammunition" in await play.refused("/roll missile weapons")
    await play("/buy item:reload\ntap buy")
    assert await play.credits() == 5000 - 3 * 200


async def test_a_note_says_which_gun_is_fired(play):
    await give(play, "k4", "Kay", "onboard blaster")
    assert "ammo" not in await play("/roll blaster")
    assert "onboard blaster: ammo 99/100" in await play("/roll blaster note:onboard")


async def test_a_launcher_does_the_damage_of_its_load(play):
    await fit(play, "onboard grenade launcher")
    await play("/buy item:reload option:ion grenade\ntap buy\nas gm\ntap approve\nas pilot")
    assert "damage 7D" in await play("/roll grenade launcher damage")
    assert await play.credits() == 5000 - 3 * 300


async def test_a_launcher_blasts_several_and_fires_every_other_round(play):
    await give(play, "zq", "Zed", "onboard grenade launcher")
    await play("as gm\n/npc add model:thug name:Thug count:2\ndice 5 5 2 2\n/fight start foes:Thug")
    shoot = "as hunter\n/attack target:everyone who:Zed weapon:launcher"
    said = await play(f"{shoot} mod:-100 actions:2")
    assert ("Thug 1 ducks" in said, "Thug 2 ducks" in said) == (True, True)
    assert "ready in round 3" in await play.refused(shoot)


async def test_no_bath_holds_a_droid_above_speeder_scale(play):
    await play.refused("/buy item:hand oiling")
    await give(play, "i-c2", "Big")
    assert "too big" in await play.refused("/buy item:oil bath")
    await play("/buy item:hand oiling\ntap buy")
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
    [held] = (found for found in weapons_of(book, droid) if found.part.name == weapon)
    assert skill_for(book, droid, held) == skill


async def test_with_no_options_it_shows_the_odds_and_throws_nothing(play):
    await give(play, "3po", "Goldie", "internal automap")
    before = len(await play.entries())
    said = await play("/droid use")
    assert (said.private, said.options) == (True, ["internal automap"])
    assert "% at Moderate 11" in said
    assert len(await play.entries()) == before


async def test_parts_and_settings_are_suggested_for_the_droid_that_has_them(play):
    await fit(play, "cargo winch")
    await play("as gm\n/droid add model:3po name:Goldie owner:pilot\nas pilot")
    assert (await play("? /droid use part:")).choices == ["arc welder", "cargo winch"]
    assert (await play("? /droid use droid:Goldie part:")).choices == []
    assert (await play("? /droid use part:arc setting:")).choices == ["1D", "2D", "3D", "4D", "5D"]
    assert "80 kg on bad footing" in (await play("? /droid use part:winch setting:")).choices
    assert (await play("? /droid use part:winch setting:60 kg")).choices == []
    assert (await play("? /droid use part:zzz setting:")).choices == []


async def test_more_leads_to_a_part_only_for_a_running_droid_that_has_one(play):
    await give(play, "3po", "Goldie")
    assert "Use a part" not in (await play("/status\ntap more")).options
    said = await play("as pilot\n/status\ntap more\nchoose Use a part\npress 2D")
    assert "sets its arc welder to 2D" in said
    assert "Use a part" not in (await play("/droid off\n/status\ntap more")).options


@pytest.mark.parametrize(
    ("load", "difficulty"),
    [
        ("10", "3 (Very Easy)"),
        ("50kg", "6 (Easy)"),
        ("80 kg", "11 (Moderate)"),
        ("80 kg on bad footing", "16 (Difficult)"),
    ],
)
async def test_a_hoist_is_harder_with_weight_and_bad_footing(play, load, difficulty):
    await fit(play, "cargo winch")
    assert difficulty in await play(f'/droid use part:winch setting:"{load}"')


async def test_a_winch_bears_80_kg_and_a_heavy_one_adds_a_die(play):
    await fit(play, "cargo winch, heavy")
    assert "bears 80 kg" in await play.refused("/droid use part:winch setting:81")
    assert "isn't a load" in await play.refused("/droid use part:winch setting:lots")
    assert "lifting 3D" in await play("/droid use part:winch\nchoose 50 kg")
