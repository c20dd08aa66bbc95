"""What to roll, and against what."""

import re

from bot.engine.context import Context
from bot.game.lookup.actors import batch_name, known_actors
from bot.game.lookup.craft import find_craft, find_craft_named
from bot.game.rolls.naming import MINE, common_rolls, own_rolls
from bot.game.rolls.npc_opposition import USUAL_SKILLS
from bot.game.suggestions.completing import Found, Options, chosen_droid
from bot.rules.cells import LEVELS
from bot.rules.dice.throws import looks_like_code
from bot.rules.names import name_key

_MORE_THAN_A_SKILL = re.compile(r"[+,\"]|\s(?:[-x]?[0-9]|(?:vs|to|for)\b)", re.IGNORECASE)


def rolls(ctx: Context, options: Options, typed: str) -> Found:
    """Nothing for a die code or a whole roll, so that Enter sends it as typed."""
    if looks_like_code(typed) or _MORE_THAN_A_SKILL.search(typed) or not ctx.has_campaign:
        return []
    if vessel := find_craft_named(ctx, options.get("droid", "")):
        return list(find_craft(vessel.craft).rolls)
    offered = {}
    if droid := chosen_droid(ctx, options):
        for name in own_rolls(droid):
            pool = droid.pool(ctx.book, name)
            offered[f"{name}{f' {pool.code}' if pool else ''} ({droid.name})"] = name
    own = {}
    for name in own_rolls(ctx.me):
        pool = ctx.me.pool(ctx.book, name)
        own[f"{name}{f' {pool.code}' if pool else ''} (you)"] = MINE + name
    offered = own | offered if ctx.me.has_attributes else offered | own
    return offered | {name: name for name in common_rolls(ctx) if name not in offered.values()}


def skills(ctx: Context, options: Options, typed: str) -> Found:
    if _MORE_THAN_A_SKILL.search(typed):
        return []
    return ["droid programming", "droid repair", "droid engineering", *ctx.book.rows("skillware")]


def droid_skills(ctx: Context, options: Options, typed: str) -> Found:
    droid = chosen_droid(ctx, options)
    return list(droid.skill_codes) if droid else []


def difficulties(ctx: Context, options: Options, typed: str) -> Found:
    return [] if looks_like_code(typed) else LEVELS


def totals_to_beat(ctx: Context, options: Options, typed: str) -> Found:
    """The difficulties, then the GM's NPCs. Once one is named, its skills."""
    if looks_like_code(typed):
        return []
    own = [it for it in known_actors(ctx) if ctx.is_gm and it.played_by is None]
    rolls = [f"{name} {USUAL_SKILLS[0]}" for name in filter(None, map(batch_name, own))]
    for npc in own:
        named = name_key(typed).startswith(name_key(npc.name))
        skills = (*USUAL_SKILLS, *npc.skill_codes) if named else USUAL_SKILLS[:1]
        rolls += [f"{npc.name} {skill}" for skill in skills]
    return [*LEVELS, *rolls]
