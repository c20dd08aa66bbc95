"""Gear that is carried: by a character, or in a droid's hands. It takes no roll."""

from contextlib import suppress

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.combatants import require_lull
from bot.game.lookup.actors import ME, droid_character_of
from bot.game.market import approval_note, house_rules_note, market_price, require_leave_to_buy
from bot.game.money import (
    balance_line,
    can_afford,
    charge,
    charge_for_work,
    check_funds,
    check_quote,
)
from bot.game.rights import check_not_destroyed, find_droid_on_hand, require_leave_to_work_on
from bot.game.shop.permits import buy_permits, permit_buttons
from bot.game.views.navigation import shown_again
from bot.game.views.sheet import part_figures
from bot.model.calls import Call
from bot.model.cards import MOST_OPTIONS, Button, Card, Menu, link, once_only, private, public
from bot.model.text import bold, credits, joined, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.droids.fittings import has_hands
from bot.rules.gear.counts import with_bought
from bot.rules.gear.tables import gear_names, gear_part, table_of
from bot.rules.names import name_key, pick
from bot.rules.refusal import Refusal
from bot.rules.sheet import Part, PartKind
from bot.rules.values import replace
from bot.rules.wording import with_article

RELOAD = "reload"
_SHELVES = ("Weapons", "Armor", "Other gear")


@action("show_gear_shop", Access.PLAY, is_screen=True)
def show_gear_shop(ctx: Context, holder: str = ME) -> Card:
    found = _find_holder(ctx, holder)
    shelves: dict[str, list[Button]] = {name: [] for name in _SHELVES}
    for name in (*gear_names(ctx.book), RELOAD):
        with suppress(Refusal):
            part, price = _offer(ctx, name, found)
            shelf = _SHELVES[0 if part.weapon else 1 if part.armor else 2]
            about = joined(credits(price), part_figures(part))
            shelves[shelf].append(link(name, buy_gear(name, found.id), about))
    return private(
        f"Gear for {found}",
        "" if ctx.campaign.market.open else "The shop is closed. Ask the GM.",
        small(f"You have {credits(ctx.me.credits)}"),
        menus=[Menu(hint=name, options=held[:MOST_OPTIONS]) for name, held in shelves.items()],
        buttons=permit_buttons(ctx, found),
    )


@action("buy_gear", Access.PLAY, is_screen=True)
def buy_gear(ctx: Context, item: str, holder: str = ME, quoted: int | None = None) -> Card:
    found, name = _find_holder(ctx, holder), find_gear(ctx, item)
    part, price = _offer(ctx, name, found)
    bought = with_article(name) + ("" if found.id == ctx.me.id else f" for {found}")
    if price != quoted and not ctx.terms.granted:
        card = private(
            f"Buy {bought}",
            part_figures(part),
            f"It costs {bold(credits(price))}",
            approval_note(ctx, part.availability),
            balance_line(ctx, price),
            small(found.id == ctx.me.id and "For a droid, name it with the droid option"),
            house_rules_note(ctx),
            buttons=[once_only("Buy", buy_gear(name, found.id, price))] * can_afford(ctx, price),
        )
        return card if quoted is None else shown_again(card)
    check_quote(price, quoted or 0)
    check_funds(ctx.me, price)
    require_leave_to_buy(ctx, bought, part.availability, price)
    if name != RELOAD:
        require_lull(ctx, found, f"buy {bought}")
    if isinstance(found, Droid):
        require_leave_to_work_on(ctx, found, f"buy {bought}")
        charge_for_work(ctx, found, "equip", price)
    else:
        charge(ctx, price)
    found = ctx.latest(found)
    if name == RELOAD:
        gear = tuple(map(_loaded, found.gear))
    elif isinstance(found, Droid) or ctx.private_room:
        # A droid's permits go by a part's name, and a stack would show what was bought in private.
        gear = (*found.gear, part)
    else:
        gear = with_bought(ctx.book, found.gear, part)
    steps = permit_buttons(ctx, ctx.put(found.with_gear(gear)))
    return public(f"{ctx.me} buys {bought}", small(credits(price)), buttons=steps)


def find_gear(ctx: Context, typed: str) -> str:
    named = [((name,), name) for name in gear_names(ctx.book)]
    reload = ((RELOAD, "ammunition", "ammo", "power pack"), RELOAD)
    return pick(typed, [*named, reload], "gear", "More, under /status, has the gear for sale.")


def carried_call(typed: str) -> Call:
    return buy_permits() if name_key(typed) in ("permit", "permits") else buy_gear(typed)


def can_hold(ctx: Context, name: str, holder: Actor) -> bool:
    try:
        _offer(ctx, name, holder)
    except Refusal:
        return False
    return True


def _find_holder(ctx: Context, typed: str) -> Actor:
    if name_key(typed) == ME or typed == ctx.me.id:
        return droid_character_of(ctx, ctx.me) or ctx.me
    return check_not_destroyed(find_droid_on_hand(ctx, typed))


def _offer(ctx: Context, name: str, holder: Actor) -> tuple[Part, int]:
    """The thing, and what the market asks for it."""
    book = ctx.book
    if name == RELOAD:
        spent = [it for it in holder.gear if it.weapon and it.weapon.fired]
        if not spent or isinstance(holder, Droid):
            raise Refusal(f"None of {holder}'s weapons needs a power pack.")
        price = len(spent) * book.number("costs", "reload")
        return Part(name=RELOAD), market_price(ctx, name, "", price)
    if not book.peek(table_of(book, name), name, "price"):
        raise Refusal(f"No {name} is for sale. The GM can set a price: /gm table set.")
    part = gear_part(book, name)
    if isinstance(holder, Droid):
        if part.armor or not has_hands(holder.sheet):
            lacks = "can't wear a person's armor" if part.armor else "has no hands to hold it"
            raise Refusal(f"{holder.name} {lacks}.")
        part = replace(part, kind=PartKind.HELD)
    return part, market_price(ctx, name, part.availability, part.price)


def _loaded(part: Part) -> Part:
    return replace(part, weapon=replace(part.weapon, fired=0)) if part.weapon else part
