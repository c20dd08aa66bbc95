"""Finding entries in the history."""

import re

from bot.engine.scene import Scene
from bot.model.character import Character
from bot.rules.values import replace
from db import ledger
from db.ledger import Entry, Search

STRETCH = 10_000  # entries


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


async def find_entries(scene: Scene, search: Search, limit: int, offset: int = 0) -> list[Entry]:
    """The newest first. A long history is searched a stretch at a time."""
    found: list[Entry] = []
    for numbers in reversed(stretches(scene, search.after)):
        wanted = offset + limit - len(found)
        if wanted:
            found += await scene.storage.read(
                ledger.find, scene.campaign.id, search, numbers, wanted
            )
    return found[offset:]


def stretches(scene: Scene, after: int) -> list[range]:
    """The numbers of the entries after one, in runs that one query can go through quickly."""
    starts = range(after + 1, scene.ledger.last_number + 1, STRETCH)
    return [range(start, start + STRETCH) for start in starts]
