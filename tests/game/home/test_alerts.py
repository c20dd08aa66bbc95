"""A player is told when their droid is badly harmed, with the button that deals with it."""

import pytest


def alerts(said):
    return [message for message in said.messages if message.pings]


@pytest.mark.parametrize(
    ("harm", "news", "button"),
    [
        ("/hit droid:Box amount:30", "heavily damaged", "Repair"),
        ("/hit droid:Box amount:48", "destroyed", "Repair"),
        ("/hit droid:Box amount:6 kind:ion", "stunned", "My status"),
        ("/gm set target:Box field:hull value:5", "too damaged to run", "Repair"),
    ],
)
async def test_each_way_of_doing_harm_pings_the_player_once(play, harm, news, button):
    [alert] = alerts(await play(f"as gm\n{harm}"))
    assert (alert.pings, alert.buttons[0]) == (["pilot"], button)
    assert news in alert.payload["content"]


@pytest.mark.parametrize("script", ["/hit droid:Box amount:15", "/hit droid:Box amount:2 kind:ion"])
async def test_a_lesser_hit_pings_nobody(play, script):
    assert (await play(f"as gm\n{script}")).pings == []


async def test_a_second_hit_pings_only_if_it_is_a_level_worse(play):
    assert (await play("as gm\n/hit droid:Box amount:28\n/hit droid:Box amount:1")).pings == []
    assert (await play("/hit droid:Box amount:19")).pings == ["pilot"]


async def test_a_droid_lost_in_a_volley_is_the_headline_and_leads_the_catch_up(bay):
    await bay("/status\nas gm\n/gm set target:Box field:hull value:20\n/fight next")
    said = await bay(f"dice 2 2 2 2 2 2 2 {'5 ' * 8}2\n/attack who:Trooper target:Rhea, Box")
    assert (await bay.droid()).destroyed
    assert "Box is hit by Trooper 2, and is destroyed" in said.splitlines()[0]
    home = await bay("as pilot\n/status droid:Box")
    assert ("destroyed" in home.splitlines()[0], "Ion charge" in home) == (True, False)


async def test_seven_players_droids_get_one_alert_between_them(play):
    names = [f"Unit{letter}" for letter in "ABCDEF"]
    for name in names:
        await play(f"as p{name}\n/droid add model:r5 name:{name}")
    [alert] = alerts(await play(f'as gm\n/hit droid:"Box, {", ".join(names)}" amount:48'))
    assert (len(alert.pings), len(alert.buttons)) == (7, 6)


async def test_harm_in_a_private_thread_reaches_its_player_and_no_other(play):
    said = await play("as gm\nin general/private den\n/hit droid:Box amount:48")
    assert (said.pings, "destroyed" in "".join(await play.notices())) == ([], True)
    assert "destroyed" not in play.read_in("general", "hunter")


async def test_a_large_campaigns_status_post_leads_with_trouble_and_counts_the_rest(play):
    for number in range(14):
        await play(f"as gm\n/droid add model:r5 name:Unit{number}x owner:hunter")
    post = await play("/hit droid:Unit13x amount:48\n/droid off droid:Unit0x\n/gm post")
    [text] = (message.text for message in post.messages if message.text.startswith("Status"))
    _, first, *_, last = text.splitlines()
    assert ("Unit13x" in first, last) == (True, "…and 5 more: 4 running and 1 switched off.")


async def test_the_status_post_says_what_finishes_soon(play):
    await play("/buy item:sensors by:me\ntap more_time\ndice 3 3 3\ntap install")
    assert "Finishing soon\n🔧 Box's sensors SkillWare" in await play("as gm\n/gm post")
