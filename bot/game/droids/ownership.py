"""Lending, giving, selling and retiring. A craft is given and sold as a droid is."""

from bot.engine.actions import Access, action
from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.engine.origin import Member
from bot.game.combatants import check_no_hit_waits
from bot.game.consequences import detach
from bot.game.droids.switching import switch_on_droid
from bot.game.field.craft import craft_state, sell_craft
from bot.game.lookup.actors import find_droid, find_present_character
from bot.game.lookup.craft import check_craft_owner, find_craft_named
from bot.game.money import pay_for_sale, require_gift_approval, require_sale, transfer
from bot.game.places import UNKNOWN
from bot.game.rights import check_not_concealed, check_owner, find_kept_droid
from bot.game.secrecy import as_when_taken
from bot.game.views.status import hull
from bot.model.cards import Card, link, once_only, private, public
from bot.model.character import Character
from bot.model.records import Vessel
from bot.model.text import credits, joined, with_commands
from bot.rules.actors.droid import Bolt, Droid, JobKind, Seizure
from bot.rules.refusal import InTheWay, Refusal, check_range
from bot.rules.shop.bench import waiting
from bot.rules.values import MAX_CREDITS, replace
from bot.rules.wording import counted


@action("lend_droid", Access.PLAY)
def lend_droid(ctx: Context, to: Member | None = None, droid: str = "") -> Card:
    found = check_not_concealed(find_kept_droid(ctx, droid))
    if found.is_character:
        raise Refusal(f"{found.name} is a player's character. Only the GM can /gm reassign it.")
    check_no_hit_waits(ctx, found)
    if to is None:
        owner = ctx.get(Character, found.owner)
        if found.player == found.owner:
            raise Refusal(f"{found.name} isn't lent out. Name a borrower with the to option.")
        ctx.put(replace(found, player=found.owner, supervisor=None))
        return public(f"{found.name} is back with {owner or 'the GM'}")
    borrower = ctx.involve(ctx.members.join(to))
    if check_owner(ctx, found).player == borrower.id:
        raise Refusal(f"{borrower} already plays {found.name}.")
    ctx.put(replace(found, player=borrower.id, supervisor=None))
    return public(
        f"{ctx.me} lends {found.name} to {borrower}",
        with_commands("They play it now. Either can end the loan with /droid lend."),
    )


@action("offer_droid", Access.PLAY)
def offer_droid(ctx: Context, to: Member, droid: str = "", price: int = 0) -> Card:
    taker = ctx.members.join(to)
    found = _for_giving(ctx, droid, taker, price)
    if _buys_for_the_story(ctx, taker, price):
        return private(
            f"Sell {found.name} for {credits(price)}?",
            "The GM buys it for someone in the story.",
            buttons=[once_only("Sell", give_droid(taker.id, found.id, price))],
        )
    verb, terms = ("Sell", f" for {credits(price)}") if price else ("Give", "")
    return private(
        f"{verb} {found.name} to {taker}{terms}?",
        "They will own it and play it, and its bolt will obey their callers instead of yours."
        if isinstance(found, Droid)
        else "It will take their orders instead of yours. Any droid in it keeps its owner.",
        buttons=[once_only(verb, give_droid(taker.id, found.id, price))],
    )


@action("give_droid", Access.PLAY)
def give_droid(ctx: Context, to: str, droid: str, price: int) -> Card:
    taker = find_present_character(ctx, to)
    found = _for_giving(ctx, droid, taker, price)
    if _buys_for_the_story(ctx, taker, price):
        if isinstance(found, Vessel):
            return sell_craft(ctx, found, price, button="Accept")
        return sell_droid(ctx, found, price, button="Accept")
    terms = f"{found.name} to {taker}" + (f" for {credits(price)}" if price else "")
    verb = "sell" if price else "give"
    if price or (isinstance(found, Droid) and found.lease):
        state, unshown = _condition(ctx, found)
        text = f"{ctx.me} offers to {verb} {terms}\n{state}"
        # If it changes before they answer, they are asked again.
        offer = Approval(
            topic="offer", text=text, addressee=taker, button="Accept", terms=unshown, personal=True
        )
        require_approval(ctx, offer)
    # A sale at a silly price is a gift from the buyer.
    require_gift_approval(ctx, f"{verb} {terms}", [ctx.me, *([taker] if price else [])])
    if taker.credits < price:
        raise InTheWay(f"{taker} doesn't have {credits(price)}. Agree on a lower price.")
    transfer(ctx, taker.id, (_owner_of(found) if ctx.is_gm else None) or ctx.me.id, price)
    ctx.involve(taker)
    ctx.put(
        with_owner(found, taker) if isinstance(found, Droid) else replace(found, pilot=taker.id)
    )
    return public(f"{ctx.me} {verb}s {terms}")


