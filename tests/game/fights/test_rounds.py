"""A fight's card, its turns, its timers and its end."""

import asyncio
from dataclasses import replace
from itertools import product

import pytest

from bot.engine.origin import User
from tests.fighting import faces, fight_card, the_fight, waiting_hits
from tests.random_play import game_state
from tests.sheets import RHEA, move_in

SHOOT = '/attack target:"Trooper 1"'
WOUND = f"dice 2 2 2 3 3 3 3 3 4 4 4 4 2 4 4 3\n{SHOOT}"
HIT_RHEA = 'dice 3 3 3 4 5 5 4 4 3 3 3 3 3 4\n/attack who:"Trooper 2" target:Rhea'


@pytest.mark.parametrize(
    ("dice", "perception", "first"),
    [
        ("2 2 2 3 4", "2D", "foes"),
        ("2 2 2 3 3", "2D", "crew"),
        ("2 2 4 2 2 2 2", "4D", "foes"),
        ("2 2 2 2 2 2", "3D", "crew"),
    ],
)
async def test_a_tie_goes_to_the_better_code_and_then_the_crew(crew, dice, perception, first):
    await crew(
        f"as gm\n/npc add model:thug name:Grr\n/gm set target:Grr field:percep value:{perception}"
    )
    said = await crew(f"dice {dice}\n/fight start foes:Grr")
    assert (await the_fight(crew)).side == first
    assert said.pings == ["pilot" if first == "crew" else "gm"]


async def test_the_crew_is_those_with_the_party(crew):
    await crew("as hunter\n/droid add model:r5 name:Five\n/field place place:Ship droid:Five")

    async def fighting():
        actors = (await crew.character(), await crew.droid(), await crew.droid("Five"))
        return [actor.name for actor in actors if actor.fight]

    await crew("as gm\n/fight start foes:nobody")
    assert await fighting() == ["pilot", "Box"]
    assert "Five" in fight_card(crew)  # It is named as left out.
    await crew("/fight end\n/fight start name:Ship foes:nobody")
    assert await fighting() == ["Five"]


async def test_a_side_is_pinged_once_and_reminded_once_even_through_a_pause(bay):
    assert (await bay("tap done")).pings == ["gm"]
    await bay("as gm\n/time pause")
    assert (await bay("wait 25h")).pings == ["gm"]
    assert (await bay("wait 9d")).pings == []


async def test_a_double_tap_on_done_ends_one_turn(bay):
    await bay("tap done")
    await bay.refused("tap done")
    assert (await the_fight(bay)).side == "foes"


async def test_two_players_who_finish_at_once_move_it_on_once(crew, tmp_path, monkeypatch):
    await move_in(crew, tmp_path, "hunter", RHEA.replace("Rhea", "Tam"))
    await crew("as gm\n/npc add model:thug name:Grr\ndice 5 5 5 2 2\n/fight start foes:Grr")
    runner = crew.host.bot.runner
    run, hunter = runner.run, User(user_id=crew.standin.seat("hunter").member.id, name="hunter")

    async def together(origin, call):
        other = replace(origin, user=hunter, interaction_id=origin.interaction_id + 1)
        return (await asyncio.gather(run(origin, call), run(other, call)))[0]

    monkeypatch.setattr(runner, "run", together)
    assert (await crew("as pilot\ntap done")).pings == ["gm"]
    fight = await the_fight(crew)
    assert (fight.round, fight.side) == (1, "foes")


async def test_the_gm_moves_on_without_someone(bay):
    said = await bay("as gm\n/fight next")
    assert ("skipped Rhea Voss and Box" in said, said.pings) == (True, ["gm"])


@pytest.mark.parametrize(
    "going", ["/me away:true", "leave pilot\nas gm", "/privacy forget\ntap remove"]
)
async def test_the_gm_acts_for_a_player_who_is_gone(bay, going):
    await bay(f"{going}\nas gm\ntap done")
    assert (await the_fight(bay)).side == "foes"


async def test_the_round_waits_for_a_hit_and_nothing_else_does(bay):
    assert (await bay(f"tap done\nas gm\n{HIT_RHEA}")).pings == ["pilot"]
    await bay("/fight next")
    assert ((await the_fight(bay)).round, "can still resist" in fight_card(bay)) == (1, True)
    await bay("as pilot\ntap take_hit")
    assert (await bay.character()).health.wound == "wounded"
    assert (await the_fight(bay)).round == 2


