from dataclasses import replace
from fractions import Fraction

import pytest

from bot.data.datalog import models
from bot.rules.actors.wounds import Damage, ic_loss
from bot.rules.clock import HOUR
from bot.rules.droids import breakdown, damage, power
from bot.rules.sheet import Attribute, DroidType
from tests.droids import stock


def with_stats(droid_type, whole, lost):
    """A droid whose Y is `whole`, and whose X is that less `lost`."""
    attributes = dict.fromkeys(Attribute, 0) | {Attribute.STRENGTH: whole - 48}
    sheet = replace(stock("R2").sheet, type=droid_type, attributes=attributes)
    return stock("R2", sheet=sheet, hull=48 - lost)


@pytest.mark.parametrize(
    ("droid_type", "whole", "lost"),
    [
        (DroidType.SECURITY, 75, 21),
        (DroidType.LABOUR, 72, 20),
        (DroidType.POWER, 72, 36),
        (DroidType.MILITARY, 96, 21),
    ],
)
def test_exactly_the_threshold_breaks_down_and_one_fewer_does_not(book, droid_type, whole, lost):
    droid = with_stats(droid_type, whole, lost)
    assert breakdown.score(book, droid) == Fraction(35, 100)
    assert breakdown.check(book, droid, min)[1] is Attribute.STRENGTH
    assert breakdown.check(book, with_stats(droid_type, whole, lost - 1), min)[1] is None


@pytest.mark.parametrize("model", models(), ids=lambda model: model.name)
def test_every_stock_model_can_break_down_alive_and_none_does_when_sound(book, model):
    assert breakdown.at_risk(book, stock(model.aliases[0], hull=1))
    assert not breakdown.at_risk(book, stock(model.aliases[0]))


def test_breakdowns_take_every_pip_and_never_hull(book):
    droid = stock("R2", hull=1)
    for _ in range(30):
        droid, _ = breakdown.check(book, droid, min)
    assert [droid.sheet.attribute(each) for each in Attribute] == [0] * 6
    assert (droid.hull, sum(droid.sheet.lost.values())) == (1, 24)


def test_a_score_just_short_never_reads_as_the_threshold():
    assert breakdown.show_score(Fraction(3499, 10000)) == "0.34"


def test_ic_driven_to_its_floor_is_usable_in_20_hours_and_full_in_32(book):
    droid = stock("R2", on=True).with_ic(book, -9, now=0)
    assert (droid.ic, droid.on) == (-4, False)
    assert (droid.time_of_ic(book, 1), droid.time_of_ic(book, 4)) == (20 * HOUR, 32 * HOUR)
    reached = {}
    while (due := droid.recharge_at) is not None:
        droid = power.recharge(book, droid, due)
        reached[droid.ic] = due // HOUR
    assert (reached[1], reached[4], droid.on) == (20, 32, False)


def test_a_later_hit_does_not_restart_the_recharge(book):
    droid = stock("R2").with_ic(book, 3, now=0)
    assert droid.with_ic(book, 1, now=3 * HOUR).recharge_at == 4 * HOUR


def test_a_destroyed_droid_stops_recharging_until_it_is_rebuilt(book):
    wreck = stock("R2").with_ic(book, 0, now=0).with_hull(book, 0, now=HOUR)
    assert wreck.recharge_at is None
    assert damage.repaired(book, wreck, now=9 * HOUR).recharge_at == 13 * HOUR


@pytest.mark.parametrize(("hours_off", "checked"), [(23, True), (24, False)])
def test_active_time_is_totalled_across_a_reboot(book, hours_off, checked):
    droid = power.switch_on(book, stock("R2"), 0).switched_off(10 * HOUR)
    droid = power.switch_on(book, droid, (10 + hours_off) * HOUR)
    assert droid.window.closes == 48 * HOUR
    assert breakdown.will_be_checked(book, droid) is checked


def test_an_ion_hit_costs_its_margin(book):
    assert [ic_loss(book, margin) for margin in (-3, 0, 1, 7)] == [0, 0, 1, 7]


def test_damage_levels_and_their_prices(book):
    levels = [damage.repair_level(book, stock("R2", hull=hull)) for hull in (48, 24, 23, 12, 11, 0)]
    assert levels == [
        None,
        Damage.LIGHT,
        Damage.HEAVY,
        Damage.HEAVY,
        Damage.SEVERE,
        Damage.OBLITERATED,
    ]
    droid = stock("R2", price=1000)
    assert [damage.repair_price(book, droid, each, service=False) for each in list(Damage)[1:]] == [
        150,
        250,
        350,
        650,
    ]
    assert [damage.repair_price(book, droid, each, service=True) for each in list(Damage)[1:]] == [
        300,
        400,
        600,
        950,
    ]
