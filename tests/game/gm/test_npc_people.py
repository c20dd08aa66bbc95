"""NPCs who are people, and the three degrees to which the players know of one."""

import pytest

from bot.rules.gear.counts import count_gear
from tests.sheets import saved


@pytest.fixture
async def troopers(play):
    await play("as gm\n/npc add model:stormtrooper name:Trooper count:3")
    return play


async def test_a_hidden_batch_rolls_on_one_card_for_the_gm_alone(troopers):
    said = await troopers("dice 2 2 2 3 3 3 4 4 4\n/npc roll who:Trooper what:blaster vs:9")
    assert said.private
    assert "2 succeed" in said
    assert "Trooper 3: 12 on 3D" in said  # 4D, less 1D for the armor
    assert "Trooper" not in await troopers("as pilot\n/log")


async def test_a_seen_batch_shows_its_totals_and_not_its_dice(troopers):
    await troopers("/npc reveal droid:Trooper shown:seen")
    said = await troopers("dice 2 2 2 3 3 3 4 4 4\n/npc roll who:Troopers what:blaster")
    assert said.public
    assert "Trooper 3: 12" in said
    assert "3D" not in said + await troopers("as pilot\n/log")
    await troopers.refused('/character sheet who:"Trooper 1"')
    assert "on 3D" in str([entry.text for entry in await troopers.entries()])


async def test_a_known_npc_shows_its_sheet(troopers):
    await troopers('/npc reveal droid:"Trooper 1"')
    assert "blaster 4D" in await troopers('as pilot\n/character sheet who:"Trooper 1"')
    await troopers.refused('/roll blaster droid:"Trooper 1"')


async def test_whoever_speaks_is_seen_under_a_number_that_hides_the_rest(troopers):
    said = await troopers('dice 3 3 3\n/npc say who:"Trooper 3" text:"*Halt!* [[blaster]]"')
    post = next(message for message in said.messages if not message.private_to)
    assert (post.author, "3D" in post.text, "9" in post.text) == ("Trooper 1", False, True)
    assert [(await troopers.npc(f"Trooper {n}")).seen for n in (1, 2, 3)] == [True, False, False]


async def test_a_player_opposes_a_seen_npc_and_cannot_name_a_hidden_one(troopers):
    await troopers('/npc reveal droid:"Trooper 1" shown:seen\nas pilot')
    await troopers.refused('/oppose what:4D against:"Trooper 2"')
    assert (
        await troopers('dice 2 2 2 2\n/oppose what:4D against:"Trooper 1" their_skill:search')
    ).public
    said = await troopers("as gm\ndice 5 5\ntap roll")
    assert said.public
    assert "Trooper 1 wins at search against pilot: 10 against 8" in said
    assert "2D" not in said


async def test_a_pasted_block_makes_a_batch(play, tmp_path):
    await play(f"as gm\n/npc add file:{saved(tmp_path)} name:Pirate count:2\ntap add")
    assert (await play.npc("Pirate 2")).skills["blaster"] == 15


async def test_a_pasted_droid_stays_a_droid(play):
    [path] = (await play('/droid export format:"stat block"')).files
    await play(f"as gm\n/npc add file:{path} name:Probe count:2\ntap add")
    assert (await play.droid("Probe 2")).hidden


@pytest.mark.parametrize("model", ["kligson", "thugs", '"army officer"', '"rebel"'])
async def test_the_cast_and_the_opponents_go_by_their_names(play, model):
    await play(f"as gm\n/npc add model:{model} name:Someone")
    assert (await play.npc("Someone")).has_attributes


async def test_the_gm_sets_an_npcs_figures_and_clears_it_away(troopers):
    assert (await troopers('/gm set target:"Trooper 1" field:"force points" value:1')).private
    assert "blaster 7D" in await troopers('/npc roll who:"Trooper 1" what:"blaster +1 FP"')
    await troopers("/npc clear name:Trooper\ntap clear")
    assert await troopers.npc("Trooper 1") is None
    await troopers("/undo\ntap undo")
    assert await troopers.npc("Trooper 1")


async def test_clearing_asks_again_if_more_npcs_have_come(troopers):
    await troopers("/npc clear\n/npc add model:k4 name:Guard")
    assert "clear" in (await troopers("tap clear")).taps
    assert await troopers.npc("Trooper 1")


async def test_clearing_retires_a_known_droid_and_deletes_the_rest(troopers):
    await troopers("/npc add model:k4 name:Guard shown:known\n/npc add model:k4 name:Lurker")
    await troopers("/npc clear\ntap clear")
    assert (await troopers.droid("Guard")).retired
    assert (await troopers.droid("Lurker"), await troopers.npc("Trooper 1")) == (None, None)


@pytest.mark.parametrize(("name", "button"), [("Trooper 2", "gear"), ("Guard", "sheet")])
async def test_the_list_opens_each_kind_of_npc(troopers, name, button):
    said = await troopers(f"/npc add model:k4 name:Guard\n/npc list\nchoose {name}")
    assert name in said.splitlines()[0]
    assert button in said.taps
    assert said.taps.count("back") == 1


async def test_a_batch_is_hidden_again(troopers):
    await troopers("/npc reveal droid:Trooper\n/npc hide droid:Trooper")
    await troopers.refused('as pilot\n/character sheet who:"Trooper 2"')


async def test_the_gm_gives_a_character_gear_for_nothing(crew):
    assert (await crew("as gm\n/gm grant droid:Rhea item:vibroblade")).public
    rhea = await crew.character()
    assert (rhea.gear[-1].name, await crew.credits()) == ("Vibroblade", 2300)
    assert "any gear called" in await crew.refused("/gm grant droid:Rhea item:astrogation")


async def test_gear_for_a_hidden_npc_is_given_in_private(crew):
    await crew("as gm\n/npc add model:thug name:Lurk")
    assert (await crew("/gm grant droid:Lurk item:frag grenade")).private
    assert "Lurk" not in await crew("as pilot\n/log")


async def test_a_grant_goes_to_the_player_of_that_name_and_not_a_droid_of_a_like_one(play):
    await play("as Bo\n/me\nas gm\n/gm grant droid:Bo item:medpac")
    assert count_gear((await play.character("Bo")).gear) == {"medpac": 1}


@pytest.mark.parametrize("count", [0, 1, 5])
async def test_setting_a_number_carried_counts_each_one_in_a_stack(crew, count):
    await crew(f"as gm\n/gm set target:Rhea field:2 medpacs value:{count}")
    assert count_gear((await crew.character("pilot")).gear)["medpac"] == count
