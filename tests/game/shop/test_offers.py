"""A quote starts on the best offer, and says truthfully what a failure costs."""

import re

import pytest

from bot.frontend import render
from bot.model.cards import Tone

HEAVY = "as gm\n/hit droid:Box amount:30\nas pilot"


def chances(said):
    return [int(percent) for percent in re.findall(r"^(\d+)% chance", said, re.MULTILINE)]


def is_green(said):
    button = said.messages[0].payload["components"][-1]["components"][0]
    return button["style"] == render._STYLES[Tone.GOOD].value


@pytest.mark.parametrize(
    ("item", "first", "second"),
    [
        # Alone it is 113 / 0.67 for each success, and with a technician 170 / 0.98.
        ("sensors", "Do it yourself", "Or hire a technician"),
        ("lifting", "Hire a technician", "Or do it yourself"),
        ("dodge", "Hire a technician, with extra time", "Or hire a technician"),
    ],
)
async def test_a_quote_starts_on_the_best_offer_with_the_next_beside_it(play, item, first, second):
    said = await play(f"/buy item:{item}")
    _, chosen, _, other, *_ = said.splitlines()
    assert (chosen, other) == (f"{first} (best value)", second)
    assert (chances(said)[0] >= 50, is_green(said)) == (True, True)


async def test_a_long_shot_is_never_green_and_points_to_the_best_offer(play):
    said = await play("/buy item:dodge by:me")
    assert (chances(said)[0], is_green(said), "time (best value)" in said) == (1, False, True)


async def test_a_quote_does_not_start_on_what_the_player_cannot_pay(play):
    said = await play("as gm\n/gm set target:pilot field:credits value:160\nas pilot\n/buy lifting")
    assert said.splitlines()[1].startswith("Do it yourself")
    assert "install" in said.taps


async def test_a_quote_does_not_start_on_another_player(play):
    await play("as hunter\n/me skill:droid programming code:7D\nas pilot")
    said = await play("/buy item:lifting")
    assert ("hunter" in said.options, "hunter" in said.splitlines()[1]) == (True, False)


@pytest.mark.parametrize("dice", [1, 2])
async def test_the_stated_loss_is_what_a_failure_costs(play, dice):
    quote = await play(f"/buy item:dodge by:technician dice:{dice}")
    [each] = re.findall(r"los[et]s? (?:you )?(\d+) credits", quote)
    await play(f"dice {'2 ' * 5 * dice}\ntap install")
    assert await play.credits() == 5000 - dice * int(each)


async def test_a_hard_repair_starts_at_the_service_centre(play):
    assert (await play(f"{HEAVY}\n/fix")).taps[:2] == ["service_centre", "repair"]


async def test_parts_from_a_failed_repair_count_toward_the_service_centre(play):
    await play(f"{HEAVY}\n/fix by:me\ndice 2 2\ntap repair\n/fix by:service\ntap repair_at_centre")
    assert await play.credits() == 5000 - 1810  # 40% of an R2's 4,525


async def test_a_technicians_fee_is_on_the_whole_job_at_every_try(play):
    await play(f"{HEAVY}\n/fix by:technician\ndice 2 1 1 1 1\ntap repair")
    before = await play.credits()
    await play("dice 2 1 1 1 1\ntap retry")
    assert (before, await play.credits()) == (5000 - 1132 - 566, before - 566)


async def test_a_jobs_wait_is_told_once_and_a_failure_has_none(play):
    await play("/buy item:dodge by:technician\ntap more_time")
    failed = await play("dice 2 2 2 2 2 2\ntap install")
    passed = await play("dice 4 4 4 4 4 4\ntap retry")
    assert (failed.count("days"), passed.count("days"), "in 6 days" in passed) == (0, 1, True)
