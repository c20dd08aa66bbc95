"""/help, and the hint for a member who has link previews off and so sees no card."""

import re

import pytest

from bot.game.help import topics

SETTING = "Embeds and Link Previews"
TERMS = """
    IC, ion charge, hull, caller, bolt, skillware, install, say, CP, pip, datacard, breakdown,
    wild die, supervised, hardwired, degree, matrix, Move, restricted, technician, grit, traitware,
    stunned, lease, bench, permit, blind, secret, initiative, bench time, Class Four, long shot,
    oil bath, verbobrain, used, wear, start, dice, buying, timers, workshop, field, gm, privacy
"""


def without_previews(play, said):
    return play.table.reader.text(said.turn.exchange.message, link_previews=False).plain


@pytest.mark.parametrize("script", ["/help", "/help topic:dice\nchoose start"])
async def test_help_names_the_setting(play, script):
    assert SETTING in without_previews(play, await play(script))


async def test_setup_names_the_setting_each_time(empty):
    for _ in range(2):
        assert SETTING in without_previews(empty, await empty("/gm setup"))


async def test_the_line_goes_when_another_screen_takes_its_place(play):
    assert SETTING not in await play("/help\ntap back")


async def test_each_term_on_a_card_is_a_topic(empty):
    for term in re.split(r",\s+", TERMS.strip()):
        said = await empty(f"/help topic:{term}")
        assert said.messages[0].payload["embeds"][0]["title"].startswith(("Help: ", "Droidbay")), (
            term
        )
        assert term.lower() in said.partition("▾")[0].lower() or term == "start"


async def test_every_topic_is_in_a_menu(empty):
    assert {"start", *(await empty("/help")).options} == set(topics())


async def test_help_fits_a_phone_and_says_how_to_reach_the_privacy_policy(empty):
    assert "/help topic:privacy" in await empty("/help")
    for topic in topics():
        assert len((await empty(f"/help topic:{topic}")).partition("▾")[0]) < 560
    assert "docs/privacy.md" in await empty("/help topic:privacy")
