"""What a draft comes to: its droid, its bill or its dice, and what it still lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.engine.context import Context
from bot.game.droids.acquiring import new_droid
from bot.game.effort import with_effort
from bot.game.lookup.models import find_model
from bot.game.market import at_market_price, market_price
from bot.game.shop.deals import item_label, plan_install
from bot.game.workers import Worker, find_worker, technician_fee
from bot.model.text import bold, credits, joined
from bot.rules.actors.droid import Droid
from bot.rules.actors.model import Model
from bot.rules.dice.odds import show_rough_chance
from bot.rules.dice.pips import show_code
from bot.rules.droids.growth import count_pips
from bot.rules.gear.item import Item
from bot.rules.jobs.effort import Effort
from bot.rules.names import candidates
from bot.rules.shop import build, install
from bot.rules.shop.build import Draft, Mode
from bot.rules.shop.catalog import WARES
from bot.rules.shop.install import Plan
from bot.rules.values import replace

LIKELY = Fraction(1, 2)
CUSTOM = "Custom build"


@dataclass(frozen=True)
class Blueprint:
    chassis: Droid  # before anything goes in
    finished: Droid  # with every roll passed
    items: list[Item]
    chassis_price: int
    fees: int
    allowance: int | None  # in pips or credits, for a player character

    @property
    def price(self) -> int:
        return self.chassis_price + sum(item.price for item in self.items) + self.fees


def next_missing_option(draft: Draft) -> str:
    """The option that a draft needs next, if it lacks one."""
    if draft.mode is Mode.STOCK and not draft.model:
        return "model"
    if draft.mode is not Mode.STOCK and not draft.degree:
        return "degree"
    return "" if draft.name else "name"


def builder_of(ctx: Context, draft: Draft) -> Worker:
    return with_effort(ctx, find_worker(ctx, draft.by, None), Effort(doublings=draft.doublings))


def blueprint_of(ctx: Context, draft: Draft) -> Blueprint:
    book = ctx.book
    if draft.mode is Mode.STOCK:
        model = find_model(ctx, draft.model)
    else:
        model = Model(name=CUSTOM, sheet=build.chassis(book, draft, draft.degree or 1))
    # The name is checked when the draft is finished: until then, another droid may hold it.
    base = replace(new_droid(ctx, model, ctx.randomness.new_id()), under_construction=True)
    chassis = replace(base, name=draft.name or "The draft")
    if draft.mode.by_dice:
        chassis = replace(chassis, sheet=build.with_build_dice(book, chassis.sheet, draft.skills))
    finished, items = build.outfit(book, draft, chassis)
    if draft.mode.by_dice:
        # A stock model over the allowance can be played as it is, if the GM agrees.
        printed = count_pips(base.sheet) if draft.model else 0
        allowance = max(book.pips("figures", "character dice"), printed)
        return Blueprint(chassis, finished, items, base.price, 0, allowance)
    if draft.mode is Mode.BUDGET:
        return Blueprint(
            chassis, finished, items, base.price, 0, book.number("costs", "character budget")
        )
    worker = builder_of(ctx, draft)
    items = [at_market_price(ctx, item, worker) for item in items]
    rolled = (item for item in items if WARES[item.kind].job(book, chassis, item))
    fees = sum(technician_fee(ctx, worker, item.price) for item in rolled)
    return Blueprint(
        chassis, finished, items, market_price(ctx, "A chassis", "", base.price), fees, None
    )


def plans_of(ctx: Context, draft: Draft, blueprint: Blueprint, worker: Worker) -> list[Plan | None]:
    """The roll that each item takes, if any."""
    return [
        plan_install(ctx.book, blueprint.chassis, item, worker) if draft.mode.paid else None
        for item in blueprint.items
    ]


def odds_of(ctx: Context, draft: Draft, blueprint: Blueprint) -> list[Fraction | None]:
    plans = plans_of(ctx, draft, blueprint, builder_of(ctx, draft))
    return [install.odds(ctx.book, plan).success if plan else None for plan in plans]


def part_lines(draft: Draft, blueprint: Blueprint, odds: Sequence[Fraction | None]) -> list[str]:
    """What goes in, with its price and odds where those apply."""
    lines = [] if draft.mode.by_dice else [joined("Chassis", f"{blueprint.chassis_price:,}")]
    for item, success in zip(blueprint.items, odds, strict=True):
        chance = success is not None and show_rough_chance(success) + " each" * (item.count > 1)
        lines.append(joined(item_label(item), not draft.mode.by_dice and f"{item.price:,}", chance))
    return [*lines, joined("Technician", f"{blueprint.fees:,}") if blueprint.fees else ""]


def spent(draft: Draft, blueprint: Blueprint) -> int:
    """In pips or credits, as its allowance is."""
    return count_pips(blueprint.finished.sheet) if draft.mode.by_dice else blueprint.price


def total_line(draft: Draft, blueprint: Blueprint) -> str:
    show = show_code if draft.mode.by_dice else credits
    allowed = "" if blueprint.allowance is None else f" of {show(blueprint.allowance)}"
    return bold(f"Total {show(spent(draft, blueprint))}{allowed}")


def warnings(draft: Draft, blueprint: Blueprint, odds: Sequence[Fraction | None] = ()) -> list[str]:
    left = 0 if blueprint.allowance is None else blueprint.allowance - spent(draft, blueprint)
    show = show_code if draft.mode.by_dice else credits
    risky = [
        it.name
        for it, chance in zip(blueprint.items, odds, strict=False)
        if chance is not None and chance < LIKELY
    ]
    told = (
        not blueprint.finished.sheet.move and "Move 0: without a drive, it must be carried",
        left < 0 and f"{show(-left)} over: take something off",
        left > 0 and draft.mode.by_dice and f"{show(left)} unspent",
        risky and f"Will probably fail: {candidates(risky, 'and')}",
    )
    return [f"⚠️ {each}" for each in told if each]


def is_within_allowance(draft: Draft, blueprint: Blueprint) -> bool:
    return blueprint.allowance is None or spent(draft, blueprint) <= blueprint.allowance
