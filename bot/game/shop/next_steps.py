"""The buttons under a purchase or an install: a retry, or what goes with it."""

from contextlib import suppress

from bot.engine.context import Context
from bot.game.droids.calling import has_caller, order_buttons
from bot.game.lookup.actors import default_droids
from bot.game.shop.buttons import ShopCalls
from bot.game.shop.deals import Job, make_deal, make_job
from bot.game.shop.fitting import Fitting
from bot.game.shop.quotes import success_of
from bot.game.shop.saving import misses_of, point_buttons
from bot.game.views.navigation import status_button
from bot.game.views.workers import retry_label
from bot.model.cards import Button, link
from bot.model.text import credits
from bot.rules.actors.droid import Droid
from bot.rules.gear.item import Item, Order, WareKind
from bot.rules.refusal import Refusal
from bot.rules.shop.supplies import ADVANCED_CALLER, BOLT, SIMPLE_CALLER
from bot.rules.values import replace

_BOUGHT_BY_NAME = (
    WareKind.TRAITWARE,
    WareKind.DRIVE,
    WareKind.DATABASE,
    WareKind.GEAR,
    WareKind.EQUIPMENT,
)


def after_install(
    calls: ShopCalls, ctx: Context, job: Job, done: Fitting, order: Order | None
) -> list[Button]:
    """A retry has its price and odds on it, so it takes one tap."""
    droid, steps = ctx.latest(job.droid), []
    worker = job.worker.without_points()
    with suppress(Refusal):  # the droid may be wrecked, or the market closed
        if done.kept:
            again = make_job(ctx, droid, done.kept, worker)
            steps = calls.install_button(ctx, _retry_label(ctx, again, again.fee), again)
            others = calls.show_install(done.kept, droid.id, worker.with_time(0))
            steps.append(link("Who else can try", others))
        elif done.lost and order:
            if job.item.kind is WareKind.SKILLWARE:
                order = replace(order, dice=done.lost)
            elif job.item.kind is WareKind.TRAITWARE:
                order = replace(order, dice=None, pips=done.lost)
            deal = make_deal(ctx, order, droid.id, worker.by, worker.effort)
            assert deal.job
            label = _retry_label(ctx, deal.job, deal.price(True))
            steps = calls.buy_button(ctx, label, deal, installed=True)
        elif job.item.kind is WareKind.BOLT:
            steps = _after_bolt(calls, ctx, droid)
    return [*point_buttons(ctx, misses_of(job, done)), *steps, status_button(ctx, droid)]


def after_caller(calls: ShopCalls, ctx: Context, item: Item) -> list[Button]:
    droids = [it for it in default_droids(ctx) if not (it.concealed or it.is_character)]
    if item.name not in (SIMPLE_CALLER, ADVANCED_CALLER) or not droids:
        return []
    if bolted := next((it for it in droids if it.bolt and ctx.me.id in it.bolt.paired), None):
        return order_buttons(ctx, bolted)
    bolt = calls.quote(Order(item=BOLT), droids[0].id, None, None)
    return [] if droids[0].bolt else [link("Fit a bolt", bolt)]


def order_for(item: Item) -> Order | None:
    """What would buy the item again, where its name says enough."""
    if item.kind is WareKind.SKILLWARE and item.skill:
        return Order(item=item.skill.name)
    if item.upgrades:
        return Order(item=item.covers[0], option=", ".join(it.name for it in item.upgrades))
    return Order(item=item.name) if item.kind in _BOUGHT_BY_NAME else None


def _retry_label(ctx: Context, job: Job, price: int) -> str:
    return retry_label(price, success_of(ctx, job.plan) if job.plan else "")


def _after_bolt(calls: ShopCalls, ctx: Context, droid: Droid) -> list[Button]:
    if has_caller(ctx.me):
        return order_buttons(ctx, droid)
    deal = make_deal(ctx, Order(item=SIMPLE_CALLER), "", "")
    return calls.buy_button(
        ctx, f"Buy a caller · {credits(deal.price(False))}", deal, installed=False
    )