async def test_a_restart_in_mid_round_loses_nothing(bay):
    await bay(f"{WOUND}\ntap done\nas gm\n{HIT_RHEA}\ndown 1h")
    await bay("as pilot\ndice 6 2\ntap add_cp")
    assert (await waiting_hits(bay), (await bay.character()).health.is_hurt) == ([], False)
    assert "Trooper 1: wounded" in fight_card(bay)


async def test_a_deleted_card_is_posted_again_once(bay):
    def cards():
        seen = bay.standin.seat("gm").visible()
        return [it for it in seen if "⚔️" in bay.table.reader.text(it).plain]

    bay.standin.messages.delete(*cards())
    await bay(f"{WOUND}\ntap done")
    assert len(cards()) == 1


async def test_a_button_from_an_earlier_round_does_nothing(bay):
    await bay("tap attack\nas gm\n/fight next\ndice 5 5 5 2 2\n/fight next\nas pilot")
    assert "now round 2" in await bay.refused("choose Trooper 1")


async def test_a_fight_holds_every_timer_and_its_end_says_what_is_left(bay):
    await bay("as gm\n/hit droid:Box amount:30\n/hit droid:Box amount:5 kind:ion\nwait 15d")
    box = await bay.droid()
    assert (box.ic, box.sheet.lost) == (-1, {})
    said = await bay("/fight end")
    assert "Box: heavily damaged · Hull 18/48 · It can be switched on in 8 hours" in said
    assert "parts cost" in said
    assert said.pings == ["pilot"]
    await bay("wait 8h")
    assert (await bay.droid()).ic == 1


async def test_a_droid_that_was_on_hold_before_stays_on_hold(crew):
    await crew("as gm\n/time hold droid:Box\n/fight start foes:nobody\n/fight end")
    assert (await crew.droid()).clock.paused


async def test_a_seized_droid_leaves_the_fight(bay):
    await bay("as gm\n/gm seize droid:Box")
    assert ((await bay.droid()).combat, "Box" in fight_card(bay)) == (None, False)


async def test_the_dying_roll_at_each_rounds_end(bay):
    await bay('as gm\n/hit droid:"Trooper 1" amount:13')
    for _ in range(2):
        await bay("/fight next\ndice 1 1\n/fight next")
        assert (await bay.npc("Trooper 1")).is_dying
    assert "Trooper 1 dies: rolled 2 after 3 rounds" in await bay(
        "/fight next\ndice 1 1\n/fight next"
    )
    assert (await bay.npc("Trooper 1")).is_finished


async def test_one_in_ambush_attacks_at_any_time_under_no_name(bay):
    await bay('as gm\n/npc add model:"veteran bounty" name:Sniper')
    assert (await bay("/fight add who:Sniper ambush:true")).private
    await bay(f"{faces((2, 4), (5, 4), (2, 5), (5, 3))}\n/attack who:Sniper target:Rhea")
    await bay.refused("as pilot\n/attack target:Sniper")
    seen = bay.read_in("general", "pilot").replace("“Sniper”", "")
    seen += (
        await bay("/log")
        + await bay("/fight show")
        + str((await bay("? /attack target:S")).choices)
    )
    assert "Rhea Voss is hit by someone unseen" in seen
    assert "Sniper" not in seen


async def test_a_split_party_has_a_fight_each(crew):
    await crew("as gm\n/npc add model:thug name:Grr count:2")
    await crew('dice 5 5 5 2 2\n/fight start name:Bar crew:Rhea foes:"Grr 1"')
    await crew('in general/dock\n/fight start name:Dock foes:"Grr 2"')
    assert "Rhea" not in fight_card(crew)
    await crew('as pilot\nin general\n/attack target:"Grr 1"')
    await crew.refused('/attack target:"Grr 2"')


