"""/help."""

import re
from functools import cache

from bot.data.entries import read_toml
from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.model.cards import Audience, Button, Card
from bot.model.text import bold, command
from bot.rules.names import pick_word


@cache
def topics() -> dict[str, str]:
    return read_toml("help.toml")


@action("show_help", Access.ANYWHERE, is_screen=True)
def show_help(scene: Scene, topic: str = "", turned: bool = False) -> Card:
    name = pick_word(topic or "start", topics(), "topic")
    parts = (line.partition(" — ") for line in _tappable(topics()[name]).split("\n"))
    return Card(
        title="Droidbay" if name == "start" else f"Droidbay: {name}",
        lines=[f"{bold(head)}{dash}{rest}" if dash else head for head, dash, rest in parts],
        audience=Audience.PRIVATE,
        menu=[Button(label=each, call=show_help(each, True)) for each in topics() if each != name],
        menu_hint="More help",
        replaces=turned,
    )


def _tappable(text: str) -> str:
    return re.sub(r"(?<!\S)/([a-z]+(?: [a-z-]+){0,2})", lambda it: command(it[1]), text)
