"""A home screen's catch-up: what has happened since its reader was last there."""

from collections.abc import Sequence

from bot.engine.scene import Scene
from bot.game.common.entries import find_entries
from bot.game.common.visibility import readable_entries
from bot.game.requests.answering import decline
from bot.game.views.changes import change_lines, changes_since
from bot.game.views.sheet import section
from bot.model.kinds import BY_CLASS
from bot.model.records import Request
from bot.rules.record import Record
from bot.rules.values import replace
from db.ledger import Entry


async def news_since_last_here(
    scene: Scene, own: Sequence[Record], *, most: int, crew: bool = True
) -> list[str]:
    """Answers first, and then what others and the timers did to the member's own and the crew."""
    me, last = scene.me, scene.ledger.last_number
    if me.read_to == last:
        return []
    others = replace(readable_entries(scene), not_actor=me.id)
    searches = [changes_since(scene, others, me.read_to, *(it.id for it in own))] if own else []
    searches += [changes_since(scene, others, me.read_to)] if crew else []
    found = {it.number: it for it in await _answers(scene, most + 1)}
    for search in searches:
        found |= {it.number: it for it in await find_entries(scene, search, most + 1)}
    scene.put_untracked(replace(me, read_to=last))
    return section("Since you were last here", change_lines([*found.values()], most), bullet="")


async def _answers(scene: Scene, most: int) -> list[Entry]:
    """To the member's requests. What a yes carries out is their own entry, and ends a request."""
    me = scene.me
    since = replace(readable_entries(scene), after=me.read_to, standing=True)
    declined = replace(since, actions=[decline.name], record_id=me.id, not_actor=me.id)
    agreed = replace(
        since,
        actor=me.id,
        changing=[BY_CLASS[Request].table],
        not_actions=scene.registry.entry_names(lambda it: it.minor),
    )
    yeses = [] if scene.is_gm else await find_entries(scene, agreed, most)
    # A player's own undo can end a request too.
    undos = scene.registry.entry_names(lambda it: it.restores)
    return [
        *await find_entries(scene, declined, most),
        *(it if it.action in undos else it._replace(text=f"Agreed: {it.text}") for it in yeses),
    ]
