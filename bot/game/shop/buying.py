"""/buy and /install: a private quote that changes in place, then the purchase and the roll."""

from functools import partial

from bot.engine.actions import Access, action
from bot.engine.approvals import open_request
from bot.engine.context import Context
from bot.engine.pipeline import perform
from bot.game.effort import with_effort
from bot.game.lookup.actors import find_droid
from bot.game.market import require_leave_to_buy
from bot.game.money import charge, check_funds, check_quote
from bot.game.shop import quote_cards
from bot.game.shop.buttons import ShopCalls
from bot.game.shop.carried import carried_instead, is_to_be_carried
from bot.game.shop.deals import Deal, Job, find_customer, item_label, make_deal, make_job
from bot.game.shop.fitting import fit_item, job_text, require_consent_to_fit, result_card
from bot.game.shop.gear import carried_call
from bot.game.shop.inventory import add_to_inventory, find_in_inventory, take_from_inventory
from bot.game.shop.next_steps import after_caller, after_install, order_for
from bot.game.shop.shelves import ask_for_option, ask_for_targets
from bot.game.views.navigation import back_to, shown_again
from bot.game.workers import Worker, find_worker, job_offer, require_worker
from bot.model.calls import Call
from bot.model.cards import Card, Tone, link, private, public, refusal
from bot.model.text import credits, joined, small
from bot.rules.droids.fittings import NoMount
from bot.rules.gear.item import Item, Order, WareKind
from bot.rules.jobs.effort import USUAL, Effort
from bot.rules.refusal import check_range
from bot.rules.shop.catalog import lacks_targets, read_order
from bot.rules.shop.software import SecondDatabase
from bot.rules.shop.ware import NeedsOption
from bot.rules.values import replace
from bot.rules.wording import with_article


@action("quote", Access.PLAY, is_screen=True)
async def quote(
    ctx: Context,
    item: str,
    dice: int | None = None,
    move: int | None = None,
    targets: str = "",
    droid: str = "",
    by: str = "",
    pips: int | None = None,
    option: str = "",
    back: Call | None = None,
    doublings: int = 0,
    force: bool = False,
) -> Card:
    order = Order(item=item, dice=dice, pips=pips, move=move, targets=targets, option=option)
    effort = Effort(doublings=doublings, force=force)
    way_back = [back_to(back)] if back else []
    if is_to_be_carried(ctx, order, droid):
        return await perform(ctx, carried_call(item))
    try:
        return quote_card(ctx, make_deal(ctx, order, droid, by, effort), back)
    except SecondDatabase as refused:
        again = _quote_call(replace(order, option="replace"), droid, by, back)
        return private(
            "", str(refused), buttons=[link("Replace it", again), *way_back], tone=Tone.BAD
        )
    except NoMount as refused:
        listing = read_order(ctx.book, order)[0]
        if listing.kind is not WareKind.GEAR:
            raise
        held = carried_instead(ctx, listing.name, find_customer(ctx, droid))
        return replace(refusal(str(refused)), buttons=[*held, *way_back])
    except NeedsOption as missing:
        return ask_for_option(
            item.capitalize(), missing, _quote_call(order, droid, by, back), way_back
        )


