"""/odds."""

from fractions import Fraction

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.rolls.modifiers import apply_modifiers, difficulty_for
from bot.game.rolls.roller import choose_roller, from_label
from bot.model.cards import Card, private
from bot.model.text import bold, joined
from bot.rules.cells import LEVELS
from bot.rules.difficulty import at_level
from bot.rules.odds import show_chance

BAR = 10


@action("odds", Access.ANYWHERE)
def odds(scene: Scene, what: str, vs: str = "", mod: str = "", droid: str = "") -> Card:
    choice = choose_roller(scene, *from_label(scene, what, droid))
    pool = apply_modifiers(choice.pool, mod, 1)
    difficulty, why = difficulty_for(scene, choice, vs)

    def reaches(target: int) -> Fraction:
        return scene.book.chance(pool.code, target)

    lines = [joined(*pool.sources, why)]
    if difficulty:
        exactly = reaches(difficulty.target)
        lines.append(f"{bold(show_chance(exactly))} to reach {difficulty}: exactly {exactly}")
    for level in range(len(LEVELS)):
        each = at_level(scene.book, level)
        filled = round((share := reaches(each.target)) * BAR)
        lines.append(f"{'▰' * filled}{'▱' * (BAR - filled)} {show_chance(share)} {each}")
    return private(" ".join(filter(None, ("Odds for", pool.name, str(pool.code)))), *lines)
