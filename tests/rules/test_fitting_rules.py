"""Fitting hardware: which drive replaces another, and where the optional chart harms a part."""

from dataclasses import replace

import pytest

from bot.data.tables import printed_rules
from bot.rules.book import Book, Settings
from bot.rules.dice.throws import Code
from bot.rules.gear.item import Order
from bot.rules.jobs import attempts
from bot.rules.jobs.attempts import Mishap
from bot.rules.refusal import Refusal
from bot.rules.rolls.pools import Pool
from bot.rules.shop import catalog
from tests.droids import faces, stock

R2 = stock("R2")  # It has wheels of Move 5.


def priced(book, item, **options):
    listing = catalog.find_listing(book, item)
    return catalog.price_order(book, listing, Order(item=item, **options), R2)


@pytest.mark.parametrize("move", [4, 5])
def test_a_drive_that_is_no_faster_is_refused(book, move):
    item = priced(book, "wheels", move=move)
    with pytest.raises(Refusal):
        catalog.with_item(book, R2, item)


def test_a_faster_drive_replaces_the_one_of_its_kind(book):
    fitted = catalog.with_item(book, R2, priced(book, "wheels", move=6))
    assert [(drive.kind, drive.move) for drive in fitted.sheet.drives] == [("wheels", 6)]


@pytest.mark.parametrize(
    ("miss", "margin", "mishap"),
    [(10, 4, None), (11, 3, Mishap.DAMAGED), (11, 4, Mishap.DESTROYED)],
)
def test_on_the_chart_a_part_takes_damage_only_from_a_miss_by_over_10(miss, margin, mishap):
    book = Book(printed_rules(), settings=Settings(install_chart=True))
    item = replace(priced(book, "scomp-link"), failures=3)  # Heroic, which is 31

    def pool_for(skill):
        return Pool(name=skill, code=Code(flat=31 - miss))

    plan = attempts.plan_work(book, catalog.work_for(book, R2, item), "Dug", pool_for)
    outcome = attempts.attempt(book, plan, 1, faces(1 + margin, 1, 1, 1))
    assert (outcome.results[0].margin, outcome.successes, outcome.mishap) == (-miss, 0, mishap)
