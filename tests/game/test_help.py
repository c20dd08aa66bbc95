"""A member with link previews off sees no card, so the first ones say what to switch on."""

import pytest

SETTING = "Embeds and Link Previews"


def without_previews(play, said):
    return play.table.reader.text(said.turn.exchange.message, link_previews=False).plain


@pytest.mark.parametrize("script", ["/help", "/help topic:dice\nchoose start"])
async def test_help_names_the_setting(play, script):
    assert SETTING in without_previews(play, await play(script))


async def test_so_does_setup_each_time(empty):
    for _ in range(2):
        assert SETTING in without_previews(empty, await empty("/gm setup"))


async def test_the_line_goes_when_another_screen_takes_its_place(play):
    assert SETTING not in await play("/help\ntap back")
