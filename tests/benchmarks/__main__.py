"""python -m tests.benchmarks [SECTION ...] prints the table of docs/performance.md."""

import argparse
import asyncio
import gc
import os
import platform
import sqlite3
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory, TemporaryFile
from time import perf_counter

from tests.benchmarks import (
    actions,
    dice,
    everyday,
    long_fight,
    neighbours,
    outage,
    private_scenes,
    saving,
    scale,
    scenes,
    transfer,
)
from tests.benchmarks.figures import HEADING, shown

SECTIONS = {
    section.__name__.rpartition(".")[2]: section
    for section in (
        everyday,
        actions,
        scenes,
        private_scenes,
        long_fight,
        saving,
        scale,
        outage,
        neighbours,
        transfer,
        dice,
    )
}


def fsync_seconds():
    """Time the append of one page, such as a commit makes to the write-ahead log."""
    times = []
    with TemporaryFile(buffering=0) as file:
        for _ in range(200):
            file.write(os.urandom(4096))
            started = perf_counter()
            os.fsync(file)
            times.append(perf_counter() - started)
    return median(times)


async def run(name):
    with TemporaryDirectory(prefix="droidbay-bench-") as folder:
        async for figure in SECTIONS[name].measure(Path(folder)):
            print(figure, flush=True)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; all by default")
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := set(names) - SECTIONS.keys():
        parser.error(f"no such section: {', '.join(unknown)}")
    print(
        f"Measured on {os.cpu_count()} {platform.machine()} cores, with Python "
        f"{platform.python_version()} and SQLite {sqlite3.sqlite_version}. "
        f"An fsync took {shown(fsync_seconds() * 1000, 'ms')}.\n\n{HEADING}",
        flush=True,
    )
    # A pause of the stand-in's would be counted against the bot, whose own collector stays on.
    gc.disable()
    for name in names:
        asyncio.run(run(name))
        gc.collect()


main()
