"""Finding entries by their words."""

import re
from dataclasses import replace

from bot.engine.scene import Scene
from bot.model.records import Character
from db.ledger import Search


def mentioning(scene: Scene, search: Search, typed: str) -> Search:
    """An entry holds members' names inside marks, so the words are also tried with those in."""
    if not typed:
        return search
    marks = {each.name.lower(): str(each) for each in scene.all(Character)}
    names = "|".join(re.escape(name) for name in sorted(marks, key=len, reverse=True))
    marked = re.sub(
        rf"(?<!\w)(?:{names})(?!\w)",
        lambda it: marks.get(it[0].lower(), it[0]),
        typed,
        flags=re.IGNORECASE,
    )
    return replace(search, phrases=list({typed, marked}))
