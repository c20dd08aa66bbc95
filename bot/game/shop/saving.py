"""Character Points on an install that missed. The miss stands until then, so nothing waits."""

from collections.abc import Iterable

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.character_points import can_save, check_roll_is_open, point_label, with_point
from bot.game.rights import check_not_destroyed, find_droid_on_hand
from bot.game.shop.deals import Job
from bot.game.shop.fitting import Fitting, fit_item, result_card
from bot.game.shop.inventory import take_from_inventory
from bot.game.views.navigation import status_button
from bot.game.workers import Worker
from bot.model.cards import Button, Card, Tone, once_only
from bot.model.text import joined
from bot.rules.gear.item import Item
from bot.rules.gear.tables import without
from bot.rules.jobs.skill_tests import Result
from bot.rules.refusal import Refusal
from bot.rules.shop.catalog import after_bench, with_item
from bot.rules.shop.install import Plan
from bot.rules.shop.ware import Loss
from bot.rules.values import replace, value
from bot.rules.wording import shortened

MOST_OFFERED = 2  # of a build's misses, at a time
MOST_CARRIED = 12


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
    doublings: int = 0  # of its time, which it then spends on the bench
    owner: str = ""  # of the droid, since any yes was theirs


@action("save_install", Access.PLAY)
async def save_install(ctx: Context, miss: Miss, others: tuple[Miss, ...] = ()) -> Card:
    """`others` are the rest of a build's misses, since only one button of a card can be pressed."""
    await check_roll_is_open(ctx, miss.entries)
    if miss.kept and miss.kept not in ctx.me.inventory:
        raise Refusal("That part has been tried again or has gone, so the roll stands.")
    droid = check_not_destroyed(find_droid_on_hand(ctx, miss.droid))
    if miss.owner not in ("", droid.title_holder):
        raise Refusal(f"{droid.name} has changed hands since, so the roll stands.")
    finished = with_item(ctx.book, after_bench(ctx.book, droid), miss.item)
    results = list(miss.results)
    at = results.index(_nearest(miss.results))
    installer, results[at] = with_point(ctx, miss.installer, results[at])
    if miss.kept:
        take_from_inventory(ctx, miss.kept, miss.kept.count)
    worker = Worker(str(installer), installer.id, lambda _: None, actor=installer.id)
    worker = worker.with_time(miss.doublings)
    # A droid can be its own installer.
    job = Job(miss.item, find_droid_on_hand(ctx, droid.id), finished, worker, miss.plan, 0)
    done = fit_item(ctx, job, results)
    misses = [*misses_of(job, done, miss.entries), *others]
    buttons = [*point_buttons(ctx, misses, named=bool(others)), status_button(ctx, droid)]
    return result_card(ctx, done, miss.item.count, f"{installer} spends 1 CP", buttons)


def misses_of(job: Job, done: Fitting, entries: tuple[str, ...] = ()) -> list[Miss]:
    """None, or the one that a Character Point could be spent on."""
    plan, tried, actor = job.plan, done.tried, job.worker.actor
    if not (plan and tried and actor) or tried.mishap or done.installed == job.item.count:
        return []
    miss = Miss(
        item=job.item,
        kept=done.kept,
        droid=job.droid.id,
        installer=actor,
        plan=plan,
        results=tried.results,
        entries=entries,
        doublings=job.worker.effort.doublings,
        owner=job.droid.title_holder or "",
    )
    return [miss]


def point_buttons(ctx: Context, misses: Iterable[Miss], *, named: bool = False) -> list[Button]:
    near = [it for miss in misses if (it := _within_reach(ctx, miss))][:MOST_CARRIED]
    return [
        once_only(
            joined(point_label(ctx, miss.installer), named and shortened(miss.item.name, 40)),
            save_install(miss, without(near, miss)),
            Tone.PLAIN,
        )
        for miss in near[:MOST_OFFERED]
    ]


def _within_reach(ctx: Context, miss: Miss) -> Miss | None:
    near = [it for it in miss.results if can_save(ctx, miss.installer, miss.plan.test.pool, it)]
    if not near:
        return None
    # Each datacard is a job of its own, and a part's rolls are one.
    if miss.plan.loss is Loss.CARD:
        miss = replace(miss, item=replace(miss.item, count=len(near)), results=tuple(near))
    return replace(miss, entries=(*miss.entries, ctx.ledger.next_ref))


def _nearest(results: tuple[Result, ...]) -> Result:
    return max((it for it in results if not it.passed), key=lambda it: it.margin)
