"""A private scene is private whole, until whoever was in it next acts in the open."""

import re

import pytest

from bot.model.fights import Hit
from bot.rules.actors.wounds import Wound
from tests.sheets import move_in

pytestmark = pytest.mark.slow

DEN = "general/private den"
IN_THE_DEN = f"as gm\nin {DEN}\npost @pilot @Droidbay"
LOOKING = (
    "/status droid:Box",
    "/droid sheet droid:Box",
    "tap gear",
    "/character sheet who:Rhea",
    "tap gear",
    "? /status droid:",
    "? /heal who:",
    "? /field board vessel:",
    "? /oppose what:con against:",
)


async def seen_by_hunter(play):
    await play("as hunter\nin general")
    views = [await play(line) for line in LOOKING]
    return [(str(view), view.choices) for view in views], play.board


async def hull_seen_by_hunter(play):
    return int(re.search(r"(\d+)/48", await play("as hunter\n/status droid:Box"))[1])


@pytest.mark.parametrize(
    "change",
    [
        "/hit droid:Box amount:25",
        "/hit droid:Rhea amount:9",
        "/gm grant droid:Box item:search sensor",
        "/gm grant droid:Rhea item:vibroblade",
        "as pilot\n/droid edit droid:Box name:Mole",
        "as pilot\n/droid off droid:Box",
        "as pilot\n/droid add model:mouse name:Squeak\ntap buy",
        "as pilot\n/field vessel name:Getaway class:starfighter",
        "/npc add model:thug name:Handler\n/fight start foes:Handler crew:Rhea, Box",
        "/hit droid:Box amount:36\nwait 3d",
    ],
)
async def test_outsiders_see_everyone_as_they_were_before_it(crew, change):
    before = await seen_by_hunter(crew)
    state = await crew.state()
    await crew(f"{IN_THE_DEN}\n{change}")
    assert await crew.state() != state
    assert await seen_by_hunter(crew) == before


async def test_the_player_is_told_what_will_show_before_they_act_in_the_open(play):
    await play(f"{IN_THE_DEN}\n/hit droid:Box amount:10\nas pilot\nin general")
    hull = (await play.droid()).hull
    state = await play.state()
    asked = await play("/roll sensors")
    assert (asked.private, f"48 → {hull}" in asked, await play.state()) == (True, True, state)
    assert (await play("tap go_ahead")).public
    assert await hull_seen_by_hunter(play) == hull
    assert (await play("as pilot\n/roll sensors")).public


async def test_going_ahead_covers_only_what_the_player_was_told(play):
    await play(f"{IN_THE_DEN}\n/hit droid:Box amount:10\nas pilot\nin general\n/roll sensors")
    await play(f"in {DEN}\n/droid task text:Xyzzy\nin general")
    again = await play("tap go_ahead")
    assert (again.private, "Xyzzy" in again) == (True, True)
    assert "Xyzzy" not in play.read_in("general", "hunter")


async def test_one_who_was_not_in_the_scene_acts_in_the_open_without_a_question(crew):
    await crew(f"{IN_THE_DEN}\n/hit droid:Box amount:10\nas pilot\nin general")
    assert (await crew("/roll dodge droid:me")).public
    assert await hull_seen_by_hunter(crew) == 48


async def test_a_player_hears_when_the_gm_brings_their_droid_into_the_open(play):
    await play(f"{IN_THE_DEN}\n/droid task droid:Box text:Xyzzy\nin general")
    await play("/hit droid:Box amount:5\ntap go_ahead")
    [notice] = await play.notices()
    assert "Box" in notice


async def test_an_outsider_cannot_change_someone_in_a_private_scene(play):
    await play(f"{IN_THE_DEN}\n/droid task droid:Box text:Xyzzy\nas hunter\nin general")
    said = await play.refused("/buy item:search droid:Box")
    assert ("private scene" in said, "Xyzzy" in said) == (True, False)


async def test_an_award_to_everyone_reaches_a_private_scene_without_ending_it(crew):
    points = (await crew.character("pilot")).cp
    await crew(f"{IN_THE_DEN}\n/hit droid:Rhea amount:5\nin general")
    assert (await crew("/gm award to:everyone cp:3")).public
    assert (await crew.character("pilot")).cp == points + 3
    wound = (await crew.character("pilot")).health.wound
    assert wound is not Wound.NONE
    assert wound not in (await crew("as hunter\n/character sheet who:Rhea")).lower()


