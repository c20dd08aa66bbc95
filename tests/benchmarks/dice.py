"""The roller against d20, and the exact odds against icepool."""

from fractions import Fraction
from timeit import timeit

import d20
import icepool

from bot.engine.origin import Randomness
from bot.game.views.rolls import dice_in_words
from bot.rules.dice import odds, throws
from bot.rules.rolls.roll_text import read_code_roll
from tests.benchmarks.figures import ratio

ROUNDS = 15
TARGETS = (5, 10, 15, 20, 30, 40, 50, 60)
# Past this many sixes every target is reached, so cutting the explosions off loses nothing.
EXPLOSIONS = max(TARGETS) // 6


async def measure(folder):
    die = Randomness().die

    def roll(read=read_code_roll):
        code = read("5D+2").code
        thrown = throws.throw(code, die)
        return f"{thrown.code}: {dice_in_words(thrown)} = {thrown.total}"

    def roll_with_d20():
        """Roll d20's nearest to a Wild Die, which can explode but can't cancel on a 1."""
        return str(d20.roll("1d6e6+4d6+2"))

    rates = _rates(roll, roll_with_d20, 1000)
    yield ratio("Parse, roll and format `5D+2`, against d20", *rates, "a second", at_least=3)
    rates = _rates(lambda: roll(read_code_roll.__wrapped__), roll_with_d20, 1000)
    yield ratio("The same with our cache of parsed codes off, and d20's on", *rates, "a second")

    assert _our_odds() == _icepool_odds()
    rates = _rates(_our_odds, _icepool_odds, 3)
    name = "Exact odds for `13D+2`, against icepool; the fractions are identical"
    yield ratio(name, *rates, "a second", at_least=5)


def _rates(ours, theirs, times):
    rounds = [
        [times / timeit(side, number=times) for side in (ours, theirs)] for _ in range(ROUNDS)
    ]
    return zip(*rounds, strict=True)


def _our_odds():
    odds.chance.cache_clear()
    odds.chance_without_wild_one.cache_clear()
    return [odds.chance(throws.Code(dice=13, flat=2), target) for target in TARGETS]


def _icepool_odds():
    """Work out the odds from a new die each time, since icepool keeps its sums on the die."""
    d6 = icepool.Die(range(1, 7))
    others = 12 @ d6
    after = {1: d6.lowest(12, 11), 6: others + 6 + d6.explode(depth=EXPLOSIONS)}
    total = d6.map(lambda wild: after[wild] if wild in after else others + wild) + 2
    return [Fraction(total.probability(">=", target)) for target in TARGETS]