def _condition(ctx: Context, found: Droid | Vessel) -> tuple[str, dict[str, object]]:
    """What an offer says of it, and what else the yes is tied to."""
    if isinstance(found, Vessel):
        return craft_state(found), {"trips": found.trips, "journey": found.journey}
    lease = found.lease and f"a lease of {credits(found.lease)} a year"
    wipe = waiting(found, JobKind.WIPE) and "⚠️ a memory wipe is on the bench"
    parts = counted(len(found.without_concealed_gear().gear), "part")
    terms = {"sheet": found.sheet, "hull": found.hull, "lease": found.lease, "wipe": bool(wipe)}
    return joined(hull(found), parts, lease, wipe), terms


def _owner_of(found: Droid | Vessel) -> str | None:
    return found.owner if isinstance(found, Droid) else found.pilot


def sell_droid(ctx: Context, droid: Droid, price: int, button: str = "Approve") -> Card:
    """To someone in the story. It becomes the GM's, and leaves the board."""
    if ctx.involve(droid).is_character:
        raise Refusal(f"{droid.name} is a player's character. Only the GM can /gm reassign it.")
    check_no_hit_waits(ctx, droid)
    require_sale(ctx, droid.name, price, droid.price, button, _condition(ctx, droid))
    sold = replace(droid, owner=None, player=None, added_by=None, bolt=droid.bolt and Bolt())
    retire(ctx, sold)
    return pay_for_sale(ctx, droid.name, price)


def _buys_for_the_story(ctx: Context, taker: Character, price: int) -> bool:
    """A GM's purse isn't the story's."""
    ctx.members.look_up([taker])
    return price > 0 and not ctx.is_gm and taker.id in [gm.id for gm in ctx.members.gms]


def with_owner(droid: Droid, owner: Character) -> Droid:
    """The droid under a new owner, whose callers take the place of the old one's."""
    others = [
        each
        for each in (droid.bolt.paired if droid.bolt else ())
        if each not in (droid.owner, owner.id)
    ]
    return replace(
        droid,
        owner=owner.id,
        player=droid.player if droid.is_character else owner.id,
        supervisor=None,
        bolt=droid.bolt and Bolt(paired=(*others, owner.id)),
    )


@action("retire_droid", Access.PLAY)
def retire_droid(ctx: Context, droid: str = "", back: bool = False) -> Card:
    found = check_owner(ctx, find_droid(ctx, droid))
    if back != found.retired:
        raise Refusal(f"{found.name} is {'not retired' if back else 'already retired'}.")
    if back:
        ctx.put(replace(found, retired=False, clock=found.clock.resume(ctx.now)))
        return public(
            f"{found.name} is back in service",
            buttons=[link("Switch on", switch_on_droid(found.id))],
        )
    check_no_hit_waits(ctx, found)
    if found.fight and not ctx.is_gm:
        raise Refusal(f"{found.name} is in a fight. Retire it once that is over.")
    if found.clock.paused and not ctx.is_gm:
        raise Refusal(f"The GM has {found.name} on hold. Retire it once that ends.")
    retire(ctx, found)
    return public(
        f"{found.name} is retired",
        "It leaves the board and the clock, and keeps its history.",
        buttons=[link("Bring it back", retire_droid(found.id, back=True))],
    )


def retire(ctx: Context, droid: Droid) -> None:
    droid = droid.out_of_fight(ctx.now)
    stored = detach(ctx, droid).switched_off(ctx.time_of(droid))
    ctx.put(replace(stored, retired=True, clock=droid.clock.pause(ctx.now)))


def _for_giving(ctx: Context, droid: str, taker: Character, price: int) -> Droid | Vessel:
    check_range("The price", price, 0, MAX_CREDITS)
    found: Droid | Vessel
    if craft := find_craft_named(ctx, droid):
        found = check_craft_owner(ctx, craft)
    else:
        found = check_not_concealed(check_owner(ctx, find_kept_droid(ctx, droid)))
        check_no_hit_waits(ctx, found)
    if _owner_of(found) == taker.id:
        raise Refusal(f"{taker} already owns {found.name}. Name someone else.")
    return found


def taken_away(ctx: Context, droid: Droid, how: str, place: str = UNKNOWN) -> Droid:
    loose = detach(ctx, droid).out_of_fight(ctx.now)
    seizure = Seizure(how=how, at=ctx.real_now, last_seen=as_when_taken(ctx, loose))
    return replace(loose, place=place, seizure=seizure, player=None, task="")
