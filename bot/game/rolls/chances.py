"""/odds: the exact chances of a roll."""

from fractions import Fraction

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.rolls.modifiers import make_ready
from bot.game.rolls.roller import roller_or_craft
from bot.game.views.rolls import bar, needed
from bot.model.cards import Card, private
from bot.model.text import bold, heading, small
from bot.rules.cells import LEVELS
from bot.rules.dice.odds import chance_to_win, show_chance
from bot.rules.dice.pips import show_bonus
from bot.rules.refusal import Refusal
from bot.rules.rolls.difficulty import at_level

BAR_CELLS = 10


@action("odds", Access.ANYWHERE, is_screen=True)
def odds(ctx: Context, what: str, vs: str = "", mod: str = "", droid: str = "") -> Card:
    roller = roller_or_craft(ctx, what, droid)
    ready = make_ready(ctx, roller, vs, mod, planned=1)
    pool, book = ready.pool, ctx.book
    if ready.spared:
        certain = f"{bold(show_chance(Fraction(1)))}, with no roll"
        return private(f"Odds for {pool.name}", certain, small(*pool.sources))
    table = []
    for level in range(len(LEVELS)):
        difficulty = at_level(book, level)
        share = book.chance(pool.code, difficulty.target)
        table.append(f"{bar(share, BAR_CELLS)} {show_chance(share)} for {needed(difficulty)}")
    title = f"Odds for {f'{pool.name} {pool.code}'.strip()}"
    unused = (f"Not counted: {show_bonus(bonus.pips)} {bonus.when}" for bonus in pool.conditionals)
    notes = [small(*pool.sources, ready.note and f"“{ready.note}”"), small(*unused)]
    if ready.difficulty:
        success, goal = (
            book.chance(pool.code, ready.difficulty.target),
            f"rolling {needed(ready.difficulty)} or more",
        )
    elif ready.opposition:
        one_counts = book.settings.one_counts
        success = chance_to_win(pool.code, ready.opposition, one_counts=one_counts)
        goal = f"winning against {ready.opposition}"
    elif ready.times > 1:
        raise Refusal(
            f"The odds of {ready.times} rolls need a difficulty. Add one, such as “vs easy”."
        )
    else:
        return private(title, *table, *notes)
    repeated = (
        f"All {ready.times} succeed: {bold(show_chance(success**ready.times))} · "
        f"at least one does: {bold(show_chance(1 - (1 - success) ** ready.times))}"
    )
    lines = (f"{bold(show_chance(success))} chance of {goal}", repeated if ready.times > 1 else "")
    return private(title, *lines, heading("At each difficulty"), *table, *notes)
