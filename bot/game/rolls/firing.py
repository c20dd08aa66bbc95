"""The ammunition that a roll spends, where it isn't made with /attack."""

from bot.engine.context import Context
from bot.game.ammunition import has_ammunition, spend_for_damage, spend_shot
from bot.rules.actors.actor import Actor
from bot.rules.book import Book
from bot.rules.combat.weapons import is_straining, skill_for, weapons_of
from bot.rules.names import name_key
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute, Part
from bot.rules.wording import agreeing


def weapon_aimed(book: Book, actor: Actor, skill: str, note: str) -> Part | None:
    """The one that the note or the specialization names, or else the likeliest that is loaded."""
    if (listed := book.untrained(skill)) and listed.attribute is not Attribute.DEXTERITY:
        return None
    base, _, subject = skill.partition(": ")
    # A grenade in the hand has to last until its damage is rolled.
    guns = [
        it
        for it in weapons_of(book, actor)
        if not (it.melee or it.is_grenade)
        and (base == it.skill or skill == skill_for(book, actor, it))
    ]
    named = [it for it in guns if _names(note, it.part) or _names(subject, it.part)]
    if subject and not named:
        guns = [it for it in guns if skill == skill_for(book, actor, it)]
    return min(
        (it.part for it in named or guns), key=lambda it: not has_ammunition(it), default=None
    )


def fire_for_skill(ctx: Context, actor: Actor, part: Part) -> str:
    _check_strain(ctx, part)
    left = spend_shot(ctx, actor, part, aimed=True)
    return left and f"{part.name}: {left}"


def fire_for_damage(ctx: Context, actor: Actor, part: Part) -> str:
    now = next((it for it in actor.gear if it.name == part.name), part)
    if not (now.weapon and now.weapon.aimed):
        _check_strain(ctx, now)
    return spend_for_damage(ctx, actor, part)


def _names(words: str, part: Part) -> bool:
    typed, name = name_key(words.lower().removeprefix("with ")), name_key(part.name.split(",")[0])
    return bool(typed) and (name in typed or typed in name)


def _check_strain(ctx: Context, part: Part) -> None:
    if part.weapon and has_ammunition(part) and is_straining(ctx.book, part.weapon):
        raise Refusal(
            f"The {agreeing(part.name, 'has', 'have')} had the safe rounds on the droid's power. "
            "/droid use or /attack runs it on, and rolls for the strain."
        )
