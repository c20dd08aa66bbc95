"""/droid use: the attachments that have a roll or a setting of their own."""

from dataclasses import dataclass

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.ammunition import put_weapon, spend_shot
from bot.game.common.lookup import ME
from bot.game.common.points import with_points
from bot.game.common.rights import check_running, find_played_droid
from bot.game.droids.persona import BUFFER
from bot.game.harm.resisting import offer_of_points
from bot.game.harm.straining import bear_strain
from bot.game.harm.strikes import strike_lines
from bot.game.rolls.modifiers import make_ready
from bot.game.rolls.outcomes import Roll
from bot.game.rolls.roller import choose_roller
from bot.game.rolls.rolling import card_for, make_rolls
from bot.game.views.rolls import result_lines
from bot.model.cards import Card, Tone, public
from bot.model.text import small
from bot.rules.actor import Actor
from bot.rules.book import Book
from bot.rules.dice import Code
from bot.rules.droid import Droid
from bot.rules.names import WhichOne, candidates, name_key, pick, pick_word
from bot.rules.ranges import Band, read_range
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Part, Weapon
from bot.rules.values import replace
from bot.rules.weapons import (
    WIRED,
    WIRING,
    Handling,
    attack_difficulty,
    handling_of,
    is_straining,
    row_for,
    settings_of,
)
from bot.rules.wording import counted

ROLLS = "attachment rolls"
LASER = "welding laser"


@dataclass(frozen=True)
class _Use:
    droid: Droid
    part: Part
    setting: str
    roller: str
    cp: int


@action("use_part", Access.PLAY)
def use_part(
    scene: Scene,
    part: str = "",
    droid: str = "",
    setting: str = "",
    myself: bool = False,
    cp: int = 0,
) -> Card:
    found = check_running(scene, find_played_droid(scene, droid))
    chosen = _find_part(scene.book, found, part)
    use = _Use(
        found, chosen, setting, ME if myself else found.id, check_range("The CP", cp, 0, 1000)
    )
    row = _row(scene.book, chosen)
    if not row:
        return _adjust(scene, use)
    if row == LASER:
        return _wire(scene, use) if setting else _weld(scene, use)
    if setting and not scene.book.peek(ROLLS, row, "range"):
        raise Refusal(f"The {chosen.name} has no settings. Leave that out.")
    return _pass_jump(scene, use) if row == BUFFER else card_for(scene, [_roll(scene, use)])


def usable_parts(book: Book, droid: Droid) -> list[Part]:
    return [part for part in droid.gear if _row(book, part) or _settings(book, part)]


def _row(book: Book, part: Part) -> str:
    row = row_for(part.name.lower(), tuple(book.rows(ROLLS)))
    # A laser that came with the droid has no cell to run out.
    return "" if row == LASER and not (part.weapon and part.weapon.ammo) else row


def _settings(book: Book, part: Part) -> list[str]:
    held = handling_of(book, part) if part.weapon else None
    return settings_of(book, held) if held else []


def _find_part(book: Book, droid: Droid, typed: str) -> Part:
    parts = {part.name: part for part in usable_parts(book, droid)}
    if not parts:
        raise Refusal(f"No part of {droid.name} has a roll or a setting of its own. Use /roll.")
    if not typed and len(parts) > 1:
        raise WhichOne("", {name: name for name in parts}, "part", "Which part?")
    choices = [((name,), part) for name, part in parts.items()]
    hint = f"{droid.name} can use {candidates(parts)}. For anything else, /roll."
    return pick(typed or next(iter(parts)), choices, "part with a roll or a setting", hint)


def _adjust(scene: Scene, use: _Use) -> Card:
    part, settings = use.part, _settings(scene.book, use.part)
    assert part.weapon
    if not use.setting:
        now = f"The {part.name} is set to {part.weapon.setting or settings[-1]}. Which setting?"
        raise WhichOne("", {each: each for each in settings}, "setting", now)
    chosen = pick_word(use.setting, settings, "setting", f"Give {candidates(settings)}.")
    stored = "" if chosen == settings[-1] else chosen
    put_weapon(scene, use.droid, part, replace(part.weapon, setting=stored))
    return public(f"{use.droid.name} sets its {part.name} to {chosen}")


