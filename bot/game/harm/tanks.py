"""A hit on a flame projector's tank, and washing off what a holed one spills."""

from collections.abc import Callable
from enum import StrEnum

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.notices import pings
from bot.game.ammunition import has_ammunition, put_weapon
from bot.game.channels.rooms import move_to_room_of, told_there
from bot.game.combatants import check_no_hit_waits, count_actions, fight_of, has_the_turn, in_view
from bot.game.harm.strikes import Blow, totals_line
from bot.game.revealing import keep_for_gm
from bot.game.secrecy import is_out_of_sight, true_sheet
from bot.game.views.rolls import dice_line
from bot.model.calls import Call
from bot.model.cards import Card, Tone, link, public
from bot.model.character import Character
from bot.model.fights import Fight
from bot.model.text import small
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Scale
from bot.rules.actors.droid import Droid
from bot.rules.actors.wounds import Damage
from bot.rules.combat.weapons import scale_gap
from bot.rules.dice.pips import show_code
from bot.rules.dice.throws import Code
from bot.rules.gear.tables import TANKS, row_of
from bot.rules.refusal import Refusal
from bot.rules.sheet import Harm, Part
from bot.rules.values import replace


class Tank(StrEnum):
    EXTERNAL = "external"
    INTERNAL = "internal"


def hit_tank(
    ctx: Context, target: Actor, tank: Tank, blow: Blow | int, a_round: Callable[[int], Call]
) -> Card:
    """Plain points are the margin. `a_round` deals the corrosion where no fight counts rounds."""
    book, (part, row) = ctx.book, _tank_of(ctx, target)
    laid_open = target.injury(book) in (Damage.HEAVY, Damage.SEVERE)
    if tank is Tank.INTERNAL and not laid_open:
        raise Refusal(f"An internal tank is safe until {target} is {Damage.HEAVY}.")
    margin, lines = (blow, []) if isinstance(blow, int) else _roll(ctx, row, blow)
    if margin <= book.number("figures", "harmless margin"):
        card = public(f"{target}'s flame tank is hit, and holds")
    else:
        card = _holed(ctx, target, part, book.pips(TANKS, row, "corrosion"), a_round)
    whole = replace(card, lines=(*card.lines, *lines))
    if not target.seen or is_out_of_sight(ctx, target):
        return whole
    keep_for_gm(ctx, whole.text)
    return replace(card, lines=(*card.lines, *lines[:1]))  # the totals alone


def _holed(
    ctx: Context, target: Actor, part: Part, corrosion: int, a_round: Callable[[int], Call]
) -> Card:
    assert part.weapon
    shots = part.weapon.ammo or 1
    put_weapon(ctx, target, part, replace(part.weapon, ammo=shots, fired=shots))
    told = f"The fuel does {show_code(corrosion)} to it each round, until it is washed off."
    if fight := None if target.out_of_sight else fight_of(ctx, target):
        _set_leak(ctx, ctx.latest(target), corrosion)
        told += " That takes an action."
        button = link("Wash it off", wash_off(fight.id, target.id))
    else:
        told += " The GM counts those rounds."
        button = link("GM: a round passes", a_round(corrosion))
    return Card(
        title=f"🧪 {target}'s flame tank is holed",
        lines=(told, "The weapon is empty until it is reloaded."),
        tone=Tone.BAD,
        buttons=[button],
        pings=() if target.concealed else pings(ctx.get(Character, target.played_by)),
    )


@action("wash_off", Access.PLAY, minor=True, relies_on=(("round",), ("side",)))
def wash_off(ctx: Context, fight: str, target: str) -> Card:
    """The droid does it if it can. For a GM, anyone in the story may have."""
    found = ctx.get(Fight, fight)
    there = in_view(ctx, found) if found else []
    soaked = next((it for it in there if it.id == target and it.combat and it.combat.leak), None)
    if not (found and soaked):
        raise Refusal("Nothing is left to wash off.")
    move_to_room_of(ctx, ctx.involve(found))
    own = (it for it in (soaked, *there) if it.played_by == ctx.me.id)
    helper = next((it for it in own if has_the_turn(ctx, it)), None)
    if helper:
        check_no_hit_waits(ctx, helper)
        count_actions(ctx, helper, 1)
    elif not ctx.is_gm:
        raise Refusal("Washing it off is an action, so it takes one of yours on their turn.")
    _set_leak(ctx, ctx.latest(soaked), 0)
    title = f"The fuel is washed off {soaked}"
    ctx.ledger.split_off_concealed(title)
    return told_there(
        ctx, public(title, small(helper and f"An action of {helper}'s"), tone=Tone.GOOD)
    )


def _tank_of(ctx: Context, target: Actor) -> tuple[Part, str]:
    parts = true_sheet(target).parts if isinstance(target, Droid) else ()
    tanks = [
        (part, row) for part in parts if part.weapon and (row := row_of(ctx.book, part, TANKS))
    ]
    if not tanks:
        raise Refusal(f"{target} has no flame projector built in, so leave out the tank.")
    for part, row in tanks:
        if has_ammunition(part):
            return part, row
    raise Refusal(f"{target}'s flame tank is empty, so it has nothing to spill.")


def _roll(ctx: Context, row: str, blow: Blow) -> tuple[int, list[str]]:
    dealt = blow.pool.code + Code(dice=scale_gap(ctx.book, blow.scale, Scale.CHARACTER))
    strength = Code.of(ctx.book.pips(TANKS, row, "strength"))
    attack, defence = ctx.throw(dealt), ctx.throw(strength)
    return attack.total - defence.total, [
        totals_line(attack.total, defence.total, Harm.HULL),
        small(f"Damage {dealt}: {dice_line(attack)}"),
        small(f"The tank resists with {strength}: {dice_line(defence)}"),
    ]


def _set_leak(ctx: Context, actor: Actor, pips: int) -> None:
    assert actor.combat
    ctx.put(replace(actor, combat=replace(actor.combat, leak=pips)))
