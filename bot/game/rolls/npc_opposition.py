"""An NPC's roll as the total to beat, as in a sneak against the guard's search."""

import re
from contextlib import suppress
from dataclasses import dataclass

from bot.engine.context import Context
from bot.game.lookup.actors import batch_name, find_actors, known_actors
from bot.game.revealing import keep_for_gm
from bot.game.rights import why_unable
from bot.game.rolls.modifiers import ReadyRoll, make_ready
from bot.game.rolls.outcomes import Opponent, totals_card
from bot.game.rolls.roller import choose_roller
from bot.game.rolls.rolling import make_rolls
from bot.game.secrecy import is_out_of_sight
from bot.rules.cells import LEVELS
from bot.rules.dice.throws import looks_like_code
from bot.rules.names import Unknown, name_key
from bot.rules.refusal import Refusal
from bot.rules.rolls.roll_text import leading_name, split_roller
from bot.rules.sheet import Attribute
from bot.rules.wording import quoted

UNSEEN = "The opposition"
USUAL_SKILLS = ("search", Attribute.PERCEPTION.value)
_VS = re.compile(r"\s(?:vs|versus|against)\b\.?\s+", re.IGNORECASE)
_THE = re.compile(r"^the\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Opposition:
    opponent: Opponent  # as the players may know it
    terms: str  # the same, for the request
    for_gm: str  # the whole roll, if the players get less


def split_opposition(ctx: Context, what: str, vs: str) -> tuple[str, str, list[ReadyRoll]]:
    """The players' roll and difficulty, and the NPCs' rolls that either of those named."""
    if npcs := _read(ctx, vs):
        return what, "", npcs
    if _is_only_a_name(ctx, vs):
        close = [f"{vs} {skill}" for skill in USUAL_SKILLS]
        raise Unknown(f"Say what {quoted(vs)} rolls, as in {quoted(close[0])}.", vs, close)
    own, *rest = _VS.split(what, maxsplit=1)
    with suppress(Unknown):  # it may be only a note: "against the guard's wishes"
        if rest and (npcs := _read(ctx, rest[0])):
            return own, vs, npcs
    if rest and (hidden := _hidden_name(ctx, rest[0])):
        raise Refusal(
            f"That would name {hidden} to the players, in a note. To roll against them, give a "
            f"skill, as in {quoted(f'vs {hidden} {USUAL_SKILLS[0]}')}."
        )
    return what, vs, []


def roll_opposition(ctx: Context, npcs: list[ReadyRoll], *, blind: bool) -> Opposition:
    """It is rolled once for all who are asked. Of a batch, the best total counts."""
    rolls = [(each, made) for each in npcs for made in make_rolls(ctx, each, secret=blind)]
    ready, best = max(rolls, key=lambda it: it[1].throw.total)
    npc, total = ready.roller.actor, best.throw.total
    assert npc
    whole = totals_card(ctx, [made for _, made in rolls], with_dice=True)
    told = "\n".join((f"The total to beat is {total}", *whole.lines))
    is_secret = blind or any(it.roller.actor and it.roller.actor.concealed for it in npcs)
    if is_secret:
        keep_for_gm(ctx, told)
    if is_out_of_sight(ctx, npc):
        return Opposition(Opponent(name=UNSEEN, total=total), f"Beat {total}", told)
    code = "" if npc.concealed else f" on {best.throw.code}"
    terms = f"Beat {npc}'s {ready.pool.name or 'roll'}: {total}{code}"
    return Opposition(Opponent(name=str(npc), total=total), terms, told * is_secret)


def _names(ctx: Context) -> list[str]:
    actors = known_actors(ctx)
    batches = {name for name in map(batch_name, actors) if name}
    return [
        *(name for it in actors for name in (*it.names, it.id)),
        *batches,
        *(f"{it}s" for it in batches),
    ]


def _hidden_name(ctx: Context, typed: str) -> str:
    """The one that the text starts with, unless the players know someone by it."""
    name = leading_name(_THE.sub("", typed), _names(ctx))
    unseen = name and all(is_out_of_sight(ctx, it) for it in find_actors(ctx, name))
    return name if unseen else ""


def _is_only_a_name(ctx: Context, vs: str) -> bool:
    if not vs or looks_like_code(vs) or name_key(vs) in map(name_key, LEVELS):
        return False
    return name_key(_THE.sub("", vs)) in map(name_key, _names(ctx))


def _read(ctx: Context, typed: str) -> list[ReadyRoll]:
    """Empty unless it is a name and then a roll."""
    names = _names(ctx) if typed else []
    name, what = split_roller(typed, names)
    if not name:
        name, what = split_roller(_THE.sub("", typed), names)
    if not name:
        return []
    found = find_actors(ctx, name)
    if played := next((it for it in found if it.played_by), None):
        raise Unknown(f"{played} is a player's. /oppose sets one player's roll against another's.")
    able = [it for it in found if not why_unable(ctx, it)] or found
    npcs = [make_ready(ctx, choose_roller(ctx, what, it.id)) for it in able]
    if npcs[0].against or npcs[0].times > 1:
        raise Refusal("An NPC's roll to beat is one roll, with no difficulty of its own.")
    return npcs
