"""`make docs`: the command reference, from the running bot."""

import asyncio
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.journeys.touring import registered
from tests.playing import playing

DOCS = Path(__file__).parent.parent / "docs"
INTRODUCTION = """\
# Commands

Players' everyday commands come first, and [the GM's](#for-the-gm) last. An option in **bold** is
required. One with no words beside it is among the [common options](#common-options).

`/gm`, `/hit`, `/time`, `/npc` and `/fight` are the GM's, apart from `/fight show`, `/fight order`,
`/gm setup`, `/gm table show` and `/gm campaign takeover`.

`make docs` writes this page from what the bot registers.
"""
COMMON = """\
## Common options

`droid` defaults to your only droid, or the one chosen with `/me`. Where a command gives an option
no words of its own, it means this:
"""
# A command goes under the longest start of its name that is listed, and keeps that order. One that
# no section lists goes under "Other commands", or "Other GM commands" if it says that it is theirs.
OTHER, OTHER_GM, MENU = "Other commands", "Other GM commands", "A message's Apps menu"
PLAYERS = {
    "Every day": ("/status", "/roll", "/say", "/odds", "/oppose", "/log", "/undo", "/help"),
    "Your character": ("/me", "/character"),
    "Buying and paying": ("/buy", "/install", "/datalog", "/pay", "/spend", "/sell"),
    "Fighting and mending": ("/attack", "/fight show", "/fight order", "/heal", "/fix"),
    "Your droids": ("/droid", "/call"),
    "The workshop": ("/workshop",),
    "In the field": ("/field",),
    "Your data": ("/privacy",),
    OTHER: (),
    MENU: (),
}
GMS = {
    "Running the game": ("/gm queue", "/gm ask", "/gm award", "/gm fine", "/gm set", "/gm grant"),
    "Running a fight": ("/fight", "/hit"),
    "NPCs": ("/npc",),
    "Time": ("/time",),
    "Secrets and the law": ("/gm secret", "/gm scan", "/gm offence", "/gm seize", "/gm restore"),
    "Setting up": ("/gm setup", "/gm settings", "/gm schedule", "/gm post"),
    "The shop and house rules": ("/gm market", "/gm model", "/gm climate", "/gm table"),
    "Members and the campaign": ("/gm bench", "/gm reassign", "/gm campaign"),
    OTHER_GM: ("/gm",),
}
RECURS = 3  # commands that explain an option in the same words


def reference(play):
    commands = registered(play)
    common = _common(commands)
    sections = {title: [] for title in PLAYERS | GMS}
    for name in sorted(commands, key=lambda name: _place(name, commands[name])[1]):
        sections[_place(name, commands[name])[0]].append(_entry(name, commands[name], common))

    def written(titles):
        return [
            "\n".join([f"### {title}", "", *sections[title], ""])
            for title in titles
            if sections[title]
        ]

    shared = [f"- `{name}`: {about}" for name, about in sorted(common.items())]
    parts = [INTRODUCTION, "\n".join([COMMON, *shared, ""])]
    return "\n".join(
        [*parts, "## For players\n", *written(PLAYERS), "## For the GM\n", *written(GMS)]
    )


def _place(name, command):
    """Return a command's section, and its rank there."""
    if not name.startswith("/"):
        return MENU, 0
    listed = [
        (len(start), title, rank)
        for title, starts in (PLAYERS | GMS).items()
        for rank, start in enumerate(starts)
        if f"{name} ".startswith(f"{start} ")
    ]
    if listed:
        return max(listed)[1:]
    return OTHER_GM if command["description"].startswith("GM:") else OTHER, 0


def _options(command):
    return command.get("options") or []


def _about(option):
    """Return an option's description, with its choices unless it has named them all."""
    about, choices = (
        option["description"],
        [choice["name"] for choice in option.get("choices") or []],
    )
    return (
        about if all(choice in about for choice in choices) else f"{about} ({', '.join(choices)})"
    )


def _common(commands):
    """Return the usual meaning of each option that recurs."""
    uses = Counter(
        (option["name"], _about(option))
        for command in commands.values()
        for option in _options(command)
    )
    common = {}
    for (name, about), count in uses.most_common():
        if count >= RECURS:
            common.setdefault(name, about)
    return common


def _entry(name, command, common):
    if not name.startswith("/"):
        return f"- {name}"
    does = command["description"].removeprefix("GM: ")
    lines, shared = [f"- `{name}`: {does[0].upper()}{does[1:]}"], []
    for option in _options(command):
        label = f"**`{option['name']}`**" if option.get("required") else f"`{option['name']}`"
        if common.get(option["name"]) == _about(option):
            shared.append(label)
        else:
            lines.append(f"  - {label}: {_about(option)}")
    if shared:
        lines.append(f"  - {', '.join(shared)}")
    return "\n".join(lines)


async def main():
    with TemporaryDirectory() as folder:
        async with playing(Path(folder)) as play:
            (DOCS / "commands.md").write_text(reference(play))


if __name__ == "__main__":
    asyncio.run(main())
