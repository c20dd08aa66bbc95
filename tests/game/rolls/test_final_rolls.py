"""A roll becomes final, and nobody can rig, hide or fake one."""

import pytest

from bot.model.records import Request

MISS = "dice 2 2 2 2\n/roll con vs:difficult"


@pytest.mark.parametrize(
    ("since", "spent"),
    [
        ("wait 60m", 1),
        ("down 3d", 1),
        ("wait 61m", 0),
        ("as gm\n/gm set target:Rhea field:wound value:killed\nas pilot", 0),
    ],
)
async def test_a_point_can_be_added_for_an_hour_of_play_by_one_who_can_act(crew, since, spent):
    await crew(f"{MISS}\n{since}\ntap add_cp")
    assert (await crew.character()).cp == 6 - spent


async def test_adding_a_point_does_not_keep_the_roll_open_for_longer(crew):
    await crew(f"{MISS}\nwait 50m\ntap add_cp\nwait 50m\ntap add_cp")
    assert (await crew.character()).cp == 5


async def test_a_deleted_posts_rolls_stay_in_the_channel_and_in_everyones_history(crew):
    await crew("dice 2 1 1 1\n/say droid:me text:I lie [[con vs difficult]]")
    await crew("menu Delete droid post on I lie\ntap delete")
    seen = crew.read_in("general", "hunter"), await crew("as hunter\n/log show:rolls")
    assert [("con vs difficult: 🎲 5" in text, "I lie" in text) for text in seen] == [
        (True, False)
    ] * 2


@pytest.mark.parametrize("targets", ["Trooper 1", "Trooper 1, Trooper 2, Trooper 3"])
@pytest.mark.parametrize("shown", ["known", "seen"])
async def test_a_players_modifier_shows_on_an_attack_and_the_gm_has_the_dice(crew, targets, shown):
    await crew(f"as gm\n/npc add model:stormtrooper name:Trooper count:3 shown:{shown}")
    await crew("dice 5 5 5 2 2\n/fight start foes:Trooper")
    assert "+4D" in await crew(f'as pilot\n/attack target:"{targets}" mod:+4D')
    assert any("Blaster" in it.text and "🎲" in it.text for it in (await crew.entries())[-3:])


@pytest.mark.parametrize("rigged", ["search -10", "search -1D", 'search \\"and trips\\"'])
async def test_a_player_names_only_the_skill_of_their_opponent(crew, rigged):
    await crew.refused(f'/oppose what:con against:hunter their_skill:"{rigged}"')


@pytest.mark.parametrize("against", ["gm", "Guard", "Butler", "hunter"])
async def test_an_opponents_skill_is_read_with_the_askers_rights(crew, against):
    await crew("as gm\n/npc add model:stormtrooper name:Guard shown:seen")
    await crew("/npc add model:3po name:Butler shown:seen")
    probes = ["Vader search", "Kay search", "damage", "onboard blaster damage", "rifle damage"]
    lines = [f'as pilot\n/oppose what:con against:{against} their_skill:"{it}"' for it in probes]
    without_secrets = [await crew(line) for line in lines]
    await crew(
        'as gm\n/npc add model:thug name:Vader\n/gm secret droid:Butler part:"onboard blaster"'
    )
    await crew("/npc add model:r2 name:Kay\n/gm grant droid:Guard item:sporting blaster")
    assert [await crew(line) for line in lines] == without_secrets
    assert "rifle" not in "".join(without_secrets[:3])
    assert (await crew.worlds())[0].all(Request) == []


@pytest.mark.parametrize(
    ("name", "signed"),
    [
        ("GM edit: Rhea gets a lightsaber", True),
        ("droidbay", True),
        ("Dr\N{CYRILLIC SMALL LETTER O}idbay", True),
        ("hunter", True),
        ("Guard", True),
        ("Guard 2", True),
        ("Vader", False),
        ("Dogma", False),
        ("Bounty hunter", False),
    ],
)
async def test_a_post_that_could_pass_for_anothers_names_its_player(play, name, signed):
    await play("as gm\n/npc add model:thug name:Guard count:2 shown:seen")
    await play(f'/npc add model:thug name:Vader\nas pilot\n/droid edit name:"{name}"')
    post = (await play("/say text:Move along")).messages[-1]
    assert post.author == (f"{name} (played by pilot)" if signed else name)


async def test_the_gm_hears_when_a_point_changes_a_secret_roll(crew):
    await crew("/roll dodge vs heroic droid:me secret:true\ntap add_cp")
    assert "A Character Point raised it" in await crew("as gm\n/me")
