"""Whom /say posts as, for a player with a sheet and a droid."""

import pytest


@pytest.mark.parametrize(("button", "speaker"), [("post_as", "Rhea Voss"), ("keep_speaker", "Box")])
async def test_one_tap_settles_the_speaker_and_ends_the_question(crew, button, speaker):
    assert (await crew("/say text:Hello")).taps == ["post_as", "keep_speaker"]
    assert (await crew(f"tap {button}")).private
    said = await crew("/say text:Again")
    [post] = [message for message in said.messages if not message.private_to]
    assert (post.author, said.buttons) == (speaker, [])


async def test_a_post_from_the_form_asks_too(crew):
    assert "keep_speaker" in (await crew("/say\nfill Post:Hello")).taps


async def test_naming_the_droid_asks_nothing(crew):
    assert (await crew("/say text:Beep droid:Box")).buttons == []


async def test_a_player_with_no_sheet_is_neither_asked_nor_told(play):
    assert (await play("/say text:Beep")).buttons == []
    assert "/say" not in await play("as hunter\n/droid add model:r2 name:Can")


async def test_a_droids_welcome_says_who_speaks_now(play):
    said = await play("as hunter\n/character edit name:Bo\n/droid add model:r2 name:Can")
    assert "/say now posts as Can" in said
    gift = "as gm\n/droid add model:r2 owner:hunter name:"
    assert "/say now asks which droid" in await play(f"{gift}Tin")
    assert "/say still posts as Bo" in await play(f"as hunter\n/me droid:me\n{gift}Pot")
