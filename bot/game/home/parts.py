"""What the home screens share."""

from collections.abc import Sequence

from bot.engine.actions import Access
from bot.engine.pipeline import has_access
from bot.engine.scene import Scene
from bot.game.common.entries import find_entries
from bot.game.common.rights import plays
from bot.game.common.visibility import readable_entries
from bot.game.droids.switching import switch_on_droid
from bot.game.field.travelling import halt
from bot.game.home.orders import show_orders
from bot.game.requests.waiting import owed_by_me, show_owed
from bot.game.shop.upgrading import show_upgrades
from bot.game.views.changes import change_lines, changes_since
from bot.game.views.sheet import section
from bot.game.workshop.repairing import quote_repair
from bot.model.cards import Button, Tone, link
from bot.rules.damage import damage_level
from bot.rules.droid import Droid
from bot.rules.record import Record
from bot.rules.values import replace
from db.ledger import Entry


async def news_since_last_here(
    scene: Scene, own: Sequence[Record], *, most: int, crew: bool = True
) -> list[str]:
    """What others and the timers have done: to the member's own first, and then to the crew."""
    me, last = scene.me, scene.ledger.last_number
    if me.read_to == last:
        return []
    others = replace(readable_entries(scene), not_actor=me.id)
    searches = [changes_since(scene, others, me.read_to, *(it.id for it in own))] if own else []
    searches += [changes_since(scene, others, me.read_to)] if crew else []
    found: dict[int, Entry] = {}
    for search in searches:
        found |= {it.number: it for it in await find_entries(scene, search, most + 1)}
    scene.put_untracked(replace(me, read_to=last))
    return section("Since you were last here", change_lines([*found.values()], most), bullet="")


def answer_button(scene: Scene) -> list[Button]:
    owes = owed_by_me(scene) and has_access(scene, Access.PLAY)
    return [Button(label="Answer", call=show_owed(), tone=Tone.WAITING)] if owes else []


def may_work_on(scene: Scene, droid: Droid) -> bool:
    held = plays(scene, droid) or (droid.owner == scene.me.id and not droid.seizure)
    return held and not droid.retired and has_access(scene, Access.PLAY)


def may_play(scene: Scene, droid: Droid) -> bool:
    return may_work_on(scene, droid) and plays(scene, droid)


def takes_orders(scene: Scene, droid: Droid) -> bool:
    """A player doesn't give their own character orders."""
    own_character = droid.is_character and droid.player == scene.me.id
    return not (own_character or droid.destroyed or droid.hidden)


def job_buttons(scene: Scene, droid: Droid) -> list[Button]:
    """Those that can work now, the most pressing first."""
    if not may_work_on(scene, droid):
        return []
    is_played, at_hand = may_play(scene, droid), droid.journey is None
    wakeable = not (droid.on or droid.stunned or droid.destroyed)
    buttons = [
        is_played
        and wakeable
        and Button(label="Switch on", call=switch_on_droid(droid.id), tone=Tone.GOOD),
        is_played and not at_hand and link("Halt", halt(droid.id)),
        at_hand and damage_level(droid) and link("Repair", quote_repair(droid.id)),
        at_hand and not droid.destroyed and link("Upgrade", show_upgrades(droid.id)),
        at_hand and takes_orders(scene, droid) and link("Orders", show_orders(droid.id)),
    ]
    return [button for button in buttons if isinstance(button, Button)]