def _roll(scene: Scene, use: _Use) -> Roll:
    book, row = scene.book, _row(scene.book, use.part)
    needs = book.text(ROLLS, row, "needs")
    if needs and not any(name_key(needs) in name_key(part.name) for part in use.droid.gear):
        raise Refusal(f"That takes a {needs}, which {use.droid.name} lacks. /buy item:{needs}.")
    vs, note = book.text(ROLLS, row, "difficulty"), book.text(ROLLS, row, "purpose")
    if ranges := book.text(ROLLS, row, "range"):
        if not use.setting:
            raise WhichOne("", {str(it): str(it) for it in Band}, "setting", "At what range?")
        held = Handling(use.part, Weapon(range=ranges), "", energy=False)
        difficulty, distance = attack_difficulty(book, held, read_range(use.setting))
        vs, note = str(difficulty), f"{note} at {distance}"
    roller = choose_roller(scene, book.text(ROLLS, row, "skill"), use.roller)
    [made] = make_rolls(scene, make_ready(scene, roller, vs, note=note, planned=1))
    actor = roller.actor and scene.get(Actor, roller.actor.id)
    if actor is None or made.difficulty is None:
        return made
    needed = made.difficulty.target
    return replace(made, throw=with_points(scene, actor, made.pool, made.throw, needed, use.cp))


def _settled(scene: Scene, made: Roll, outcome: str) -> Card:
    """What hung on the roll has happened, so nothing can be added to it."""
    card = card_for(scene, [made])
    return replace(
        card, lines=(outcome, *card.lines), buttons=(), logged=f"{card.logged}\n{outcome}"
    )


def _pass_jump(scene: Scene, use: _Use) -> Card:
    jumps = use.droid.jumps
    if len(jumps) <= sum(part.jumps for part in use.droid.gear if BUFFER not in part.name.lower()):
        raise Refusal(f"{use.droid.name}'s buffer is empty. /droid jumps stores one.")
    made = _roll(scene, use)
    if not made.passed:
        return _settled(scene, made, f"The jump to {jumps[-1]} stays in the buffer.")
    scene.put(replace(_now(scene, use), jumps=jumps[:-1]))
    return _settled(
        scene, made, f"The nav computer has the jump to {jumps[-1]}, and the buffer is empty."
    )


def _wire(scene: Scene, use: _Use) -> Card:
    book, weapon = scene.book, use.part.weapon
    assert weapon
    pick_word(use.setting, [WIRED], "setting", f"Give {WIRED}, or none to weld for a round.")
    made, time = _roll(scene, use), Code.of(book.pips(WIRING, "rounds to wire"))
    took = counted(sum(scene.die() for _ in range(time.dice)) + time.flat, "round")
    if not made.passed:
        return _settled(scene, made, f"After {took}, it isn't wired.")
    put_weapon(scene, _now(scene, use), use.part, replace(weapon, setting=WIRED, fired=0))
    safe = book.number(WIRING, "safe rounds")
    return _settled(
        scene, made, f"It takes {took}. The beam is safe for {safe} of its {weapon.ammo}."
    )


def _weld(scene: Scene, use: _Use) -> Card:
    assert use.part.weapon
    title, left = f"{use.droid.name} welds for a round", spend_shot(scene, use.droid, use.part)
    if not is_straining(scene.book, use.part.weapon):
        return public(title, small(left))
    result, struck = bear_strain(scene, _now(scene, use))
    if struck is None:
        return public(f"{title}, and bears the strain", *result_lines(result), small(left))
    lines = (*result_lines(result), *strike_lines(scene, struck), small(left))
    card = public(f"{title}, and overheats: {struck.verdict}", *lines, tone=Tone.BAD)
    return offer_of_points(scene, card, [struck.waiting] if struck.waiting else [])


def _now(scene: Scene, use: _Use) -> Droid:
    return scene.get(Droid, use.droid.id) or use.droid
