"""What a draft comes to: its droid, its bill or its dice, and what it still lacks."""

from dataclasses import dataclass

from bot.engine.scene import Scene
from bot.game.common.lookup import find_model
from bot.game.common.market import at_market_price, market_price
from bot.game.common.workers import find_worker, technician_fee
from bot.game.droids.acquiring import new_droid
from bot.game.shop.fitting import item_label
from bot.game.views.sheet import section
from bot.model.text import bold, credits
from bot.rules import build
from bot.rules.build import Draft, Mode
from bot.rules.droid import Droid
from bot.rules.growth import count_pips
from bot.rules.item import Item
from bot.rules.model import Model
from bot.rules.pips import show_bonus, show_code
from bot.rules.refusal import Refusal
from bot.rules.shop.catalog import WARES
from bot.rules.values import replace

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


def blueprint_of(scene: Scene, draft: Draft) -> Blueprint:
    book = scene.book
    if draft.mode is Mode.STOCK:
        model = find_model(scene, draft.model)
    else:
        model = Model(name=CUSTOM, sheet=build.chassis(book, draft, draft.degree or 1))
    # The name is checked when the draft is finished: until then, another droid may hold it.
    base = replace(new_droid(scene, model, scene.randomness.new_id()), under_construction=True)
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
    items = [at_market_price(scene, item) for item in items]
    worker = find_worker(scene, draft.by, None)
    rolled = (item for item in items if WARES[item.kind].job(book, chassis, item))
    fees = sum(technician_fee(scene, worker, item.price) for item in rolled)
    return Blueprint(
        chassis, finished, items, market_price(scene, "A chassis", "", base.price), fees, None
    )


def tally_lines(draft: Draft, blueprint: Blueprint) -> list[str]:
    if draft.mode.by_dice:
        spent, allowed = count_pips(blueprint.finished.sheet), blueprint.allowance or 0
        left = (
            f"{show_code(allowed - spent)} left"
            if spent <= allowed
            else f"⚠️ {show_code(spent - allowed)} over"
        )
        skills = [f"{show_bonus(pips)} {name}" for name, pips in draft.skills.items()]
        return [
            *section("Build dice", skills),
            bold(f"Total {show_code(spent)} of {show_code(allowed)}: {left}"),
        ]
    budget = "" if blueprint.allowance is None else f" of a budget of {blueprint.allowance:,}"
    return [
        bold("Bill"),
        f"• Chassis: {blueprint.chassis_price:,}",
        *(f"• {item_label(item)}: {item.price:,}" for item in blueprint.items),
        f"• Technician: {blueprint.fees:,}" if blueprint.fees else "",
        bold(f"Total {credits(blueprint.price)}{budget}"),
    ]


def check_allowance(draft: Draft, blueprint: Blueprint) -> None:
    spent = count_pips(blueprint.finished.sheet) if draft.mode.by_dice else blueprint.price
    if blueprint.allowance is not None and spent > blueprint.allowance:
        show = show_code if draft.mode.by_dice else credits
        raise Refusal(
            f"The draft comes to {show(spent)}, "
            f"and a player character has {show(blueprint.allowance)}. "
            "Take something off with the remove option."
        )
