"""The shop's buttons. Its cards and its actions lead to each other, so cards are handed these."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.context import Context
from bot.game.money import can_afford
from bot.game.shop.deals import Deal, Job
from bot.game.workers import Worker
from bot.model.calls import Call
from bot.model.cards import Button, once_only
from bot.rules.gear.item import Item, Order
from bot.rules.shop.catalog import lacks_targets
from bot.rules.values import replace


@dataclass(frozen=True)
class ShopCalls:
    quote: Callable[[Order, str, Worker | None, Call | None], Call]  # the last is the way back
    buy: Callable[[Deal, bool], Call]  # with whether it is installed too
    show_install: Callable[[Item, str, Worker], Call]
    install: Callable[[Job], Call]

    def buy_button(self, ctx: Context, label: str, deal: Deal, *, installed: bool) -> list[Button]:
        if not can_afford(ctx, deal.price(installed)):
            return []
        # One that opens a form must outlast the form being closed.
        once = not lacks_targets(deal.order)
        return [replace(once_only(label, self.buy(deal, installed)), once=once)]

    def install_button(self, ctx: Context, label: str, job: Job) -> list[Button]:
        return [once_only(label, self.install(job))] if can_afford(ctx, job.fee) else []
