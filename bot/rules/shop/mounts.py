"""Which weapons a droid's body can have built in."""

from bot.rules.actors.droid import Droid
from bot.rules.book import Book
from bot.rules.droids.fittings import fittings
from bot.rules.gear.tables import HEAVY, row_of
from bot.rules.refusal import Refusal
from bot.rules.sheet import Part, PartKind

MOUNTS = "weapon mounts"


class NoMount(Refusal):
    """A weapon can't be built in, though it could still be held."""


def check_mount(book: Book, droid: Droid, part: Part) -> None:
    if part.weapon is None:
        return
    size = droid.sheet.size or 1
    row = row_of(book, part, HEAVY)
    # One that came with a droid was made to fit a small body.
    if row and part.price and size < (least := float(book.factor(HEAVY, row, "least metres"))):
        raise NoMount(
            f"Only a droid of {least:g} m or more can have a {row} built in, "
            f"and {droid.name} is {size:g} m."
        )
    armed = sum(bool(other.weapon) and other.kind is not PartKind.HELD for other in droid.gear)
    for _, model in fittings(book, MOUNTS, droid):
        most = book.number(MOUNTS, model, "as made") + book.number(MOUNTS, model, "spare")
        if armed >= most:
            raise NoMount(
                f"{droid.name} has a weapon on each of its {most} mounts. "
                "/workshop remove frees one."
            )
