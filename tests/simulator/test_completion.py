import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot.simulator.completion import LineCompleter
from tests.simulator.toy import play


async def completed(table, typed):
    """The line as it would stand after each completion."""
    found = LineCompleter(table).get_completions_async(Document(typed), CompleteEvent())
    return [typed[: len(typed) + each.start_position] + each.text async for each in found]


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("pr", ["press", "private"]),
        ("/dr", ["/droid parts show"]),
        ("? /droid p", ["? /droid parts show"]),
        ("/echo text:a b s", ["/echo text:a b share:", "/echo text:a b secret:"]),
        ("/echo kind:h", ["/echo kind:Hull"]),
        ("/echo secret:", ["/echo secret:true", "/echo secret:false"]),
        ("/name who:a", ["/name who:ann"]),
        ("/droid parts show droid:Kay ", ["/droid parts show droid:Kay owner:"]),
        ("/droid parts show droid:tw", ['/droid parts show droid:"Box Two (anyone)"']),
        ('/droid parts show droid:"Box T', ['/droid parts show droid:"Box Two (anyone)"']),
        ("press b", ["press Buy only"]),
        ("choose k", ["choose Kay"]),
        ("fill s", ["fill Stat block:"]),
        ("in g", ["in general"]),
        ("deny pin", ["deny pin_messages"]),
        ('/echo text:"a" b:', []),
        ("/nothing at", []),
    ],
)
async def test_the_prompt_completes_what_could_come_next(toy, typed, lines):
    await play(toy, "as ann", "/offer labels:Buy only", "/paste")
    assert await completed(toy, typed) == lines


async def test_completing_makes_nobody_a_member(toy):
    assert await completed(toy, "/droid parts show droid:k") == [
        '/droid parts show droid:"Kay (anyone)"'
    ]
    assert toy.standin.guild().people() == []