async def test_a_timer_of_a_private_scene_is_told_only_in_its_thread(play):
    await play(f"{IN_THE_DEN}\n/hit droid:Box amount:36")
    news = await play("wait 49h")
    assert (await play.droid()).sheet.lost
    assert {message.channel for message in news.messages} == {DEN}


async def test_undoing_in_the_open_what_ended_a_scene_makes_it_private_again(play):
    await play(f"{IN_THE_DEN}\n/hit droid:Box amount:10\nas pilot\nin general")
    await play("/droid task text:dig\ntap go_ahead\nas gm\n/undo entry:dig\ntap undo")
    assert await hull_seen_by_hunter(play) == 48


async def test_undoing_a_whole_scene_ends_it(play):
    before = play.read_in("general", "hunter")
    await play(f"{IN_THE_DEN}\n/hit droid:Box amount:10\n/undo\ntap undo")
    assert play.read_in("general", "hunter") == before
    assert (await play("as pilot\nin general\n/roll sensors")).public


async def test_gear_gained_in_private_stays_concealed_after_its_owner_is_seen(crew):
    await crew(f"{IN_THE_DEN}\n/gm grant droid:Rhea item:thermal detonator")
    assert (await crew("as pilot\nin general\n/roll dodge droid:me")).public
    gear = "/character sheet who:Rhea\ntap gear"
    assert "detonator" in await crew(gear)
    assert "detonator" not in await crew(f"as hunter\n{gear}")


@pytest.mark.parametrize(("face", "found"), [(2, False), (5, True)])
async def test_customs_has_to_roll_to_find_concealed_gear(crew, face, found):
    await crew(f"{IN_THE_DEN}\n/gm grant droid:Rhea item:thermal detonator\nin general")
    assert "1 offence" in await crew("/gm scan droid:Rhea")  # her pistol
    searched = await crew(f"dice {f'{face} ' * 4}\n/gm scan droid:Rhea by:4D")  # it takes 11
    assert ("Found thermal detonator" in searched) == found
    assert ("2 offences" in searched) == found


async def test_a_batch_has_no_gap_for_one_who_is_seen_only_in_private(play):
    await play(f"as gm\n/npc add model:thug name:Thug count:3\n{IN_THE_DEN}")
    await play('/npc say who:"Thug 1" text:psst\nin general\n/npc reveal droid:"Thug 3"')
    offered = (await play("as hunter\n? /oppose what:con against:Thug")).choices
    assert [name for name in offered if "Thug" in name] == ["Thug 1"]


async def test_an_outsider_can_take_the_name_of_a_vessel_from_a_private_scene(play):
    await play(f"{IN_THE_DEN}\nas pilot\n/field vessel name:Getaway class:starfighter")
    made = await play("as hunter\nin general\n/field vessel name:Getaway class:starfighter")
    assert made.public


async def test_nobody_outside_a_private_thread_is_mentioned_in_it(play):
    await play(f"as hunter\n/droid add model:r2 name:Kay\n{IN_THE_DEN}")
    assert (await play("/gm ask who:everyone what:search")).pings == ["pilot"]
    assert (await play("/gm ask who:hunter what:search")).pings == []
    await play("/hit droid:Kay amount:5D\nwait 3d")
    hunter = play.standin.seat("hunter").member.id
    assert hunter not in play.standin.channel(DEN).members


async def test_asking_everyone_in_a_thread_without_the_bot_says_how_to_add_it(play):
    said = await play.refused(f"as gm\nin {DEN}\npost @pilot\n/gm ask who:everyone what:search")
    assert "Mention me here" in said


@pytest.mark.parametrize(
    "command",
    [
        '/hit droid:Box amount:"Vader\'s blaster rifle"',
        '/fight start foes:Guard ambush:Vader\n/fight remove who:"Guard, Vader"',
    ],
)
async def test_a_command_whose_options_name_a_hidden_npc_is_posted_apart(play, command):
    await play("as gm\n/npc add model:stormtrooper name:Vader\n/npc add model:thug name:Guard")
    said = await play(command)
    reply, *posts = said.messages
    assert (reply.id, reply.private_to) == (said.turn.exchange.message.id, "gm")
    assert any(not post.private_to for post in posts)


async def test_a_player_gets_no_suggestions_for_a_command_of_the_gms(play):
    await play("as gm\n/gm seize droid:Box by:hunter")
    assert (await play("as pilot\n? /gm scan droid:Box by:")).choices == []


