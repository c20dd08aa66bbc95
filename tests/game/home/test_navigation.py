"""A refusal has a button for the likely fix, and that button works."""

import pytest

from tests.journeys.touring import tour, untappable

CALLER = "/buy item:restraining bolt\ntap install\ntap buy_caller"


async def take_remedy(play, script, button):
    refusal = await play.refused(script)
    assert refusal.taps in ([button], [button, "roll_as"])
    return await play(f"press {refusal.buttons[0]}")


@pytest.mark.parametrize(
    ("script", "button", "then"),
    [
        ("/roll snesors +1D vs easy", "sensors", "sensors 3D"),
        ("/roll sensors vs modrate", "Moderate", "11 (Moderate)"),
        ("/buy item:snesors 2d", "sensors", "4D"),
        ("/status droid:Bxo", "my_status", "R2 Astromech"),
        ("/call order:off", "get_caller", "restraining bolt"),
        (f"{CALLER}\n/call order:dance", "get_advanced_caller", "Buy an advanced caller"),
        ("as hunter\n/buy item:sensors", "get_droid", "Choose a droid"),
        ("/install", "upgrade", "Upgrade Box"),
        ("/roll medicine", "upgrade", "Upgrade Box"),
        ("/buy item:sensors by:Box", "hire_technician", "170 credits"),
        ("in elsewhere\n/status", "help", "/gm setup"),
    ],
)
async def test_a_remedy_leads_to_the_right_card(play, script, button, then):
    assert then in await take_remedy(play, script, button)


@pytest.mark.parametrize(
    ("script", "button", "field", "expected"),
    [
        ("/droid off\n/roll sensors", "switch_it_on", "on", True),
        ("/droid retire\n/droid on droid:Box", "bring_back", "retired", False),
        ("/field travel destination:Dune distance:9\n/buy item:sensors", "halt", "journey", None),
    ],
)
async def test_a_remedy_puts_the_droid_right(play, script, button, field, expected):
    await take_remedy(play, script, button)
    assert getattr(await play.droid(), field) == expected


async def test_a_refused_form_reopens_as_it_was_filled(play):
    await play.refused(
        "as hunter\n/workshop build\ntap as_owned_droid\nfill Name:me Kind:5th Size:2"
    )
    await play("tap edit\nfill Name:Tin")
    draft = (await play.member("hunter")).draft
    assert (draft.name, draft.degree, draft.size) == ("Tin", 5, 2)


@pytest.mark.parametrize(("words", "on"), [("shut down", False), ("Wake up!", True)])
async def test_a_caller_takes_everyday_words(play, words, on):
    await play(f"{CALLER}\n/droid off" if on else CALLER)
    await play(f"/call order:{words}")
    assert (await play.droid()).on == on


@pytest.mark.slow
async def test_every_command_that_a_card_names_can_be_tapped(empty, tmp_path):
    await empty(tour(tmp_path))
    sent = [message.payload for turn in empty.turns for message in turn.messages]
    assert [
        found for body in sent for embed in body.get("embeds", ()) if (found := untappable(embed))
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
    assert "pilot has lent it to hunter" in await play(
        f"/droid lend to:hunter\nas {member}\n/status"
    )
    await play("tap end_loan")
    assert (await play.droid()).player == (await play.member()).id


async def test_the_home_screen_brings_back_a_retired_droid(play):
    assert "you retired Box" in await play("/droid retire\n/status")
    await play("tap bring_back")
    assert not (await play.droid()).retired
