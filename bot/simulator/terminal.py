"""Playing at the table from a script or a prompt, with cards or JSON as the output."""

import json
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from bot.simulator.cards import draw_help, draw_line, draw_turn
from bot.simulator.local_table import LocalTable
from bot.simulator.standin import FIRST_SERVER
from bot.simulator.syntax import LineError, is_blank, tidy
from bot.simulator.turn import Turn


async def play_script(
    table: LocalTable, lines: Iterable[str], as_json: bool, console: Console | None = None
) -> bool:
    """Whether all went well. A fault is reported; a line that can't be carried out also stops."""
    console = console or Console()
    for number, line in enumerate(lines, start=1):
        if is_blank(line):
            continue
        if not as_json:
            console.print(draw_line(_whereabouts(table), tidy(line)))
        try:
            turn = await table.play(line)
        except LineError as error:
            _complain([str(error), *table.take_faults()], f"Line {number}: ")
            return False
        _print_turn(console, table, turn, as_json)
        _complain(turn.faults, f"Line {number}: ")
    _complain(table.take_faults())
    return not table.faults


async def play_prompt(table: LocalTable, as_json: bool, console: Console | None = None) -> bool:
    """Whether the bot made no fault. A mistyped line is no failure here."""
    # Imported late, since a script has no use for it and it is slow to load.
    from prompt_toolkit import PromptSession
    from prompt_toolkit.output import create_output

    from bot.simulator.completion import LineCompleter

    console = console or Console()
    output = create_output(sys.stderr) if as_json else None  # keeps the prompt out of the JSON
    session: PromptSession[str] = PromptSession(completer=LineCompleter(table), output=output)
    while True:
        try:
            line = tidy(await session.prompt_async(f"{_whereabouts(table)} > "))
        except KeyboardInterrupt:
            continue
        except EOFError:
            break
        if line.casefold() in ("quit", "exit"):
            break
        if line.casefold() == "help":
            console.print(draw_help())
        elif not is_blank(line):
            try:
                turn = await table.play(line)
            except LineError as error:
                _complain([str(error)])
            else:
                _print_turn(console, table, turn, as_json)
                _complain(turn.faults)
    _complain(table.take_faults())
    return not table.faults


def _here(table: LocalTable) -> str:
    return table.standin.world.path_of(table.player.channel)


def _whereabouts(table: LocalTable) -> str:
    server = table.player.guild.name
    return f"{table.player.name} {'' if server == FIRST_SERVER else server}#{_here(table)}"


def _print_turn(console: Console, table: LocalTable, turn: Turn, as_json: bool) -> None:
    if as_json:
        print(json.dumps(turn.as_json()), file=console.file, flush=True)
    else:
        for part in draw_turn(turn, _here(table)):
            console.print(part)


def _complain(problems: list[str], prefix: str = "") -> None:
    for problem in problems:
        Console(stderr=True).print(Text(prefix + problem, "red"), soft_wrap=True)
