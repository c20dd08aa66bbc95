"""What a quote says: what the droid will become, for how much, and at what odds."""

from collections.abc import Callable
from fractions import Fraction

from bot.engine.context import Context
from bot.game.market import is_forbidden
from bot.game.money import balance_line
from bot.game.shop.deals import Deal, Job, change, with_worker
from bot.game.shop.fitting import needs_warning
from bot.game.views.rolls import needs_line, pool_line
from bot.game.views.sheet import part_figures
from bot.game.views.workers import prospects, terms_line, time_button, worker_menu
from bot.game.workers import Worker
from bot.model.calls import Call
from bot.model.cards import Button, Menu
from bot.model.text import bold, credits, joined, small
from bot.rules.actors.droid import Droid
from bot.rules.book import Book
from bot.rules.clock import show_duration
from bot.rules.dice.odds import show_rough_chance
from bot.rules.gear.item import Item, Order, WareKind
from bot.rules.jobs.skill_tests import pass_chance
from bot.rules.refusal import Refusal
from bot.rules.shop import install
from bot.rules.shop.hardware import NEW, SEARCH_SENSOR, has_one_to_upgrade
from bot.rules.shop.install import Plan
from bot.rules.shop.ware import Loss
from bot.rules.values import replace
from bot.rules.wording import with_article

HARDER = "After a miss, the next try is harder"
LONG_SHOT = Fraction(1, 20)
_DETECTS = ("heat", "motion", "life forms", "energy", "comm signals", "metal")


def quote_title(item: Item, droid: Droid | None) -> str:
    if droid is None:
        return f"Buy {with_article(item.name)}"
    if item.kind is WareKind.SKILLWARE and item.skill:
        return f"Teach {droid.name} {item.skill.label}"
    if item.attribute:
        return f"Raise {droid.name}'s {item.attribute.title()}"
    return f"{item.name[0].upper()}{item.name[1:]} for {droid.name}"


def quote_lines(
    ctx: Context, item: Item, job: Job | None, price: int, about: str = ""
) -> list[str]:
    several = job is not None and job.plan is not None and item.count > 1
    becomes = change(job.droid, job.finished, item, "→ up to" if several else "→") if job else ""
    part = item.part
    about = " ".join(it.note for it in item.upgrades) or about
    return [
        joined(part_figures(part), part.note) if part else "" if becomes else about,
        _price_line(becomes, price),
        needs_warning(job) if job else "",
        *(_odds_lines(ctx, job, job.plan) if job and job.plan else ()),
        balance_line(ctx, price),
    ]


def success_of(ctx: Context, plan: Plan) -> str:
    return show_rough_chance(install.odds(ctx.book, plan).success)


def installer_menu(
    ctx: Context, job: Job, again: Callable[[Worker], Call], *, buying: bool = False
) -> list[Menu]:
    def assess(worker: Worker) -> str:
        if buying and is_forbidden(ctx, job.item.availability, worker):
            raise Refusal(f"{worker.name} can't get that here.")
        same = (worker.by, worker.effort) == (job.worker.by, job.worker.effort)
        other = job if same else with_worker(ctx, job, worker)
        assert other.plan
        return prospects(other.plan.test, install.odds(ctx.book, other.plan).success, other.fee)

    if job.plan is None:
        return []
    return [worker_menu(ctx, job.droid, job.worker, assess, again, one_roll=job.is_one_roll)]


def more_time(ctx: Context, job: Job, again: Callable[[Worker], Call]) -> list[Button]:
    if job.plan is None:
        return []
    return time_button(ctx, job.worker, pass_chance(ctx.book, job.plan.test), again)


def amounts(deal: Deal) -> dict[str, Order]:
    """The order with a step less, and a step more."""
    order, item = deal.order, deal.item
    if item.kind is WareKind.TRAITWARE:
        steps = {"−1 pip": item.count - 1, "+1 pip": item.count + 1}
        return {label: replace(order, dice=None, pips=it) for label, it in steps.items() if it}
    if item.kind in (WareKind.SKILLWARE, WareKind.DATABASE) or order.item == SEARCH_SENSOR:
        steps = {"−1D": (order.dice or 1) - 1, "+1D": (order.dice or 1) + 1}
        return {label: replace(order, dice=it) for label, it in steps.items() if it}
    return {}


def variants(book: Book, deal: Deal) -> tuple[str, dict[str, Order]]:
    """A menu's hint, and the order with each thing that can be chosen for it."""
    order, kind = deal.order, deal.listing.kind
    if order.item == SEARCH_SENSOR:
        targets = {it: replace(order, targets=it) for it in _DETECTS}
        return "What it detects", targets | {"anything": replace(order, targets="general")}
    plain = {"As it comes": replace(order, option="")} if order.option else {}
    if kind is WareKind.MATRIX:
        return "Options", plain or {"Write it from scratch": replace(order, option="scratch")}
    if kind is WareKind.EQUIPMENT:
        return "Options", _attachment_options(book, deal, plain)
    return "", {}


def _attachment_options(book: Book, deal: Deal, plain: dict[str, Order]) -> dict[str, Order]:
    order, upgrades = deal.order, book.printed.equipment[deal.listing.subject].upgrades

    def with_options(*options: str) -> Order:
        return replace(order, option=", ".join(filter(None, options)))

    def after(options: str, label: str = "") -> dict[str, Order]:
        return {
            f"{label}{it.name} · {credits(it.price)}": with_options(options, it.name)
            for it in upgrades
        }

    if deal.item.kind is WareKind.UPGRADE:
        return after(order.option) | {"A whole new one": with_options(NEW, order.option)}
    if deal.job and has_one_to_upgrade(book, deal.listing, deal.job.droid):
        return after("", "The fitted one: ") | after(order.option or NEW) | plain
    return after(order.option) | plain


def _price_line(becomes: str, price: int) -> str:
    if becomes:
        return bold(becomes) + (f" for {credits(price)}" if price else "")
    return f"It costs {bold(credits(price))}" if price else "There is nothing to pay"


def _odds_lines(ctx: Context, job: Job, plan: Plan) -> list[str]:
    item, odds = job.item, install.odds(ctx.book, plan)
    chance = bold(show_rough_chance(odds.success))
    risk = HARDER
    if plan.loss is Loss.CARD:
        risk = f"A miss wastes its {credits(item.each)}"
    elif plan.loss is Loss.PART and not plan.careful:
        lost = "upgrade" if item.upgrades else "part"
        risk = f"{show_rough_chance(odds.destroyed)} to destroy the {lost}. "
        risk += "After any miss, the next try is harder"
    time = show_duration(plan.seconds * item.count)
    return [
        f"{item.count} rolls, {chance} each" if item.count > 1 else f"{chance} to go in",
        risk,
        "⚠️ A long shot. The menu shows who would do better" if odds.success < LONG_SHOT else "",
        f"It waits until {job.worker.name} takes the job" if job.worker.agreement else "",
        small(pool_line(job.worker.name, plan.test.pool), job.fee and f"a fee of {job.fee:,}"),
        terms_line(job.worker),
        small(
            needs_line(plan.test),
            f"{time} on the bench" if job.waits_on_bench(ctx.book) else f"about {time}",
        ),
    ]
