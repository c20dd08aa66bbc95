"""The damage chart, for people and for droids."""

from collections import Counter
from itertools import product

import pytest

from bot.rules.actors.wounds import Health, Wound, hull_after_hit, hull_level, severity_of, wounded


@pytest.mark.parametrize(
    ("margins", "wound"),
    [
        ([0, 3], "unhurt"),
        ([4], "wounded"),
        ([8, 4], "wounded twice"),
        ([4, 4, 4], "incapacitated"),
        ([4, 9], "incapacitated"),
        ([12, 3], "incapacitated"),
        ([9, 4], "mortally wounded"),
        ([9, 12], "mortally wounded"),
        ([13, 8], "mortally wounded"),
        ([15, 9], "killed"),
        ([16], "killed"),
        ([16, 4], "killed"),
    ],
)
def test_wounds_add_up(book, margins, wound):
    health = Health()
    for margin in margins:
        health = wounded(health, severity_of(book, margin))
    assert health.wound is Wound(wound)


@pytest.mark.parametrize(
    ("hull", "level"),
    [
        (48, None),
        (37, "scuffed"),
        (36, "lightly damaged"),
        (24, "lightly damaged"),
        (23, "heavily damaged"),
        (12, "heavily damaged"),
        (11, "severely damaged"),
        (1, "severely damaged"),
        (0, "nearly obliterated"),
    ],
)
def test_a_droids_level_follows_from_the_hull_lost(book, hull, level):
    assert hull_level(book, hull, 48) == level


@pytest.mark.parametrize(
    ("margins", "hulls"),
    [([8, 8, 4, 4], [24, 12, 1, 0]), ([4, 9], [36, 12]), ([3, 15], [48, 3]), ([16], [0])],
)
def test_a_rolled_hit_takes_a_droid_one_level_further_at_most(book, margins, hulls):
    hull, left = 48, []
    for margin in margins:
        left.append(hull := hull_after_hit(book, hull, 48, margin))
    assert left == hulls


def totals(dice):
    """Each total's chance, counted out: a wild 1 takes itself and the highest die."""
    wild = {6 * sixes + face: 6 ** -(sixes + 1) for sixes in range(6) for face in range(1, 6)}
    chances = Counter()
    for others in product(range(1, 7), repeat=dice - 1):
        for face, share in wild.items():
            total = sum(sorted(others)[:-1]) if face == 1 else face + sum(others)
            chances[total] += share / 6 ** (dice - 1)
    return chances


def test_two_hits_of_4d_destroy_an_r2_42_percent_of_the_time(book):
    margins = Counter()
    for (dealt, one), (resisted, other) in product(totals(4).items(), totals(1).items()):
        margins[dealt - resisted] += one * other
    destroyed = sum(
        one * other
        for (first, one), (second, other) in product(margins.items(), repeat=2)
        if not hull_after_hit(book, hull_after_hit(book, 48, 48, first), 48, second)
    )
    assert round(destroyed * 100) == 42
