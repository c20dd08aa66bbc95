"""/workshop bolt: removing a restraining bolt, or pairing with one."""

from enum import StrEnum

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.remedies import Fixable, Remedy
from bot.game.common.rights import find_droid_on_hand
from bot.game.common.workers import find_worker
from bot.game.shop.inventory import add_to_inventory
from bot.game.workshop.jobs import agree_and_charge, hire_quote, plan_job
from bot.model.cards import Card, Tone, public
from bot.rules.difficulty import at_level
from bot.rules.droid import Bolt
from bot.rules.item import Item, WareKind
from bot.rules.jobs import PROGRAMMING, REPAIR
from bot.rules.refusal import Refusal
from bot.rules.shop.supplies import BOLT
from bot.rules.values import replace


class BoltWork(StrEnum):
    REMOVE = "remove"
    PAIR = "pair"  # the member's callers work as well
    REPAIR = "re-pair"  # only the member's callers work


@action("work_bolt", Access.PLAY)
def work_bolt(scene: Scene, what: BoltWork, droid: str = "", by: str = "", quoted: int = 0) -> Card:
    found, me = find_droid_on_hand(scene, droid), scene.me
    if found.bolt is None:
        raise Fixable(f"{found.name} wears no bolt.", Remedy.GET_BOLT_AND_CALLER, found.id)
    worker = find_worker(scene, by, found)
    if worker.by == found.id or (
        found.is_character and worker.by == found.player and not scene.is_gm
    ):
        raise Refusal("A droid can't work on its own bolt. Name someone else with the by option.")
    paired = (
        (me.id,) if what is BoltWork.REPAIR else tuple(dict.fromkeys((*found.bolt.paired, me.id)))
    )
    bolt = None if what is BoltWork.REMOVE else Bolt(paired=paired)
    if bolt == found.bolt:
        raise Refusal(f"{found.name}'s bolt is already paired that way. /call sends orders.")
    deed, lines, passed = f"{what} {found.name}'s bolt", list[str](), True
    own = found.owner == me.id and not (found.is_character and found.player == me.id)
    if not (own or (scene.is_gm and not by)):
        skill, row = (REPAIR, "remove bolt") if bolt is None else (PROGRAMMING, "pair with bolt")
        job = plan_job(scene, worker, skill, at_level(scene.book, scene.book.level("jobs", row)))
        if job.price != quoted:
            return hire_quote(scene, job, deed, work_bolt(what, found.id, worker.by, job.price))
        agree_and_charge(scene, job, found, deed)
        result = job.roll(scene)
        lines, passed = job.result_lines(result), result.passed
    if not passed:
        return public(f"{me} fails to {deed}", *lines, tone=Tone.BAD)
    scene.put(replace(found, bolt=bolt))
    if bolt is None:
        add_to_inventory(scene, Item(kind=WareKind.BOLT, name=BOLT, each=0))
    return public(f"{me} {what}s {found.name}'s bolt", *lines, tone=Tone.GOOD)
