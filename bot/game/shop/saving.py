"""Character Points on an install that missed. The miss stands until then, so nothing waits."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.points import can_save, check_stands, point_label, with_point
from bot.game.common.rights import check_not_destroyed, find_droid_on_hand
from bot.game.common.workers import Worker
from bot.game.shop.deals import Job
from bot.game.shop.fitting import Fitting, fit_item, result_card
from bot.game.shop.inventory import take_from_inventory
from bot.game.views.navigation import status_button
from bot.model.cards import Button, Card, Tone, confirm
from bot.rules.item import Item
from bot.rules.jobs import Result
from bot.rules.refusal import Refusal
from bot.rules.shop.catalog import after_bench, with_item
from bot.rules.shop.install import Plan
from bot.rules.shop.ware import Loss
from bot.rules.values import replace, value


@value
class Miss:
    """Its button carries it, so it can be added to after a restart."""

    item: Item  # as much of it as didn't go in
    kept: Item | None
    droid: str
    installer: str
    plan: Plan
    results: tuple[Result, ...]
    entries: tuple[str, ...]


@action("save_install", Access.PLAY)
async def save_install(scene: Scene, miss: Miss) -> Card:
    await check_stands(scene, miss.entries)
    if miss.kept and miss.kept not in scene.me.inventory:
        raise Refusal("That part has been tried again or has gone, so the roll stands.")
    droid = check_not_destroyed(find_droid_on_hand(scene, miss.droid))
    finished = with_item(scene.book, after_bench(scene.book, droid), miss.item)
    results = list(miss.results)
    at = results.index(_nearest(miss.results))
    installer, results[at] = with_point(scene, miss.installer, results[at])
    if miss.kept:
        take_from_inventory(scene, miss.kept, miss.kept.count)
    worker = Worker(str(installer), installer.id, lambda _: None, actor=installer.id)
    # A droid can be its own installer.
    job = Job(miss.item, find_droid_on_hand(scene, droid.id), finished, worker, miss.plan, 0)
    done = fit_item(scene, job, results)
    buttons = [*point_button(scene, job, done, miss.entries), status_button(scene, droid)]
    return result_card(scene, done, miss.item.count, f"{installer} spends 1 CP", buttons)


def point_button(
    scene: Scene, job: Job, done: Fitting, entries: tuple[str, ...] = ()
) -> list[Button]:
    plan, tried = job.plan, done.tried
    if not (plan and tried and job.worker.actor) or tried.mishap:
        return []
    actor, pool = job.worker.actor, plan.test.pool
    near = [it for it in tried.results if can_save(scene, actor, pool, it)]
    if not near:
        return []
    # Each datacard is a job of its own, and a part's rolls are one.
    cards = plan.loss is Loss.CARD
    miss = Miss(
        item=replace(job.item, count=len(near)) if cards else job.item,
        kept=done.kept,
        droid=job.droid.id,
        installer=actor,
        plan=plan,
        results=tuple(near) if cards else tried.results,
        entries=(*entries, scene.ledger.next_ref),
    )
    return [confirm(point_label(scene, actor), save_install(miss), Tone.PLAIN)]


def _nearest(results: tuple[Result, ...]) -> Result:
    return max((it for it in results if not it.passed), key=lambda it: it.margin)
