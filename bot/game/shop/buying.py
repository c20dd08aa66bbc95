"""/buy and /install: a private quote that changes in place, then the purchase and the roll."""

from contextlib import suppress
from functools import partial

from bot.engine.actions import Access, action
from bot.engine.consent import Consent, open_request, require
from bot.engine.pipeline import perform
from bot.engine.scene import Scene
from bot.game.common.lookup import ME, default_droids, droid_character_of, find_droid, my_droids
from bot.game.common.market import approval_note, house_rules_note
from bot.game.common.money import can_afford, charge, check_funds, check_quote
from bot.game.common.workers import find_worker, job_offer, require_worker
from bot.game.droids.calling import has_caller, order_buttons
from bot.game.shop.deals import (
    Deal,
    Job,
    find_customer,
    item_label,
    make_deal,
    make_job,
    price_item,
)
from bot.game.shop.fitting import Fitting, fit_item, job_text, require_consent_to_fit, result_card
from bot.game.shop.gear import buy_gear, can_hold
from bot.game.shop.inventory import add_to_inventory, find_in_inventory, take_from_inventory
from bot.game.shop.quotes import (
    amounts,
    installer_menu,
    quote_lines,
    quote_title,
    success_of,
    time_button,
    variants,
)
from bot.game.shop.saving import point_button
from bot.game.shop.shelves import ask_for_option, ask_for_targets, purpose
from bot.game.views.navigation import back_to, shown_again, status_button
from bot.model.calls import Call
from bot.model.cards import Button, Card, Menu, Tone, confirm, link, private, public
from bot.model.text import credits, joined, small
from bot.rules.actor import Actor
from bot.rules.droid import Droid
from bot.rules.gear import ARMOR, GEAR
from bot.rules.item import Item, Order, WareKind
from bot.rules.names import name_key, split_words
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import show_legality
from bot.rules.shop.catalog import (
    WARES,
    check_options,
    lacks_targets,
    listings,
    read_order,
    with_item,
)
from bot.rules.shop.software import SecondDatabase
from bot.rules.shop.supplies import ADVANCED_CALLER, BOLT, SIMPLE_CALLER
from bot.rules.shop.ware import Listing, NeedsOption
from bot.rules.values import replace
from bot.rules.wording import with_article

_BOUGHT_BY_NAME = (
    WareKind.TRAITWARE,
    WareKind.DRIVE,
    WareKind.DATABASE,
    WareKind.GEAR,
    WareKind.EQUIPMENT,
)


@action("quote", Access.PLAY, is_screen=True)
async def quote(
    scene: Scene,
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
) -> Card:
    order = Order(item=item, dice=dice, pips=pips, move=move, targets=targets, option=option)
    way_back = [back_to(back)] if back else []
    if _is_to_be_carried(scene, order, droid):
        return await perform(scene, buy_gear(item))
    try:
        return quote_card(scene, make_deal(scene, order, droid, by, doublings), back)
    except SecondDatabase as refused:
        again = _quote_call(replace(order, option="replace"), droid, by, back)
        return private(
            "", str(refused), buttons=[link("Replace it", again), *way_back], tone=Tone.BAD
        )
    except NeedsOption as missing:
        return ask_for_option(
            item.capitalize(), missing, _quote_call(order, droid, by, back), way_back
        )


@action("buy", Access.PLAY, shown_by=quote)
def buy(
    scene: Scene,
    order: Order,
    droid: str,
    by: str,
    installed: bool,
    quoted: int,
    terms: str = "",
    targets: str = "",
    doublings: int = 0,
) -> Card:
    """`targets` comes from the form that a sensor's button opens."""
    if lacks_targets(order) and not (targets or scene.terms.granted):
        return ask_for_targets(buy(order, droid, by, installed, quoted, terms, doublings=doublings))
    deal = make_deal(scene, replace(order, targets=targets or order.targets), droid, by, doublings)
    item, job, price = deal.item, deal.job, deal.price(installed)
    if not scene.terms.granted and (price != quoted or (job and terms not in ("", job.terms))):
        return quote_card(scene, deal) if targets else shown_again(quote_card(scene, deal))
    check_quote(price, quoted)
    check_funds(scene.me, price)
    bought = (item_label(item) if job else with_article(item.name)) + (
        f" for {job.droid.name}" if job else ""
    )
    if item.restricted:
        told = f"It is {show_legality(item.availability)}, and costs {credits(price)}."
        require(scene, Consent(text=f"{scene.me} asks to buy {bought}\n{told}", topic="restricted"))
    if installed and job:
        require_consent_to_fit(scene, job.droid, item)
    charge(scene, price)
    title = f"{scene.me} buys {bought}"
    if not (installed and job):
        add_to_inventory(scene, item)
        steps = (
            [link("Install", install(item.name, job.droid.id))]
            if job
            else _after_caller(scene, item)
        )
        return public(title, small(credits(price)), buttons=steps)
    if job.plan and (offer := job_offer(scene, job.worker, job_text(job))):
        add_to_inventory(scene, item)
        asked = open_request(scene, _install_quote(job, job.worker.by, doublings), offer)
        lines = (asked.title, *asked.lines, small(credits(price)))
        return replace(asked, title=title, lines=lines, alert=asked.title)
    done = fit_item(scene, job)
    paid = joined(title, credits(price))
    return result_card(scene, done, item.count, paid, _next_steps(scene, job, done, deal.order))


