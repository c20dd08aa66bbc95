"""A craft's self-destruct."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.notices import gm_on_duty, pings
from bot.game import places
from bot.game.field.vessels import find_vessel
from bot.game.harm.strikes import blast_of, strike
from bot.game.lookup.craft import check_craft_owner, find_craft
from bot.game.rights import require_consent_of_keepers
from bot.model.cards import Card, Tone, once_only, private
from bot.model.records import Vessel
from bot.model.text import bold, command, joined
from bot.rules.actors.droid import Droid
from bot.rules.dice.pips import show_code
from bot.rules.refusal import Refusal
from bot.rules.wording import listed, quoted


@action("self_destruct", Access.PLAY, is_screen=True)
def self_destruct(ctx: Context, vessel: str, confirmed: bool = False) -> Card:
    """It hits what is aboard. Who else is near enough is the GM's call."""
    found = find_vessel(ctx, vessel)
    craft = find_craft(found.craft) if found.craft else None
    if not (craft and craft.self_destruct):
        raise Refusal(f"{found.name} has no self-destruct. Leave that out to strike it off.")
    check_craft_owner(ctx, ctx.involve(found))
    aboard = places.with_passengers(ctx, ctx.linked(Droid, "aboard", found))
    aboard = [it for it in aboard if not (it.destroyed or it.retired)]
    blast = (
        f"{show_code(craft.self_destruct)} at {craft.scale} scale, out to {craft.blast_metres} m"
    )
    if not confirmed:
        return private(
            f"Blow up {found.name}?",
            f"It is lost, and does {blast}.",
            _place_line(ctx, found),
            f"⚠️ Aboard: {listed(it.name for it in aboard)}." if aboard else "",
            buttons=[once_only("Blow it up", self_destruct(found.id, True), Tone.BAD)],
        )
    for droid in aboard:
        require_consent_of_keepers(ctx, droid, f"blow up {found.name} with {droid} aboard")
    place = _place_line(ctx, found)
    places.strike_off(ctx, found)
    strikes = [strike(ctx, ctx.latest(it), blast_of(craft), at_once=True) for it in aboard]
    return Card(
        title=f"💥 {found.name} blows itself up",
        lines=(
            blast,
            place,
            *(joined(f"{bold(str(it.before))}: {it.verdict}", it.totals) for it in strikes),
            f"The GM says who else is in reach, "
            f"and can {command('hit')} them with {quoted(craft.charge_name)}.",
        ),
        tone=Tone.BAD,
        pings=() if ctx.is_gm else pings(gm_on_duty(ctx)),
    )


def _place_line(ctx: Context, vessel: Vessel) -> str:
    return f"📍 {places.whereabouts(ctx, vessel).name or 'With the party'}"