async def test_every_step_is_undone_back_to_the_start(crew):
    await crew("as gm\n/npc add model:stormtrooper name:Trooper count:2")
    steps = [
        "dice 4 4 4 2 2\n/fight start foes:Trooper",
        f"as pilot\n{WOUND}",
        "as pilot\ntap done",
        HIT_RHEA,
        "/fight next",
        "as pilot\ntap take_hit",
        "/fight end",
    ]
    states = []
    for step in steps:
        states.append((await game_state(crew), (await crew.entries())[-1].number))
        await crew(f"{step}\nas gm")
    entries = await crew.entries()
    for state, number in reversed(states):
        [entry] = [it for it in entries if it.number > number and it.audience == "public"][:1]
        await crew(f"/undo entry:{entry.ref}\ntap undo")
        assert await game_state(crew) == state


async def test_undoing_the_start_takes_the_whole_fight(crew):
    await crew("as gm\n/npc add model:stormtrooper name:Trooper count:2")
    before = await game_state(crew)
    await crew(f"dice 4 4 4 2 2\n/fight start foes:Trooper\nas pilot\n{WOUND}\ntap done\nas gm")
    start = next(it for it in await crew.entries() if it.action == "start_fight")
    await crew(f"/undo entry:{start.ref}\ntap undo")
    assert await game_state(crew) == before


async def test_a_fight_holds_200(crew):
    await crew("as gm\n" + "/npc add model:thug name:Grr count:50\n" * 4)
    assert "at most 200" in await crew.refused("/fight start foes:Grr")
    assert "Grr 1–200" in await crew("/gm bench member:pilot\n/fight start foes:Grr")


async def test_undoing_the_end_brings_the_card_back(bay):
    await bay("as gm\n/fight end\n/undo\ntap undo")
    assert "the crew's turn" in fight_card(bay)


async def test_a_member_whose_data_is_removed_leaves_the_card_and_the_gm_is_called(bay):
    await bay("/privacy forget\ntap remove\nwait 1m")
    assert ("Rhea" in fight_card(bay), "Waiting for the GM" in fight_card(bay)) == (False, True)


async def test_a_stun_that_waits_ends_with_the_fight_and_a_wound_does_not(bay):
    hit = f"{faces((4, 4), (2, 3))}\n/hit droid:Rhea amount:4D"
    await bay(f"as gm\n{hit} kind:stun\n{hit}\n/fight end")
    assert [waiting.harm for waiting in await waiting_hits(bay)] == ["hull"]
    await bay("tap take_hit")
    assert str((await bay.character()).health) == "incapacitated"


async def test_the_dead_are_asked_for_no_more_points(bay):
    hit = f"{faces((5, 9), (2, 3))}\n/hit droid:Rhea amount:9D"
    said = await bay(f"as gm\n{hit}\n{hit}\nas pilot\ntap take_hit")
    assert (await bay.character()).is_finished
    assert (await waiting_hits(bay), "add_cp" in said.taps) == ([], False)


async def test_a_hit_given_elsewhere_is_told_in_the_fight(bay):
    said = await bay(f"as gm\nin general/aside\n{faces((4, 4), (2, 3))}\n/hit droid:Rhea amount:4D")
    assert [it.channel for it in said.messages if it.pings] == ["general"]


async def test_a_droid_does_not_change_hands_while_a_hit_waits(bay):
    await bay(f"as gm\n/gm award to:Box cp:1\n{faces((4, 4), (2, 1))}\n/hit droid:Box amount:4D")
    await bay.refused("/gm seize droid:Box")
    await bay.refused("as pilot\n/sell what:Box price:1")


async def test_a_fight_in_a_private_thread_takes_only_those_who_are_named(crew):
    assert "crew option" in await crew.refused(
        "as gm\nin general/private den\n/fight start foes:nobody"
    )


@pytest.mark.slow
async def test_a_card_of_long_names_in_many_states_still_fits_one_edit(bay):
    await bay("as gm")
    covers, wounds = ("none", "half", "a quarter"), ("none", "wounded", "wounded twice", "killed")
    states = product(("crew", "foes"), covers, wounds)
    for at, (side, cover, wound) in enumerate(states):
        names = [f"{'_*' * 27}{at}{letter}" for letter in "abc"]
        for name in names:
            await bay(f"/npc add model:thug name:{name}\n/fight add who:{name} side:{side}")
            await bay(f"/gm set target:{name} field:cover value:{cover}")
            await bay(f"/gm set target:{name} field:wound value:{wound}")
    assert fight_card(bay).endswith("Range: short")
