"""The way from a droid's screens and options to a person's."""

import pytest

WOUND = "as gm\n/gm set target:Rhea field:wound value:"


async def test_a_hurt_character_leads_until_they_are_healed(crew):
    said = await crew(f'{WOUND}"mortally wounded"\nas pilot\n/status')
    title, first, *_ = said.splitlines()
    assert (title.startswith("Rhea Voss"), first) == (True, "🩸 Mortally wounded, and dying")
    droid = await crew("choose Box")
    assert droid.splitlines()[1] == "🩸 Rhea Voss is mortally wounded, and dying."
    assert (await crew.member()).default_droid is None
    assert (await crew(f"{WOUND}unhurt\nas pilot\n/status")).startswith("🟢 Box")


async def test_a_hurt_characters_card_still_tells_of_a_droid_in_trouble(crew):
    await crew(f"{WOUND}wounded\n/hit droid:Box amount:42")
    assert "Box needs attention" in await crew("as pilot\n/status")


async def test_a_dead_character_leaves_the_lead_to_the_droid(crew):
    assert (await crew(f"{WOUND}killed\nas pilot\n/status")).startswith("🟢 Box")


async def test_the_characters_skills_are_one_tap_away_and_the_default_stays(crew):
    assert "dodge" in (await crew("/status\nchoose Rhea Voss's sheet")).options
    assert (await crew.member()).default_droid is None


async def test_status_for_a_person_shows_as_much_of_their_sheet_as_the_reader_may_see(crew):
    theirs = await crew("as hunter\n/status droid:Rhea")
    assert ("Dexterity" in theirs, "credits" in theirs, theirs.options) == (True, False, [])
    assert theirs.taps == ["gear", "back"]
    assert "credits" in await crew("as gm\n/status droid:Rhea")
    assert "dodge" in (await crew("as pilot\n/status droid:me")).options


@pytest.mark.parametrize("shown", ["hidden", "seen"])
async def test_an_npc_whom_players_dont_know_is_no_droid_and_no_person(play, shown):
    await play("as gm\n/npc add model:stormtrooper name:Sentry")
    if shown == "seen":
        await play("/npc say who:Sentry text:Halt")
    said = await play.refused("as pilot\n/status droid:Sentry")
    assert ("can't find any droid" in said, "sheet" in said.taps) == (True, False)


@pytest.mark.parametrize(
    ("line", "buttons"),
    [
        ("as hunter\n/droid sheet", ["sheet"]),
        ("as hunter\n/droid export", ["sheet"]),
        ("as pilot\n/droid export", ["export", "sheet"]),
        ("as pilot\n/fix", ["heal", "sheet"]),
        ("/gm seize", ["scan", "sheet"]),
        ("/gm offence text:Theft", ["scan", "sheet"]),
    ],
)
async def test_a_persons_name_in_a_droid_option_leads_to_what_fits_a_person(crew, line, buttons):
    said = await crew.refused(f"{WOUND}wounded\n{line} droid:Rhea")
    assert ("Rhea Voss is a person" in said, said.taps) == (True, buttons)
    assert "Rhea Voss" in await crew(f"tap {buttons[0]}")
