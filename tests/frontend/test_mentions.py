"""Discord writes a mention or a custom emoji as an id, which no card may show as it is."""

import re

import pytest

BOLT = "<:big_bolt:123456789012345678>"


@pytest.fixture
def hunter(play):
    return f"<@{play.standin.seat('hunter').member.id}>"


def raw_ids(text):
    return re.findall(r"<[@#:]\S*", text)


@pytest.mark.parametrize("command", ["/roll 3D note:", "/odds 3D to ", "/roll 3D x2 note:"])
async def test_a_note_shows_its_mentions_and_emoji_and_pings_nobody(play, hunter, command):
    said = await play(f"{command}cover {hunter} {BOLT} in <#{play.standin.channel().id}>")
    assert "cover @hunter :big_bolt: in #general" in said
    assert said.pings == []


async def test_the_log_shows_them_too(play, hunter):
    await play(f"/roll 3D note:cover {hunter}")
    assert "cover @hunter" in await play("/log search:cover")
    assert "cover @hunter" in await play("choose 🎲 pilot rolls")


@pytest.mark.parametrize("lead", [36, 48, 55, 57])
async def test_an_excerpt_never_ends_in_part_of_an_id(play, hunter, lead):
    await play(f"/say text:{'a' * lead} {hunter} and more\n/say text:{'b' * lead} {BOLT} and more")
    assert raw_ids(await play("/log")) == []


async def test_the_dice_under_a_post_show_them(play, hunter):
    said = await play(f"/say text:[[3D to cover {hunter}]]")
    assert ("to cover @hunter" in said, said.pings) == (True, [])


async def test_titles_labels_and_suggestions_show_no_ids(play, hunter):
    await play(f'/droid edit name:"{BOLT} {hunter}"')
    for line in ("/status", "/log", "? /status droid:"):
        said = await play(line)
        assert raw_ids(" ".join((said, *said.buttons, *said.choices))) == [], line
