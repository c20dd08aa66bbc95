"""Taking a droid from its player, giving it back, and handing it on to another."""

from enum import StrEnum

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.notices import also_pinging, notify
from bot.engine.origin import Member
from bot.engine.pipeline import perform
from bot.game.combatants import check_no_hit_waits
from bot.game.consequences import detach
from bot.game.droids.ownership import taken_away, with_owner
from bot.game.field.craft import crafts_of
from bot.game.gm.confiscating import return_gear
from bot.game.lookup.actors import find_actor
from bot.game.lookup.craft import find_craft_named
from bot.game.places import UNKNOWN, placed_beside, read_place, whereabouts
from bot.game.refusals import Fixable, NotADroid, Remedy
from bot.game.rights import check_not_concealed, find_droid_in_play
from bot.game.views.navigation import status_button
from bot.model.cards import Card, Tone, once_only, private, public
from bot.model.character import Character
from bot.model.records import Request, Vessel
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import listed


class Custody(StrEnum):
    STOLEN = "stolen"
    IMPOUNDED = "impounded"
    RETURNED = "returned"


@action("seize", Access.GM, private_options=("by", "place"))
async def seize(
    ctx: Context, droid: str, how: Custody | None = None, by: Member | None = None, place: str = ""
) -> Card:
    try:
        found = find_droid_in_play(ctx, droid)
    except NotADroid as named:
        if how is Custody.RETURNED:
            return await perform(ctx, return_gear(named.person))
        raise
    if how is Custody.RETURNED:
        return _return(ctx, found)
    if found.seizure:
        told = f"{found.name} is already {found.seizure.how}. how:returned gives it back."
        raise Fixable(told, Remedy.RETURN, found.id)
    check_no_hit_waits(ctx, found)
    how = how or Custody.STOLEN
    taken = taken_away(
        ctx, check_not_concealed(found), how, read_place(place) if place else UNKNOWN
    )
    if by:
        thief = ctx.members.join(by)
        hidden_at = taken.place if place else whereabouts(ctx, thief).name
        taken = replace(taken, place=hidden_at, player=thief.id)
        notify(ctx, thief, f"You have {found.name}\nOnly you and the GM see what you do with it.")
    ctx.put(taken)
    card = Card(
        title=f"{found.name} has been {how}",
        lines=("Its sheet and the board show it as it was last seen.",),
        tone=Tone.BAD,
    )
    return also_pinging(card, ctx.get(Character, found.player))


@action("reassign", Access.GM, is_screen=True)
def reassign(
    ctx: Context, what: str, to: Member, keep_owner: bool = False, confirmed: tuple[str, ...] = ()
) -> Card:
    """One droid or craft, or all of a member's, who may have left the server."""
    source = find_craft_named(ctx, what) or find_actor(ctx, what)
    heir = ctx.members.join(to)
    droids, crafts = _holdings(ctx, source)
    if keep_owner and crafts and not droids:
        raise Refusal("A craft has an owner and no player. Leave keep_owner out.")
    crafts = [] if keep_owner else crafts
    things: list[Droid | Vessel] = [*droids, *crafts]
    if not things:
        raise Refusal(f"{source} has no droids to hand on.")
    for droid in droids:
        check_no_hit_waits(ctx, droid)
    names = listed(it.name for it in things)
    if confirmed != (moved := tuple(it.id for it in things)):
        button = once_only("Reassign", reassign(source.id, to, keep_owner, moved))
        return private(f"Hand these on to {heir}?", names, buttons=[button])
    leaver = None if isinstance(source, Droid) else source.id
    for craft in crafts:
        ctx.put(replace(craft, pilot=heir.id))
    for droid in droids:
        ctx.put(_handed_on(droid, leaver, heir, keep_owner=keep_owner))
    for request in ctx.all(Request):
        if request.for_roll and request.call.arguments.get("droid") in moved:
            ctx.put(replace(request, addressee=heir.id))
    kinds = listed(["droids"] * bool(droids) + ["craft"] * bool(crafts))
    return public(f"{ctx.me} hands {kinds} on to {ctx.involve(heir)}", names)


def _holdings(ctx: Context, source: Actor | Vessel) -> tuple[list[Droid], list[Vessel]]:
    if isinstance(source, Vessel):
        return [], [source]
    if isinstance(source, Droid):
        return [check_not_concealed(source)], []
    droids = [
        it for it in ctx.all(Droid) if source.id in (it.owner, it.player) and not it.concealed
    ]
    return droids, crafts_of(ctx, source)


def _handed_on(droid: Droid, leaver: str | None, heir: Character, *, keep_owner: bool) -> Droid:
    """The heir takes whichever of owner and player the leaver was; with no leaver, both."""
    player = heir.id if leaver in (None, droid.player) else droid.player
    if leaver in (None, droid.owner) and not keep_owner:
        droid = with_owner(droid, heir)
    return replace(droid, player=player, supervisor=None)


def _return(ctx: Context, droid: Droid) -> Card:
    if droid.seizure is None:
        told = f"{droid.name} hasn't been stolen or impounded."
        if droid.destroyed:
            raise Fixable(f"{told} It is destroyed.", Remedy.RESTORE, droid.id)
        raise Refusal(told)
    before = droid.seizure.last_seen
    back = replace(
        detach(ctx, droid), place=before.place, seizure=None, player=before.player, task=""
    )
    keeper = ctx.get(Character, before.player)
    if keeper:
        back = replace(placed_beside(ctx, back, keeper), supervisor=keeper.id if back.on else None)
    ctx.put(back)
    card = public(
        f"{droid.name} is back with {keeper or 'the GM'}",
        buttons=[status_button(ctx, droid)],
        tone=Tone.GOOD,
    )
    return also_pinging(card, keeper)
