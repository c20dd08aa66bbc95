"""droidbay try: a table with the real bot at it, from start to finish."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from rich.console import Console

from bot.simulator.clock import TableClock
from bot.simulator.host import BotHost
from bot.simulator.local_table import LocalTable
from bot.simulator.terminal import play_prompt, play_script

SAMPLE = (
    "as gm",
    '/gm setup name:"Kessel Runners"',
    "as hunter",
    "/droid add model:3po name:Tally",
    "as pilot",
    "/droid add model:r2 name:Box",
    '/me skill:"droid programming" code:4D',
    '/me skill:"droid repair" code:3D+2',
)
WELCOME = """\
A sample campaign is ready. You are pilot, with an R2 called Box. gm and hunter are here too. Try:

  /status                       /roll astrogation vs:moderate
  /buy item:sensors dice:2      press Buy and install
  as gm                         /hit droid:Box amount:6 kind:ion
  wait 12h                      /help

Tab completes, `help` lists what else you can type, and `quit` leaves."""


def state_file(database: Path) -> Path:
    """Where the table keeps its own members, messages and clock."""
    return database.with_name(f"{database.name}.table.json")


async def run_table(
    script: Iterable[str] | None,
    database: Path | None = None,
    *,
    as_json: bool = False,
    seed: int | None = None,
    sample: bool = False,
) -> bool:
    """Play a script, or else at the prompt. Returns whether all went well."""
    # Files that the bot sends outlive the table, since a script's output names them.
    files = Path(mkdtemp(prefix="droidbay-files-"))
    with TemporaryDirectory(prefix="droidbay-") as scratch:
        clock = TableClock()
        host = BotHost(database or Path(scratch, "table.db"), clock, seed)
        table = LocalTable(host, clock, files, state_file(database) if database else None)
        try:
            async with table:
                for line in SAMPLE if sample else ():
                    await table.play(line)
                if sample:
                    Console(highlight=False, markup=False).print(WELCOME)
                well = await (
                    play_prompt(table, as_json)
                    if script is None
                    else play_script(table, script, as_json)
                )
        finally:
            with suppress(OSError):  # it isn't empty
                await asyncio.to_thread(files.rmdir)
    return well and not table.faults
