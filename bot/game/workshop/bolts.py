"""/workshop bolt: removing a restraining bolt, or pairing with one."""

from enum import StrEnum

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.money import check_quote
from bot.game.common.remedies import Fixable, Remedy
from bot.game.common.rights import find_droid_on_hand
from bot.game.common.workers import Worker, find_worker
from bot.game.shop.inventory import add_to_inventory
from bot.game.workshop.jobs import WorkshopJob, agree_and_charge, deed_quote, plan_job, planned_menu
from bot.model.cards import Card, Tone, public
from bot.rules.difficulty import at_level
from bot.rules.droid import Bolt, Droid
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
def work_bolt(
    scene: Scene,
    what: BoltWork,
    droid: str = "",
    by: str = "",
    quoted: int | None = None,
    terms: str = "",
) -> Card:
    found, me = find_droid_on_hand(scene, droid), scene.me
    if found.bolt is None:
        raise Fixable(f"{found.name} wears no bolt.", Remedy.GET_BOLT_AND_CALLER, found.id)
    worker = _check_not_wearer(scene, find_worker(scene, by, found), found)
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
        difficulty = at_level(scene.book, scene.book.level("jobs", row))

        def plan(other: Worker) -> WorkshopJob:
            return plan_job(scene, _check_not_wearer(scene, other, found), skill, difficulty)

        job = plan(worker)
        if not job.is_as_quoted(scene, quoted, terms):
            call = work_bolt(what, found.id, worker.by, job.price, job.terms)
            menu = planned_menu(scene, job, found, plan, lambda it: work_bolt(what, found.id, it))
            return deed_quote(scene, job, deed, call, menu, stale=quoted is not None)
        check_quote(job.price, quoted or 0)
        agree_and_charge(scene, job, found, deed)
        result = job.roll(scene)
        lines, passed = job.result_lines(result), result.passed
    if not passed:
        return public(f"{me} fails to {deed}", *lines, tone=Tone.BAD)
    scene.put(replace(found, bolt=bolt))
    if bolt is None:
        add_to_inventory(scene, Item(kind=WareKind.BOLT, name=BOLT, each=0))
    return public(f"{me} {what}s {found.name}'s bolt", *lines, tone=Tone.GOOD)


def _check_not_wearer(scene: Scene, worker: Worker, droid: Droid) -> Worker:
    its_player = droid.is_character and worker.by == droid.player and not scene.is_gm
    if worker.by == droid.id or its_player:
        raise Refusal("A droid can't work on its own bolt. Name someone else with the by option.")
    return worker
