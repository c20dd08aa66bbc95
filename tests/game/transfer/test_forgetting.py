"""What /privacy forget clears and keeps, who may ask for it, and what /privacy export holds."""

import json
from pathlib import Path

import pytest

from bot.rules.actors.person_sheet import Profile

FORGET = "/privacy forget\ntap remove"
NOBODY = "Former member 1"
DEN = "in general/private den\npost @Droidbay"


async def own_data(play):
    return json.loads(Path((await play("/privacy export")).files[0]).read_text())


async def test_secrets_that_wait_for_a_gm_go_with_their_data(play):
    await play("as gm\n/gm campaign co-gm member:deputy\nas pilot\n/roll 3D secret:true")
    assert (await play.member("gm")).gm_notices
    await play("as deputy\n/privacy forget player:gm\ntap remove")
    assert await play.notices(NOBODY) == []


async def test_notices_that_wait_for_a_player_go_with_their_data(play):
    await play(f"as gm\n{DEN}\n/hit droid:Box amount:1\nin general")
    await play("/hit droid:Box amount:1\ntap go_ahead")
    assert (await play.member()).notices
    await play("/privacy forget player:pilot\ntap remove")
    assert await play.notices(NOBODY) == []


async def test_it_is_forgotten_that_a_member_held_the_gm_role(play):
    await play("as gm\n/gm campaign co-gm role:Referees\nas ref\nrole Referees\n/me")
    assert (await play.member("ref")).seen_role
    await play(FORGET)
    assert (await play.member(NOBODY)).seen_role is None


async def test_the_description_that_outsiders_last_saw_goes_too(crew):
    await crew(f"as gm\n{DEN}\n/hit droid:Rhea amount:5")
    assert (await crew.character()).last_seen.profile.name == "Rhea Voss"
    await crew(f"as pilot\nin general\n{FORGET}")
    character = await crew.character(NOBODY)
    assert (character.profile, character.last_seen.profile) == (Profile(), Profile())


async def test_the_sheet_the_wallet_and_the_droids_stay_for_the_gm_to_hand_on(crew):
    before = await crew.character()
    await crew(FORGET)
    nobody, after = await crew.member(NOBODY), await crew.character(NOBODY)
    assert (after.skills, after.carried, nobody.credits) == (before.skills, before.carried, 2300)
    assert (await crew.droid()).owner == nobody.id


async def test_only_the_members_own_note_on_a_droid_goes(play):
    await play("/droid edit notes:mine\nas gm\n/droid edit droid:Box notes:theirs")
    await play(f"as pilot\n{FORGET}")
    assert list((await play.droid()).notes.values()) == ["theirs"]


@pytest.mark.parametrize(
    ("asking", "left"),
    [
        ("as hunter\n/pay to:gm amount:5\ntap pay", 0),
        ("as pilot\n/pay to:hunter amount:5\ntap pay", 0),
        ("as gm\n/gm ask who:hunter what:search", 0),
        ("as pilot\n/pay to:gm amount:5\ntap pay", 1),
    ],
    ids=["from them", "naming them", "for them", "between others"],
)
async def test_only_requests_that_concern_the_member_go(play, asking, left):
    await play(asking)
    assert len(await play.requests()) == 1
    await play(f"as hunter\n{FORGET}")
    assert len(await play.requests()) == left


async def test_only_the_members_own_entries_lose_their_discord_ids(play):
    await play("/roll 2D\nas hunter\n/roll 2D")
    assert all(entry.interaction_id for entry in await play.entries_of("roll"))
    await play(FORGET)
    assert [bool(entry.interaction_id) for entry in await play.entries_of("roll")] == [True, False]


async def test_former_members_are_numbered_apart(play):
    ids = [(await play.member(name)).id for name in ("pilot", "hunter")]
    await play(f"{FORGET}\nas hunter\n{FORGET}")
    assert [(await play.member(f"Former member {number}")).id for number in (1, 2)] == ids


@pytest.mark.parametrize(
    "asking",
    [
        "as hunter\n/privacy forget player:pilot",
        "as stranger\n/privacy forget",
        f"{FORGET}\nas gm\n/privacy forget player:{NOBODY}",
    ],
    ids=["another player", "someone who never played", "a second time"],
)
async def test_a_removal_that_is_not_the_members_to_ask_or_has_no_data_is_refused(play, asking):
    await play.refused(asking)


@pytest.mark.parametrize("closing", ["/gm campaign archive", "/gm bench member:pilot"])
async def test_a_member_who_cannot_play_can_still_be_forgotten(play, closing):
    await play(f"as gm\n{closing}\nas pilot\n{FORGET}")
    assert await play.member() is None


@pytest.mark.parametrize(("before", "is_public"), [("", True), ("/gm seize droid:Box", False)])
async def test_a_removal_is_announced_only_if_it_leaves_a_droid_in_sight(play, before, is_public):
    await play(f"as gm\n{before}")
    said = await play(f"as pilot\n{FORGET}")
    assert any(not message.private_to for message in said.messages) == is_public


async def test_a_members_copy_has_the_droids_that_they_own_or_play_and_no_others(play):
    await play("as hunter\n/droid add model:r5 name:Five")
    await play('as gm\n/gm set target:pilot field:"may give freely" value:yes')
    await play("as pilot\n/droid lend to:hunter droid:Box")
    assert [droid["name"] for droid in (await own_data(play))["droids"]] == ["Box"]
    await play("as hunter")
    assert {droid["name"] for droid in (await own_data(play))["droids"]} == {"Box", "Five"}
