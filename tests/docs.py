"""`make docs`: the command reference, from the running bot."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.journeys.touring import registered
from tests.playing import playing

DOCS = Path(__file__).parent.parent / "docs"
INTRODUCTION = """\
# Commands

A `?` marks an optional option. `droid` defaults to your only droid, or the one chosen with `/me`.
`/gm`, `/hit`, `/time` and `/npc` are for GMs, apart from `/gm setup`, `/gm table show` and
`/gm campaign takeover`. `make docs` writes this page from what the bot registers.
"""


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


if __name__ == "__main__":
    asyncio.run(main())
