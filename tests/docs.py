"""`make docs`: the command reference and the README's picture, both from the running bot."""

import asyncio
import io
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console

from bot.simulator.terminal import play_script
from tests.journeys.touring import registered
from tests.playing import OPENING, playing

DOCS = Path(__file__).parent.parent / "docs"
INTRODUCTION = """\
# Commands

A `?` marks an optional option. `droid` defaults to your only droid, or the one chosen with `/me`.
`/gm`, `/hit`, `/time` and `/npc` are for GMs, apart from `/gm setup`, `/gm table show` and
`/gm campaign takeover`. `make docs` writes this page from what the bot registers.
"""
PICTURED = ("/buy item:sensors dice:2", 'press "Buy and install"', "/status")


def reference(play):
    sections = {}
    for name, command in registered(play).items():
        group = name.split()[0] if " " in name else "Single commands"
        row = _row(name, command) if name.startswith("/") else None
        sections.setdefault(group if row else "A message's Apps menu", []).append(
            row or f"- {name}"
        )
    parts = [INTRODUCTION]
    for title, rows in sections.items():
        header = ["| Command | What it does | Options |", "|---|---|---|"] * rows[0].startswith("|")
        parts.append("\n".join([f"## {title}", "", *header, *rows, ""]))
    return "\n".join(parts)


def _row(name, command):
    options = []
    for option in command.get("options") or []:
        choices = ", ".join(choice["name"] for choice in option.get("choices") or [])
        about = option["description"] + (f" ({choices})" if choices else "")
        options.append(f"`{option['name']}{'' if option.get('required') else '?'}` {about}")
    return f"| `{name}` | {command['description']} | {'<br>'.join(options)} |"


async def main():
    with TemporaryDirectory() as folder:
        async with playing(Path(folder)) as play:
            (DOCS / "commands.md").write_text(reference(play))
            await play(f"{OPENING}/me skill:droid programming code:3D\nas gm")
            await play("/hit droid:Box amount:27\n/hit droid:Box amount:2 kind:ion")
            await play("as pilot\ndice 2 2 3 1 6 4")
            console = Console(record=True, width=62, file=io.StringIO(), force_terminal=True)
            await play_script(play.table, PICTURED, False, console)
    # Without rich's web font, the picture loads nothing from anywhere.
    picture = re.sub(
        r"@font-face \{.*?\}", "", console.export_svg(title="droidbay try"), flags=re.S
    )
    (DOCS / "table.svg").write_text(picture)


if __name__ == "__main__":
    asyncio.run(main())
