"""A hit on a flame projector's fuel tank."""

from collections.abc import Callable
from enum import StrEnum

from bot.engine.context import Context
from bot.engine.notices import pings
from bot.game.ammunition import has_ammunition, put_weapon
from bot.game.combatants import fight_of
from bot.game.harm.cards import throw_line, totals_line
from bot.game.harm.conditions import end_condition
from bot.game.revealing import keep_for_gm
from bot.game.secrecy import is_out_of_sight
from bot.model.calls import Call
from bot.model.cards import Card, Tone, link, public
from bot.model.character import Character
from bot.rules.actors.actor import Actor
from bot.rules.actors.conditions import CORRODING, corroding
from bot.rules.actors.droid import Droid
from bot.rules.actors.wounds import Damage
from bot.rules.combat.damage import Blow, DamageRoll, roll_against_tank
from bot.rules.dice.pips import show_code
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
    """Hit a droid's fuel tank with a blow, or with plain points as the margin.

    `a_round` makes the call that deals the corrosion where no fight counts the rounds.
    """
    book = ctx.book
    part, row = _tank_of(ctx, target)
    if tank is Tank.INTERNAL and target.injury(book) not in (Damage.HEAVY, Damage.SEVERE):
        raise Refusal(f"An internal tank is safe until {target} is {Damage.HEAVY}.")
    margin, rolled = _margin_against(ctx, row, blow)
    lines = _roll_lines(rolled) if rolled else []
    if margin <= book.number("figures", "harmless margin"):
        card = public(f"{target}'s flame tank is hit, and holds")
    else:
        card = _holed(ctx, target, part, book.pips(TANKS, row, "corrosion"), a_round)
    whole = replace(card, lines=(*card.lines, *lines))
    if not target.seen or is_out_of_sight(ctx, target):
        return whole
    keep_for_gm(ctx, whole.text)
    return replace(card, lines=(*card.lines, *lines[:1]))  # The players get only the totals.


def _margin_against(ctx: Context, row: str, blow: Blow | int) -> tuple[int, DamageRoll | None]:
    if isinstance(blow, int):
        return blow, None
    rolled = roll_against_tank(ctx.book, row, blow, ctx.die)
    return rolled.margin, rolled


def _roll_lines(rolled: DamageRoll) -> list[str]:
    return [
        totals_line(rolled.damage.total, rolled.resistance.total, Harm.HULL),
        throw_line("Damage", rolled.damage),
        throw_line("The tank resists with", rolled.resistance),
    ]


def _holed(
    ctx: Context, target: Actor, part: Part, corrosion: int, a_round: Callable[[int], Call]
) -> Card:
    assert part.weapon
    shots = part.weapon.ammo or 1
    put_weapon(ctx, target, part, replace(part.weapon, ammo=shots, fired=shots))
    explanation = f"The fuel does {show_code(corrosion)} to it each round, until it is washed off."
    if fight := None if target.out_of_sight else fight_of(ctx, target):
        ctx.put(ctx.latest(target).with_conditions(CORRODING, corroding(corrosion)))
        explanation += " That takes an action."
        button = link("Wash it off", end_condition(fight.id, target.id, CORRODING))
    else:
        explanation += " The GM counts those rounds."
        button = link("GM: a round passes", a_round(corrosion))
    return Card(
        title=f"🧪 {target}'s flame tank is holed",
        lines=(explanation, "The weapon is empty until it is reloaded."),
        tone=Tone.BAD,
        buttons=[button],
        pings=() if target.concealed else pings(ctx.get(Character, target.played_by)),
    )


def _tank_of(ctx: Context, target: Actor) -> tuple[Part, str]:
    droid = ctx.get(Droid, target.id)
    parts = droid.all_gear if droid else ()
    tanks = [
        (part, row) for part in parts if part.weapon and (row := row_of(ctx.book, part, TANKS))
    ]
    if not tanks:
        raise Refusal(f"{target} has no flame projector built in, so leave out the tank.")
    for part, row in tanks:
        if has_ammunition(part):
            return part, row
    raise Refusal(f"{target}'s flame tank is empty, so it has nothing to spill.")
