"""The private cards of /buy and /install, which change in place."""

from functools import partial

from bot.engine.context import Context
from bot.game.market import approval_note, house_rules_note, is_forbidden
from bot.game.shop.buttons import ShopCalls
from bot.game.shop.carried import carried_instead
from bot.game.shop.deals import Deal, Job, price_item
from bot.game.shop.quotes import (
    amounts,
    installer_menu,
    more_time,
    quote_lines,
    quote_title,
    variants,
)
from bot.game.shop.shelves import purpose
from bot.game.views.navigation import back_to
from bot.game.workers import Worker
from bot.model.calls import Call
from bot.model.cards import Button, Card, Menu, Tone, link, private
from bot.rules.gear.item import Order, WareKind
from bot.rules.refusal import Refusal
from bot.rules.shop.catalog import WARES, lacks_targets, with_item
from bot.rules.shop.ware import Listing
from bot.rules.values import replace


def quote_card(calls: ShopCalls, ctx: Context, deal: Deal, back: Call | None = None) -> Card:
    item, job = deal.item, deal.job
    droid, worker = (job.droid.id, job.worker) if job else ("", None)
    installs = job is not None and not WARES[item.kind].service

    def requote(changes: dict[str, Order]) -> list[Button]:
        fitting = (it for it in changes.items() if job and _fits(ctx, deal.listing, it[1], job))
        return [link(label, calls.quote(order, droid, worker, back)) for label, order in fitting]

    def again(other: Worker) -> Call:
        return calls.quote(deal.order, droid, other, back)

    hint, options = variants(ctx.book, deal)
    installers = installer_menu(ctx, job, again, buying=True) if job else []
    # What only an outlaw can get comes with his work, and his fee.
    sold_alone = installs and not is_forbidden(ctx, item.availability, None)
    keep = calls.buy_button(ctx, "Buy only", deal, installed=False) if sold_alone else []
    return private(
        quote_title(item, job.droid if job else None),
        *quote_lines(ctx, item, job, deal.price(True), purpose(deal.listing)),
        "Pick its target below, or as you buy" * lacks_targets(deal.order),
        approval_note(ctx, item.availability),
        house_rules_note(ctx),
        menus=[Menu(hint=hint, options=requote(options)), *installers],
        buttons=[
            *calls.buy_button(
                ctx, "Buy and install" if installs else "Buy", deal, installed=job is not None
            ),
            *requote(amounts(deal)),
            *(more_time(ctx, job, again) if job else ()),
            *(replace(button, tone=Tone.PLAIN) for button in keep),
            *(
                carried_instead(ctx, deal.listing.name, job.droid)
                if job and item.kind is WareKind.GEAR
                else ()
            ),
            *([back_to(back)] if back else []),
        ],
    )


def install_card(calls: ShopCalls, ctx: Context, job: Job) -> Card:
    item, again = job.item, partial(calls.show_install, job.item, job.droid.id)
    return private(
        quote_title(item, job.droid),
        *quote_lines(ctx, item, job, job.fee),
        house_rules_note(ctx),
        menus=installer_menu(ctx, job, again),
        buttons=[
            *calls.install_button(ctx, "Install", job),
            *more_time(ctx, job, again),
        ],
    )


def _fits(ctx: Context, listing: Listing, order: Order, job: Job) -> bool:
    try:
        with_item(ctx.book, job.droid, price_item(ctx, listing, order, job.droid, job.worker))
    except Refusal:
        return False
    return True