async def test_an_open_hit_follows_its_target_into_a_private_scene(crew):
    await crew("as gm\ndice 4 4 4 4 3 3 3\n/hit droid:Rhea amount:4D")
    await crew(f"{IN_THE_DEN}\n/hit droid:Rhea amount:5")
    landed = await crew("wait 3d")
    assert (await crew.records(Hit), len(await crew.entries_of("timer")) > 0) == ([], True)
    assert {message.channel for message in landed.messages} == {DEN}


async def test_a_private_hit_keeps_its_target_out_of_an_open_fight(crew):
    await crew(f"{IN_THE_DEN}\ndice 4 4 4 4 3 3 3\n/hit droid:Rhea amount:4D\nin general")
    started = await crew("/npc add model:thug name:Thug\n/fight start foes:Thug")
    assert ("Box" in started, "Rhea Voss" in started.replace("Rhea Voss (Box)", "")) == (
        True,
        False,
    )
    assert "waiting in a private scene" in await crew.refused("/fight add who:Rhea")


@pytest.mark.parametrize("mentioned", ["@Droidbay", "@pilot"])
async def test_a_hit_never_lands_by_itself_where_its_player_cannot_be_pinged(crew, mentioned):
    await crew(f"as gm\nin {DEN}\npost {mentioned}")
    said = await crew("dice 5 5 5 5 2 2 2\n/hit droid:Rhea amount:4D")
    assert len(await crew.records(Hit)) == 1
    assert "I can't ping" in said
    await crew("wait 10d\nas pilot\nin general\n/status\ntap resist")
    assert (await crew.character("pilot")).health.wound is Wound.NONE


async def test_a_name_taken_in_private_is_not_used_in_the_open(crew):
    await crew(f"{IN_THE_DEN}\nas pilot\n/spend amount:5\ntap spend\n/character edit name:Xyzzy")
    await crew("in general\nwait 20m\nundo spend\ntap undo")
    assert "pilot" in (await crew("as gm\n/gm ask who:pilot what:search\nwait 25h")).pings
    await crew("/gm campaign co-gm member:pilot")
    outside = crew.read_in("general", "hunter") + await crew("as hunter\n/log")
    assert "Xyzzy" not in outside
    [joining] = await crew.entries_of("import_character")
    assert "Rhea Voss" in joining.text


async def test_a_secret_droid_follows_its_owner_and_takes_the_climate_unseen(play):
    await play(f"{IN_THE_DEN}\n/droid add model:mouse name:Xyzzy owner:pilot\nin general")
    assert (await play("/gm climate harsh:true")).public
    assert (await play("as pilot\n/field place place:Cantina")).public
    droid = await play.droid("Xyzzy")
    assert (droid.place, bool(droid.supervisor), bool(droid.grit_at)) == ("Cantina", True, True)
    assert "Xyzzy" not in play.read_in("general", "hunter") + await play("as hunter\n/log")


async def test_the_gm_can_bring_a_vessel_out_of_a_private_scene(play):
    await play(f"{IN_THE_DEN}\nas pilot\n/field vessel name:Getaway class:starfighter")
    await play("as gm\nin general\n/npc reveal droid:Getaway\ntap go_ahead")
    assert (await play("as hunter\n? /field board vessel:")).choices == ["Getaway"]


@pytest.mark.parametrize("where", ["general", DEN])
async def test_a_permit_does_not_name_concealed_gear_to_outsiders(crew, where):
    await crew(f"{IN_THE_DEN}\n/gm grant droid:Rhea item:vibroblade\nas pilot\nin {where}")
    await crew("/buy item:permit droid:me\ntap buy\nin general\n/roll dodge droid:me")
    if where == DEN:
        await crew("tap go_ahead")
    gear = await crew("as hunter\n/character sheet who:Rhea\ntap gear")
    assert "Permits" in gear
    assert "vibroblade" not in (gear + crew.read_in("general", "hunter")).lower()
    assert ("vibroblade" in (await crew.character("pilot")).permits) == (where == DEN)


async def test_a_sheet_imported_in_the_open_keeps_concealed_gear_without_naming_it(crew, tmp_path):
    await crew(f"{IN_THE_DEN}\n/gm grant droid:Rhea item:thermal detonator\nin general")
    await crew("/gm award to:pilot cp:1")
    await move_in(crew, tmp_path)
    assert "detonator" not in crew.read_in("general", "hunter")
    assert "detonator" in await crew("/character sheet who:Rhea\ntap gear")


@pytest.mark.parametrize(
    "command", ["/gm fine who:pilot credits:6000", "/gm set target:pilot field:credits value:7"]
)
async def test_a_fine_or_an_edit_tells_a_balance_only_to_the_gm(play, command):
    told = await play(f"as gm\n{command}")
    figures = [
        message.private_to for message in told.messages if re.search("[15],000", message.text)
    ]
    assert figures == ["gm"]


