"""A bot in a process of its own, against a stand-in in this one. Linux's /proc gives its usage."""

import asyncio
import os
import re
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

from bot.simulator.standin import Member, StandIn
from tests.benchmarks.campaigns import GM, NOW, server_name, user_id


@dataclass
class Running:
    standin: StandIn
    process: asyncio.subprocess.Process
    seconds_to_ready: float

    def owner(self, server):
        return self.standin.seat(GM, server=server_name(server))

    def seat(self, name, server):
        channel = self.standin.channel(server=server_name(server))
        return self.standin.seat_at(Member(user_id(name, server), name), channel)

    async def run_job(self, name):
        """Wait for any run that is under way, then run the job. Returns the seconds taken."""
        self.process.stdin.write(f"{name}\n".encode())
        return float(await self.process.stdout.readline())

    async def settle(self):
        """Wait out what follows a start, such as the day's backup."""
        for job in ("timers", "chores"):
            await self.run_job(job)

    @property
    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6

    @property
    def cpu_seconds(self):
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@asynccontextmanager
async def running(database, servers, *, program="hosted", now=NOW):
    async with StandIn() as standin:
        standin.interactions.deadline = 60  # so that a late answer is measured, not lost
        for number in range(servers):
            standin.seat(GM, server=server_name(number))
        started = perf_counter()
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", f"tests.benchmarks.{program}"),
            *(standin.address, database, str(now)),
            stdin=PIPE,
            stdout=PIPE,
        )
        try:
            assert await process.stdout.readline(), "the bot didn't start"
            yield Running(standin, process, perf_counter() - started)
            assert standin.mistakes == []
        finally:
            process.stdin.close()
            await process.wait()
