"""The exact sizes and codes at which a ware's price or fit changes, and what a service touches."""

from dataclasses import replace

import pytest

from bot.rules.gear.item import Order, WareKind
from bot.rules.refusal import Refusal
from bot.rules.sheet import Attribute, PartKind
from bot.rules.shop import catalog, supplies
from tests.droids import stock

PACK = "storage compartment, miniature"


def bare(**changes):
    """Return an R2 with no parts or skills, and these changes to its sheet."""
    return stock("R2", sheet=replace(stock("R2").sheet, parts=(), skills=(), **changes))


def priced(book, droid, item, **options):
    listing = catalog.find_listing(book, item)
    return catalog.price_order(book, listing, Order(item=item, **options), droid)


def fitted(book, droid, *items, **options):
    for item in items:
        droid = catalog.with_item(book, droid, priced(book, droid, item, **options))
    return droid


@pytest.mark.parametrize(
    ("size", "price"), [(1, 50), (1.1, 250), (2, 250), (2.1, 1000), (10, 1000)]
)
def test_a_bath_is_priced_by_size(book, size, price):
    assert priced(book, bare(size=size), "oil bath").price == price


@pytest.mark.parametrize(("size", "item"), [(10.1, "oil bath"), (10, "hand oiling")])
def test_only_a_droid_over_10_metres_is_oiled_by_hand(book, size, item):
    with pytest.raises(Refusal):
        priced(book, bare(size=size), item)


@pytest.mark.parametrize(("size", "free"), [(2, True), (2.1, False)])
def test_a_tub_pays_only_for_a_droid_that_fits_in_it(book, size, free):
    tub = supplies.at_fixed_price(book, catalog.find_listing(book, "oil bath tub"))
    assert tub.kind is WareKind.POSSESSION
    assert supplies.OilBath().free_with(bare(size=size), [tub]) is free


@pytest.mark.parametrize(("size", "room"), [(0.9, 1), (1, 2)])
def test_a_droid_of_a_metre_has_room_for_a_second_compartment(book, size, room):
    full = fitted(book, bare(size=size), *[PACK] * room)
    assert [part.kind for part in full.sheet.parts] == [PartKind.COMPARTMENT] * room
    with pytest.raises(Refusal):
        fitted(book, full, PACK)


def test_traitware_reaches_10d_and_no_further(book):
    droid = bare(attributes=bare().sheet.attributes | {Attribute.STRENGTH: 28})
    full = fitted(book, droid, "strength traitware", "strength traitware")
    assert full.sheet.attribute(Attribute.STRENGTH) == 30
    with pytest.raises(Refusal):
        fitted(book, full, "strength traitware")


@pytest.mark.parametrize("item", ["restraining bolt", "complex matrix"])
def test_what_a_droid_has_one_of_is_not_fitted_again(book, item):
    droid = fitted(book, bare(), item)
    with pytest.raises(Refusal):
        fitted(book, droid, item)


def test_traitware_fits_only_the_degree_that_it_was_priced_for(book):
    card = priced(book, bare(degree=2), "strength traitware")
    with pytest.raises(Refusal):
        catalog.with_item(book, bare(degree=3), card)


def test_a_drive_of_another_kind_joins_the_first(book):
    droid = fitted(book, bare(), "legs", move=2)
    assert [(drive.kind, drive.move) for drive in droid.sheet.drives] == [
        ("wheels", 5),
        ("legs", 2),
    ]


def test_a_reload_of_one_weapon_leaves_the_other_spent(book):
    armed = fitted(book, bare(size=2), "onboard flame projector", "blaster pistol")
    spent = armed.with_gear(
        replace(part, weapon=replace(part.weapon, fired=2)) for part in armed.gear
    )
    loaded = fitted(book, spent, "reload", option="flame")
    assert [part.weapon.fired for part in loaded.gear] == [0, 2]


def test_a_second_permit_keeps_the_first(book):
    droid = fitted(book, bare(), "first aid", "permit", "starfighter piloting", "permit")
    assert droid.permits == ("first aid", "starfighter piloting")
