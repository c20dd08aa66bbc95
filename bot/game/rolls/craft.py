"""A craft's own dice: its brain's skills, its sensors and its hull."""

from bot.engine.context import Context
from bot.game.lookup.craft import check_craft_owner, find_craft, find_craft_named
from bot.game.rolls.naming import from_label
from bot.game.rolls.roller import Roller, choose_roller
from bot.model.records import Vessel
from bot.rules.actors.droid import Droid
from bot.rules.dice.throws import Code
from bot.rules.names import pick_word
from bot.rules.refusal import Refusal
from bot.rules.rolls.pools import Pool
from bot.rules.rolls.roll_text import is_code_roll, read_code_roll, read_skill_roll
from bot.rules.values import replace
from bot.rules.wording import listed

SENSORS = "sensors"


def roller_or_craft(ctx: Context, what: str, droid: str, *, hidden_dice: bool = False) -> Roller:
    if ctx.has_campaign and (vessel := find_craft_named(ctx, droid)):
        return _craft_roller(ctx, check_craft_owner(ctx, vessel), what)
    return choose_roller(ctx, *from_label(ctx, what, droid), hidden_dice=hidden_dice)


def _craft_roller(ctx: Context, vessel: Vessel, what: str) -> Roller:
    if is_code_roll(what):
        text = read_code_roll(what)
        return Roller(text, Pool(name="", code=text.code), craft=vessel.name)
    craft = find_craft(vessel.craft)
    text = read_skill_roll(what, [*craft.rolls, *craft.sensor_modes, SENSORS])
    hint = f"{vessel.name} rolls {listed(craft.rolls, 'or')}."
    name = pick_word(text.skill, craft.rolls, "roll", hint)
    code = Code.of(craft.rolls[name])
    if not (craft.flown_by_passenger and name.endswith(SENSORS)):
        return Roller(text, Pool(name=name, code=code), craft=vessel.name)
    brain = next((it for it in ctx.linked(Droid, "aboard", vessel) if it.on), None)
    if brain is None:
        raise Refusal(f"{vessel.name}'s sensors are worked by the droid in it, which has to be on.")
    roller = choose_roller(ctx, SENSORS, brain.id)
    pool = roller.pool.plus(code, f"{vessel.name}'s {name}") if code.dice else roller.pool
    return replace(roller, text=text, pool=pool)
