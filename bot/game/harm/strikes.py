"""Damage rolled against resistance. It applies at once, unless a player could buy it off."""

from dataclasses import dataclass

from bot.engine.context import Context
from bot.engine.waits import is_absent, landing_time, reminder_time
from bot.game.combatants import in_the_fray, present_player, turn_of
from bot.game.harm.effects import after_hit, state_lines
from bot.game.secrecy import bring_out_gear
from bot.game.views.rolls import dice_line
from bot.model.character import Character
from bot.model.fights import Hit
from bot.model.text import bold, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.combatant import Scale
from bot.rules.actors.model import Craft
from bot.rules.actors.wounds import Effect
from bot.rules.book import Book
from bot.rules.combat.weapons import Handling, scale_gap, scale_of
from bot.rules.dice.throws import Code
from bot.rules.rolls.pools import Pool, cp_limit, damage_pool
from bot.rules.sheet import Attribute, Harm
from bot.rules.values import replace
from bot.rules.wording import listed


@dataclass(frozen=True)
class Blow:
    pool: Pool  # its damage
    harm: Harm = Harm.HULL
    energy: bool = True
    scale: Scale = Scale.CHARACTER


@dataclass(frozen=True)
class Strike:
    before: Actor
    after: Actor
    outcome: str  # of a waiting hit, what it would be
    totals: str = ""
    damage_dice: str = ""
    resistance_dice: str = ""
    waiting: Hit | None = None
    ring: str = ""  # of a blast

    @property
    def verdict(self) -> str:
        return f"would be {self.outcome}" if self.waiting else self.outcome


def blow_of(book: Book, held: Handling, wielder: Actor | None, *, force: bool = False) -> Blow:
    strength = wielder.attribute(book, Attribute.STRENGTH) if wielder else 0
    pool = damage_pool(strength, replace(held.part, weapon=held.weapon), force=force)
    scale = scale_of(held.part, wielder.scale if wielder else Scale.CHARACTER)
    return Blow(pool, held.weapon.harm, held.energy, scale)


def blast_of(craft: Craft) -> Blow:
    """Its self-destruct."""
    pool = Pool(name="damage", code=Code.of(craft.self_destruct))
    return Blow(pool, energy=False, scale=craft.scale)


def strike(ctx: Context, target: Actor, blow: Blow, *, at_once: bool = False) -> Strike:
    ctx.show(target)
    if target.is_immune(blow.harm):
        return Strike(target, target, f"{Effect.UNHARMED} by {blow.harm} damage")
    worn = () if blow.harm is Harm.ION else target.armor(energy=blow.energy)
    target = bring_out_gear(ctx, target, (part for part in worn if part.armor))
    gap = scale_gap(ctx.book, blow.scale, target.scale)
    dealt = blow.pool.plus(Code(dice=gap), "scale") if gap > 0 else blow.pool
    pool = in_the_fray(ctx, target, target.resistance(ctx.book, blow.harm, energy=blow.energy))
    pool = pool.plus(Code(dice=-gap), "scale") if gap < 0 else pool
    attack, defence = ctx.throw(dealt.code), ctx.throw(pool.code)
    after, outcome = after_hit(ctx, target, attack.total - defence.total, blow.harm)
    waiting = None
    if after != target and not at_once and could_spend(ctx, target):
        is_told = ctx.members.can_be_pinged_here(target)
        hit = Hit(
            id=ctx.randomness.new_id(),
            target=ctx.involve(target).id,
            damage=attack.total,
            harm=blow.harm,
            resistance=defence,
            channel_id=ctx.ledger.channel_id,
            room=ctx.ledger.room,
            remind_at=reminder_time(ctx),
            lapses_at=landing_time(ctx.book, ctx.real_now) if is_told else None,
        )
        after, waiting = target, ctx.put(hit)
    return Strike(
        before=target,
        after=ctx.put(after),
        outcome=outcome,
        totals=totals_line(attack.total, defence.total, blow.harm),
        damage_dice=small(f"Damage {dealt.code}: {dice_line(attack)}", *dealt.sources),
        resistance_dice=small(f"Resists with {pool.code}: {dice_line(defence)}", *pool.sources),
        waiting=waiting,
        ring=listed(it for it in blow.pool.sources if it.startswith("ring")),
    )


def could_spend(ctx: Context, target: Actor) -> bool:
    """Return whether its player may spend Character Points, or the GM may for an absent one."""
    allowed = cp_limit(ctx.book, special=True) and not turn_of(ctx, target).force
    player = ctx.get(Character, target.played_by)
    answered = player and (present_player(ctx, target) or is_absent(player))
    return bool(target.cp and allowed and not target.concealed and answered)


def totals_line(dealt: int, resisted: int, harm: Harm) -> str:
    name = "Damage" if harm is Harm.HULL else f"{harm.capitalize()} damage"
    return f"{name} {bold(str(dealt))} against {bold(str(resisted))}"


def strike_lines(ctx: Context, struck: Strike) -> list[str]:
    """All of it, for those who may see both sheets."""
    state = state_lines(ctx, struck.before, struck.after)
    return [struck.totals, *state, struck.damage_dice, struck.resistance_dice]
