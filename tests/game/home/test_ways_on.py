"""A refusal has a button for the likely fix, and that button works."""

import pytest

from bot.game.help import topics
from tests.journeys.touring import tour, untappable

CALLER = "/buy item:restraining bolt\ntap install\ntap buy_caller"


@pytest.mark.parametrize(
    ("script", "button", "then"),
    [
        ("/roll snesors +1D vs easy", "sensors", "rolls sensors 3D"),
        ("/roll sensors vs modrate", "Moderate", "Moderate 11"),
        ("/buy item:snesors 2d", "sensors", "up to 4D"),
        ("/status droid:Bxo", "my_status", "Box · R2"),
        ("/droid off\n/roll sensors", "switch_it_on", "switches Box on"),
        ("/call order:off", "get_caller", "restraining bolt"),
        (f"{CALLER}\n/call order:dance", "get_advanced_caller", "Buy an advanced caller"),
        ("as hunter\n/buy item:sensors", "get_droid", "Choose a droid"),
        ("/install", "upgrade", "Upgrade Box"),
        ("/roll medicine", "upgrade", "Upgrade Box"),
        ("/buy item:sensors by:Box", "hire_technician", "a fee of 57"),
        ("/droid retire\n/droid on droid:Box", "bring_back", "back in service"),
        ("/field travel destination:Dune distance:9\n/buy item:sensors", "halt", "Box halts"),
        ("in elsewhere\n/status", "help", "/gm setup"),
    ],
)
async def test_the_likely_fix(play, script, button, then):
    refusal = await play.refused(script)
    assert refusal.taps in ([button], [button, "roll_as"])
    assert then in await play(f"press {refusal.buttons[0]}")


async def test_a_refused_form_reopens_as_it_was_filled(play):
    await play.refused(
        "as hunter\n/workshop build\ntap as_owned_droid\nfill Name:me Kind:5th Size:2"
    )
    draft = await play("tap edit\nfill Name:Tin")
    assert ("5th degree" in draft, "Size 2 m" in draft) == (True, True)


@pytest.mark.parametrize(("words", "on"), [("shut down", False), ("Wake up!", True)])
async def test_a_caller_takes_everyday_words(play, words, on):
    await play(f"{CALLER}\n{'/droid off' * on}\n/call order:{words}")
    assert (await play.droid()).on == on


@pytest.mark.parametrize(
    "term",
    [
        *("IC", "ion charge", "hull", "caller", "bolt", "skillware", "install", "say", "CP", "pip"),
        *(
            "datacard",
            "breakdown",
            "wild die",
            "supervised",
            "hardwired",
            "degree",
            "matrix",
            "Move",
        ),
        *("restricted", "technician", "grit", "traitware", "stunned", "lease", "bench", "permit"),
        *("blind", "secret", "initiative", "bench time", "Class Four", "long shot", "reaches"),
        *("verbobrain", "used", "wear"),
        *("start", "dice", "buying", "timers", "workshop", "field", "gm", "privacy"),
    ],
)
async def test_a_term_on_a_card_is_a_topic(empty, term):
    said = await empty(f"/help topic:{term}")
    assert said.messages[0].payload["embeds"][0]["title"].startswith(("Help: ", "Droidbay"))
    assert term.lower() in said.partition("▾")[0].lower() or term == "start"


async def test_every_topic_is_in_a_menu(empty):
    assert {"start", *(await empty("/help")).options} == set(topics())


@pytest.mark.slow
async def test_every_command_that_a_card_names_can_be_tapped(empty, tmp_path):
    await empty(tour(tmp_path))
    sent = [message.payload for turn in empty.turns for message in turn.messages]
    assert [
        found for body in sent for it in body.get("embeds", ()) if (found := untappable(it))
    ] == []
    assert sum("</" in str(body) for body in sent) > 10


async def test_a_name_or_a_note_that_looks_like_a_command_stays_text(play):
    said = await play("/droid task text:/undo it all")
    assert "</" not in str(said.messages[0].payload)
    assert (
        "“/status”" in (await play("/roll /status")).messages[0].payload["embeds"][0]["description"]
    )


@pytest.mark.parametrize("slip", ["name:me", "portrait:foo"])
async def test_a_refused_edit_reopens_with_its_text(play, slip):
    await play.refused(f'/droid edit notes:"my long notes" {slip}')
    await play("tap edit\nfill Nickname:Boxy")
    assert list((await play.droid()).notes.values()) == ["my long notes"]


@pytest.mark.parametrize("member", ["pilot", "hunter"])
async def test_either_side_sees_a_loan_and_ends_it_by_a_tap(play, member):
    assert "Lent to hunter by pilot" in await play(f"/droid lend to:hunter\nas {member}\n/status")
    assert "back with pilot" in await play("tap end_loan")


async def test_the_home_screen_brings_back_a_retired_droid(play):
    assert "Retired: Box" in await play("/droid retire\n/status")
    assert "back in service" in await play("tap bring_back")
