"""What a droid's player, its owner, its thief and an outsider may each do, see and name."""

import pytest

from tests.playing import title_of

LEND = "as pilot\n/droid lend to:hunter"
STEAL = "as gm\n/gm seize droid:Box by:hunter place:Xyzzy"


@pytest.mark.parametrize(
    "command",
    ["/droid off", "/roll sensors", "/droid task text:dig", "/droid retire", "/droid edit name:X"],
)
async def test_an_outsider_cannot_command_a_droid(play, command):
    await play.refused(f"as hunter\n{command} droid:Box")


async def test_a_borrower_plays_a_droid_and_its_owner_keeps_the_title(play):
    await play.refused(f"{LEND}\n/droid off droid:Box")
    await play.refused("as hunter\n/droid retire droid:Box")
    await play("/droid off droid:Box\nas pilot\n/droid edit droid:Box nickname:Boxy")
    box = await play.droid()
    assert (box.on, box.persona.nickname) == (False, "Boxy")


async def test_nobody_rolls_for_another_players_character(play):
    await play.refused("as hunter\n/roll dodge droid:pilot")


@pytest.mark.parametrize("command", ["/droid on", "/fix", "/buy item:sensors", "/droid retire"])
async def test_a_refusal_says_nothing_of_what_became_of_a_stolen_droid(play, command):
    before = await play.refused(f"{STEAL}\nas pilot\n/me\n{command} droid:Box")
    await play("as hunter\n/field travel destination:Plugh distance:90 droid:Box")
    await play("as gm\n/hit droid:Box amount:20")
    after = await play.refused(f"as pilot\n{command} droid:Box")
    assert (after, after.buttons) == (before, before.buttons)
    assert ("hunter" in after, "Xyzzy" in after) == (False, False)


async def test_a_stolen_droid_is_seen_as_it_is_by_its_thief_and_as_it_was_by_its_owner(play):
    await play(f"{STEAL}\n/hit droid:Box amount:7")
    assert "41/48" in await play("as hunter\n/status droid:Box")
    owners = await play("as pilot\n/status")
    assert ("41/48" in owners, "Xyzzy" in owners, "hunter" in owners) == (False, False, False)
    assert {"repair", "upgrade", "orders"}.isdisjoint(owners.taps)


async def test_what_befalls_a_stolen_droid_is_no_news_to_its_owner(play):
    await play(f"{STEAL}\nas pilot\n/status")
    before = await play("/status")
    await play("as hunter\n/droid task text:dig\nas gm\n/hit droid:Box amount:7")
    assert await play("as pilot\n/status") == before


async def test_a_thief_cannot_give_a_droid_away_or_retire_it(play):
    await play(f"{STEAL}\nas hunter\n/me")
    for command in ("/droid give to:gm", "/droid retire"):
        await play.refused(f"{command} droid:Box")


async def test_each_keeper_reads_only_their_own_notes(play):
    await play(f"/droid edit notes:xyzzy\n{LEND}\nas hunter\n/droid edit droid:Box notes:plugh")
    read = {}
    for member in ("pilot", "hunter", "third"):
        await play(f"as {member}")
        details = await play.details()
        read[member] = [note for note in ("xyzzy", "plugh") if note in details]
    assert read == {"pilot": ["xyzzy"], "hunter": ["plugh"], "third": []}


async def test_a_lent_droids_concealed_gear_is_shown_to_its_owner_and_its_player_alone(play):
    await play(f"{LEND}\nas gm\nin general/private den\n/gm grant droid:Box item:cargo winch")
    await play("in general\n/roll search droid:Box")
    for member, knows in (("pilot", True), ("hunter", True), ("third", False)):
        gear = await play(f"as {member}\n/droid sheet droid:Box\ntap gear")
        assert ("winch" in gear.lower()) == knows


async def test_only_its_keepers_are_offered_work_on_a_droid(play):
    await play("/droid off\nas gm\n/hit droid:Box amount:20")
    jobs = {"switch_on", "repair", "upgrade"}
    assert jobs <= set((await play("as pilot\n/status")).taps)
    assert jobs.isdisjoint((await play("as hunter\n/status droid:Box")).taps)
    assert jobs - set((await play(f"{LEND}\n/status")).taps) == {"switch_on"}
    assert jobs.isdisjoint((await play("as gm\n/gm bench member:pilot\nas pilot\n/status")).taps)


async def test_a_lent_droids_damage_is_news_to_its_owner_and_its_player(play):
    await play(f"{LEND}\n/status\nas hunter\n/status\nas gm\n/hit droid:Box amount:9")
    [hit] = await play.entries_of("hit")
    for member in ("pilot", "hunter"):
        assert title_of(hit) in await play(f"as {member}\n/status")


async def test_the_id_of_a_hidden_npc_finds_it_only_for_a_gm(play):
    await play("as gm\n/npc add model:k4 name:Xyzzy")
    guard = await play.droid("Xyzzy")
    assert "Xyzzy" in await play(f"/status droid:{guard.id}")
    for command in ("/status droid:", "/character sheet who:", "/oppose what:3D against:"):
        for typed in (guard.id, f'"it #{guard.id[:6]}"'):
            assert "Xyzzy" not in await play.refused(f"as pilot\n{command}{typed}")


@pytest.mark.parametrize("name", ["me", "Everyone", "Box (hidden)", "Box (seen)"])
async def test_a_droid_cannot_take_a_name_that_commands_reserve(play, name):
    await play.refused(f'/droid edit name:"{name}"')


async def test_one_who_is_named_twice_is_asked_once(play):
    await play('as gm\n/gm ask who:"pilot, hunter and pilot" what:search')
    assert len(await play.requests()) == 2


async def test_everyone_leaves_out_a_co_gm(play):
    await play("as gm\n/gm campaign co-gm member:hunter\n/gm award to:everyone credits:5")
    assert (await play.credits(), await play.credits("hunter")) == (5005, 5000)


async def test_a_default_droid_is_one_that_is_played_before_one_that_is_only_owned(play):
    await play(f"/droid add model:r5 name:Five\ntap buy\n/me droid:Box\n{LEND}\n/droid off")
    assert ((await play.droid()).on, (await play.droid("Five")).on) == (True, False)
