"""What a worker can put into a job before its roll: time, a Force Point, or Character Points."""

from bot.rules.book import Book
from bot.rules.cells import LEVELS
from bot.rules.dice.throws import Code
from bot.rules.rolls.difficulty import HEROIC
from bot.rules.rolls.pools import Pool
from bot.rules.values import plain_value


@plain_value
class Effort:
    doublings: int = 0  # of the working time
    force: bool = False
    points: int = 0  # for a roll whose dice are secret, which can't be added to afterwards

    def applied(self, book: Book, pool: Pool) -> Pool:
        if self.force:
            pool = pool.doubled()
        if not self.doublings:
            return pool
        bonus = Code.of(book.pips("figures", "extra time bonus") * self.doublings)
        return pool.plus(bonus, f"for {2**self.doublings} times the time")


USUAL = Effort()


def working_time(book: Book, level: int, column: str) -> int:
    return book.seconds("installation hours", LEVELS[min(level, HEROIC)].lower(), column)


def is_quick(book: Book, margin: int) -> bool:
    """A roll that passes by a wide margin takes half the time."""
    return margin >= book.number("figures", "half time margin")