@action("install", Access.PLAY, is_screen=True)
def install(
    scene: Scene,
    item: str = "",
    droid: str = "",
    by: str = "",
    cards: int | None = None,
    quoted: int | None = None,
    terms: str = "",
    doublings: int = 0,
) -> Card:
    stack = find_in_inventory(scene, item, find_droid(scene, droid))
    found = find_customer(scene, droid)
    count = stack.count if cards is None else check_range("The cards", cards, 1, stack.count)
    job = make_job(
        scene, found, replace(stack, count=count), find_worker(scene, by, found), doublings
    )
    if not scene.terms.granted and (quoted != job.fee or terms not in ("", job.terms)):
        card = install_card(scene, job)
        return card if quoted is None else shown_again(card)
    check_quote(job.fee, quoted or 0)
    if job.plan:
        require_worker(scene, job.worker, job_text(job))
    require_consent_to_fit(scene, found, job.item)
    charge(scene, job.fee)
    take_from_inventory(scene, stack, count)
    done = fit_item(scene, job)
    paid = joined(f"{scene.me} installs {item_label(job.item)}", job.fee and credits(job.fee))
    return result_card(
        scene, done, count, paid, _next_steps(scene, job, done, _order_for(job.item))
    )


def quote_card(scene: Scene, deal: Deal, back: Call | None = None) -> Card:
    item, job = deal.item, deal.job
    droid, by = (job.droid.id, job.worker.by) if job else ("", "")
    doublings = job.doublings if job else 0
    installs = job is not None and not WARES[item.kind].service

    def requote(changes: dict[str, Order]) -> list[Button]:
        fitting = (
            it for it in changes.items() if job and _fits(scene, deal.listing, it[1], job.droid)
        )
        return [
            link(label, _quote_call(order, droid, by, back, doublings)) for label, order in fitting
        ]

    hint, options = variants(scene.book, deal)
    installers = (
        installer_menu(scene, job, lambda it: _quote_call(deal.order, droid, it, back, doublings))
        if job
        else []
    )
    keep = _buy_button(scene, "Buy only", deal, installed=False) if installs else []
    return private(
        quote_title(item, job.droid if job else None),
        *quote_lines(scene, item, job, deal.price(True), purpose(deal.listing)),
        "What should it detect? Choose below, or type it as you buy" * lacks_targets(deal.order),
        approval_note(scene, item.availability),
        house_rules_note(scene),
        menus=[Menu(hint=hint, options=requote(options)), *installers],
        buttons=[
            *_buy_button(
                scene, "Buy and install" if installs else "Buy", deal, installed=job is not None
            ),
            *requote(amounts(deal)),
            *(
                time_button(scene, job, partial(_quote_call, deal.order, droid, by, back))
                if job
                else ()
            ),
            *(replace(button, tone=Tone.PLAIN) for button in keep),
            *(
                _carried_instead(scene, deal.listing.name, job.droid)
                if job and item.kind is WareKind.GEAR
                else ()
            ),
            *([back_to(back)] if back else []),
        ],
    )


def install_card(scene: Scene, job: Job) -> Card:
    item = job.item
    return private(
        quote_title(item, job.droid),
        *quote_lines(scene, item, job, job.fee),
        house_rules_note(scene),
        menus=installer_menu(scene, job, lambda by: _install_quote(job, by, job.doublings)),
        buttons=[
            *_install_button(scene, "Install", job),
            *time_button(scene, job, partial(_install_quote, job, job.worker.by)),
        ],
    )


def _is_to_be_carried(scene: Scene, order: Order, droid: str) -> bool:
    """Whether the member is shopping for their character, and not for a droid's insides."""
    for_me = name_key(droid) == ME or droid == scene.me.id or not (droid or my_droids(scene))
    words = {*split_words(order.item)}
    if any(words <= {*split_words(name)} for name in scene.book.rows(ARMOR)):
        # Armor is in no droid's catalog, but a word of its name may be.
        return for_me or not any(words <= {*split_words(it.name)} for it in listings(scene.book))
    listing = read_order(scene.book, order)[0]
    if listing.kind is WareKind.AMMUNITION:
        return for_me and not droid_character_of(scene, scene.me)
    # One who has a sheet buys gear for it, unless they name a droid.
    has_sheet = bool(scene.me.profile.name) and not droid_character_of(scene, scene.me)
    for_me = for_me or (has_sheet and not droid and listing.kind is WareKind.GEAR)
    carried = for_me and (listing.kind is WareKind.GEAR or scene.book.has(GEAR, listing.name))
    if carried:
        check_options(listing._replace(kind=WareKind.GEAR), order)
    return carried