@action("buy", Access.PLAY, shown_by=quote)
def buy(
    ctx: Context,
    order: Order,
    droid: str,
    by: str,
    installed: bool,
    quoted: int,
    terms: str = "",
    targets: str = "",
    doublings: int = 0,
    force: bool = False,
) -> Card:
    """`targets` comes from the form that a sensor's button opens."""
    if lacks_targets(order) and not (targets or ctx.terms.granted):
        return ask_for_targets(
            buy(order, droid, by, installed, quoted, terms, "", doublings, force)
        )
    effort = Effort(doublings=doublings, force=force)
    deal = make_deal(ctx, replace(order, targets=targets or order.targets), droid, by, effort)
    item, job, price = deal.item, deal.job, deal.price(installed)
    if not ctx.terms.granted and (price != quoted or (job and terms not in ("", job.terms))):
        return quote_card(ctx, deal) if targets else shown_again(quote_card(ctx, deal))
    check_quote(price, quoted)
    check_funds(ctx.me, price)
    bought = (item_label(item) if job else with_article(item.name)) + (
        f" for {job.droid.name}" if job else ""
    )
    require_leave_to_buy(ctx, bought, item.availability, price)
    if installed and job:
        require_consent_to_fit(ctx, job)
    offer = job_offer(ctx, job.worker, job_text(job)) if installed and job and job.plan else None
    price = item.price if offer else price  # any fee is paid when the job is taken
    charge(ctx, price)
    title = f"{ctx.me} buys {bought}"
    if not (installed and job):
        add_to_inventory(ctx, item)
        steps = (
            [link("Install", install(item.name, job.droid.id))]
            if job
            else after_caller(_CALLS, ctx, item)
        )
        return public(title, small(credits(price)), buttons=steps)
    if offer:
        add_to_inventory(ctx, item)
        asked = open_request(ctx, _install_call(job), offer)
        lines = (asked.title, *asked.lines, small(credits(price)))
        return replace(asked, title=title, lines=lines, alert=asked.title)
    done = fit_item(ctx, job)
    paid = joined(title, credits(price))
    return result_card(
        ctx, done, item.count, paid, after_install(_CALLS, ctx, job, done, deal.order)
    )


@action("install", Access.PLAY, is_screen=True)
def install(
    ctx: Context,
    item: str = "",
    droid: str = "",
    by: str = "",
    cards: int | None = None,
    quoted: int | None = None,
    terms: str = "",
    doublings: int = 0,
    force: bool = False,
) -> Card:
    stack = find_in_inventory(ctx, item, find_droid(ctx, droid))
    found = find_customer(ctx, droid)
    count = stack.count if cards is None else check_range("The cards", cards, 1, stack.count)
    effort = Effort(doublings=doublings, force=force)
    worker = with_effort(ctx, find_worker(ctx, by, found), effort)
    job = make_job(ctx, found, replace(stack, count=count), worker)
    if not ctx.terms.granted and (quoted != job.fee or terms not in ("", job.terms)):
        card = install_card(ctx, job)
        return card if quoted is None else shown_again(card)
    check_quote(job.fee, quoted or 0)
    if job.plan:
        require_worker(ctx, job.worker, job_text(job))
    require_consent_to_fit(ctx, job)
    charge(ctx, job.fee)
    take_from_inventory(ctx, stack, count)
    done = fit_item(ctx, job)
    paid = joined(f"{ctx.me} installs {item_label(job.item)}", job.fee and credits(job.fee))
    return result_card(
        ctx, done, count, paid, after_install(_CALLS, ctx, job, done, order_for(job.item))
    )


def _quote_call(
    order: Order, droid: str, by: str, back: Call | None, effort: Effort = USUAL
) -> Call:
    return quote(
        order.item,
        order.dice,
        order.move,
        order.targets,
        droid,
        by,
        order.pips,
        order.option,
        back,
        effort.doublings,
        effort.force,
    )


def _requote(order: Order, droid: str, worker: Worker | None, back: Call | None) -> Call:
    by, effort = (worker.by, worker.effort) if worker else ("", USUAL)
    return _quote_call(order, droid, by, back, effort)


def _buy_call(deal: Deal, installed: bool) -> Call:
    job, price = deal.job, deal.price(installed)
    if job is None:
        return buy(deal.order, "", "", installed, price)
    droid, by, effort = job.droid.id, job.worker.by, job.worker.effort
    return buy(
        deal.order, droid, by, installed, price, job.terms, "", effort.doublings, effort.force
    )


def _show_install(
    item: Item, droid: str, worker: Worker, fee: int | None = None, terms: str = ""
) -> Call:
    doublings, force = worker.effort.doublings, worker.effort.force
    return install(item.name, droid, worker.by, item.count, fee, terms, doublings, force)


def _install_call(job: Job) -> Call:
    return _show_install(job.item, job.droid.id, job.worker, job.fee, job.terms)


_CALLS = ShopCalls(_requote, _buy_call, _show_install, _install_call)
quote_card = partial(quote_cards.quote_card, _CALLS)
install_card = partial(quote_cards.install_card, _CALLS)
