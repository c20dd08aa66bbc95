import io
import json
import logging

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from rich.console import Console

from bot.simulator.terminal import play_prompt, play_script


@pytest.fixture
def console():
    return Console(file=io.StringIO(), width=100)


async def test_json_is_one_object_per_line_without_comments_or_blanks(toy, capsys):
    assert await play_script(toy, ["\ufeff# hello\r\n", "as gm\r\n", " \n", "/echo text:é\n"], True)
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == {"line": "as gm", "messages": [], "choices": []}
    assert second["messages"][0]["text"] == "é"


async def test_a_bad_line_stops_the_script_with_its_number(toy, capsys):
    assert not await play_script(toy, ["# one", "press Yes", "/echo text:late"], True)
    out, err = capsys.readouterr()
    assert (out, err) == ("", 'Line 2: There is no button "Yes" here.\n')


async def test_a_fault_fails_the_script_but_lets_it_finish(toy, capsys):
    logging.getLogger("toy").error("overheated")
    assert not await play_script(toy, ["as gm", "/echo text:on"], True)
    out, err = capsys.readouterr()
    assert len(out.splitlines()) == 2
    assert err == "Line 1: toy logged an error: overheated\n"


async def test_a_card_shows_who_sees_it_and_what_can_be_pressed(toy, console):
    await play_script(toy, ["/offer labels:[red]Yes,No secret:yes"], False, console)
    line, *card = console.file.getvalue().splitlines()
    assert line == "you #general > /offer labels:[red]Yes,No secret:yes"
    assert {len(row) for row in card} == {60}
    assert "Droidbay · only you can see this" in card[0]
    assert "○ Box Two" in card[4]
    assert "[ [red]Yes ] [ No ]" in card[-2]


async def test_forms_and_suggestions_are_shown(toy, console):
    await play_script(toy, ["/paste", "? /droid parts show droid:k"], False, console)
    for words in ("Form: Paste a droid", "Stat block", "Name (optional)", "○ Kay (anyone)"):
        assert words in console.file.getvalue()


async def test_an_edit_of_a_pinned_message_folds_to_one_line(toy, general, console):
    board = await general.send("Board")
    await board.pin()
    await toy.play("wait 1s")
    await board.edit(content="Board\nBox is off")
    await play_script(toy, ["wait 1s"], False, console)
    assert console.file.getvalue().splitlines()[1:] == ["  ✎ Pinned in #general, updated: Board"]


@pytest.mark.parametrize("ending", ["quit\r/echo text:late\r", "\x04"])
async def test_the_prompt_goes_on_after_a_mistake_until_told_to_leave(toy, console, capsys, ending):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("dance\rhelp\r/echo text:beep\r" + ending)
        assert await play_prompt(toy, False, console)
    assert "no line starts" in capsys.readouterr().err
    assert "press LABEL" in console.file.getvalue()
    assert [message.content for message in toy.standin.messages.all()] == ["beep"]