def _carried_instead(scene: Scene, name: str, droid: Droid) -> list[Button]:
    holders: dict[str, Actor] = {"Hand-held": droid}
    if not droid_character_of(scene, scene.me):
        holders["For me"] = scene.me
    return [
        link(label, buy_gear(name, holder.id))
        for label, holder in holders.items()
        if can_hold(scene, name, holder)
    ]


def _quote_call(order: Order, droid: str, by: str, back: Call | None, doublings: int = 0) -> Call:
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
        doublings,
    )


def _install_quote(job: Job, by: str, doublings: int) -> Call:
    return install(job.item.name, job.droid.id, by, job.item.count, doublings=doublings)


def _fits(scene: Scene, listing: Listing, order: Order, droid: Droid) -> bool:
    try:
        with_item(scene.book, droid, price_item(scene, listing, order, droid))
    except Refusal:
        return False
    return True


def _buy_button(scene: Scene, label: str, deal: Deal, *, installed: bool) -> list[Button]:
    job, price = deal.job, deal.price(installed)
    droid, by, terms = (job.droid.id, job.worker.by, job.terms) if job else ("", "", "")
    call = buy(deal.order, droid, by, installed, price, terms, "", job.doublings if job else 0)
    button = confirm(label, call)
    # One that opens a form must outlast the form being closed.
    return [replace(button, once=not lacks_targets(deal.order))] if can_afford(scene, price) else []


def _install_button(scene: Scene, label: str, job: Job) -> list[Button]:
    call = install(
        job.item.name,
        job.droid.id,
        job.worker.by,
        job.item.count,
        job.fee,
        job.terms,
        job.doublings,
    )
    return [confirm(label, call)] if can_afford(scene, job.fee) else []


def _order_for(item: Item) -> Order | None:
    """What would buy the item again, where its name says enough."""
    if item.kind is WareKind.SKILLWARE and item.skill:
        return Order(item=item.skill.name)
    return Order(item=item.name) if item.kind in _BOUGHT_BY_NAME else None


def _next_steps(scene: Scene, job: Job, done: Fitting, order: Order | None) -> list[Button]:
    """A retry has its price and odds on it, so it takes one tap."""
    droid, steps = scene.get(Droid, job.droid.id) or job.droid, []
    with suppress(Refusal):  # the droid may be wrecked, or the market closed
        if done.kept:
            again = make_job(scene, droid, done.kept, job.worker, job.doublings)
            steps = _install_button(scene, _retry_label(scene, again, again.fee), again)
            steps.append(link("Who else can try", install(done.kept.name, droid.id, job.worker.by)))
        elif done.lost and order:
            if job.item.kind is WareKind.SKILLWARE:
                order = replace(order, dice=done.lost)
            elif job.item.kind is WareKind.TRAITWARE:
                order = replace(order, dice=None, pips=done.lost)
            deal = make_deal(scene, order, droid.id, job.worker.by, job.doublings)
            assert deal.job
            label = _retry_label(scene, deal.job, deal.price(True))
            steps = _buy_button(scene, label, deal, installed=True)
        elif job.item.kind is WareKind.BOLT:
            steps = _after_bolt(scene, droid)
    return [*point_button(scene, job, done), *steps, status_button(scene, droid)]


def _retry_label(scene: Scene, job: Job, price: int) -> str:
    return joined("Retry", price and credits(price), job.plan and success_of(scene, job.plan))


def _after_bolt(scene: Scene, droid: Droid) -> list[Button]:
    if has_caller(scene.me):
        return order_buttons(scene, droid)
    deal = make_deal(scene, Order(item=SIMPLE_CALLER), "", "")
    return _buy_button(scene, f"Buy a caller · {credits(deal.price(False))}", deal, installed=False)


def _after_caller(scene: Scene, item: Item) -> list[Button]:
    droids = [it for it in default_droids(scene) if not (it.concealed or it.is_character)]
    if item.name not in (SIMPLE_CALLER, ADVANCED_CALLER) or not droids:
        return []
    if bolted := next((it for it in droids if it.bolt and scene.me.id in it.bolt.paired), None):
        return order_buttons(scene, bolted)
    return [] if droids[0].bolt else [link("Fit a bolt", quote(BOLT, droid=droids[0].id))]