@pytest.mark.parametrize("faces", ["2 2 2", "5 5 5"])
async def test_private_work_in_an_open_fight_is_refused_whatever_its_dice(crew, faces):
    await crew("as gm\n/gm grant droid:Box item:cargo winch\n/npc add model:thug name:Thug")
    await crew(f"/fight start foes:Thug\n{IN_THE_DEN}\nas pilot\ndice {faces}")
    said = await crew.refused("/droid use part:cargo winch setting:60 cp:2 myself:true")
    assert "couldn't stay private" in said


async def test_an_imported_private_hit_waits_until_it_is_answered(crew):
    await crew(f"{IN_THE_DEN}\ndice 5 5 5 5 2 2 2\n/hit droid:Rhea amount:4D\nin general")
    [archive] = (await crew("/gm campaign export")).files
    await crew(f"/gm campaign archive\nserver other\n/gm campaign import file:{archive}\nwait 5d")
    await crew("as pilot\n/status\ntap resist\ntap take_hit")
    assert (await crew.character()).health.wound is Wound.MORTAL


async def test_charges_against_the_party_leave_out_a_droid_from_a_private_scene(play):
    await play(f"as hunter\n/droid add model:r2 name:Kay\n{IN_THE_DEN}")
    await play("/droid add model:3po name:Xyzzy owner:pilot\nin general\n/gm scan")
    posted = await play("tap post_charges\ntap post")
    assert (posted.public, "2 droids" in posted, "Xyzzy" in posted) == (True, True, False)


async def test_a_buyer_is_told_why_an_offer_cannot_be_accepted_yet(play):
    await play("as gm\n/gm award to:everyone cp:1\nas pilot")  # so that neither needs approval
    await play("/droid give to:hunter price:6000\ntap sell")
    said = await play("as hunter\ntap accept")
    assert ("6,000" in said, "5,000" in said) == (True, False)
    assert (await play.droid()).owner == (await play.member()).id


async def test_a_private_purchase_leaves_the_stack_that_outsiders_see_as_it_was(crew):
    before = await seen_by_hunter(crew)
    await crew(f"{IN_THE_DEN}\nas pilot\n/buy item:medpac droid:me\ntap buy\nin general")
    assert (await crew("/roll dodge droid:me")).public
    assert await seen_by_hunter(crew) == before


async def test_an_edit_of_concealed_gear_is_told_only_to_the_gm(crew):
    await crew(f"{IN_THE_DEN}\n/gm grant droid:Rhea item:vibroblade\nin general")
    said = await crew("/gm set target:Rhea field:vibroblade value:0")
    assert (said.private, "from 1 to 0" in said) == (True, True)


async def test_a_hit_with_a_hidden_npcs_weapon_keeps_its_dice_for_the_gm(play):
    await play("as gm\n/npc add model:stormtrooper name:Guard")
    assert "5D" not in await play("/hit droid:Box amount:Guard's blaster rifle")
    assert "5D" in "".join(it.text for it in await play.entries() if it.audience == "gm")


async def test_a_hit_that_follows_its_target_out_of_its_players_sight_waits(crew):
    await crew("as gm\ndice 4 4 4 4 3 3 3\n/hit droid:Rhea amount:4D")
    await crew(f"in {DEN}\npost @Droidbay\n/gm set target:Rhea field:dodge value:6D\nwait 5d")
    assert (await crew.character("pilot")).health.wound is Wound.NONE


async def test_a_redo_tells_nothing_of_what_was_spent_in_private(play):
    await play(f"as gm\n/gm award to:everyone credits:5000\n{IN_THE_DEN}\nas pilot")
    await play("/spend amount:4000\ntap spend\n/spend amount:3000\ntap spend")
    await play("as gm\nin general\nundo award\ntap undo")
    redone = await play("undo undo\ntap undo")
    assert (redone.public, "2,000" in redone) == (True, False)
    assert "+2,000" in await play("as pilot\n/me")


async def test_one_of_a_batch_can_appear_in_a_second_private_scene(play):
    await play(f"{IN_THE_DEN}\n/npc add model:thug name:Thug count:2")
    await play("/npc say who:Thug 1 text:halt\n/npc say who:Thug 2 text:halt")
    said = await play("in general/private cell\npost @Droidbay\n/npc say who:Thug 2 text:hello")
    assert "hello" in [message.text for message in said.messages]
