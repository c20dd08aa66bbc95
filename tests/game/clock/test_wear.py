"""Wear: a warning, an oil bath, and breakdowns with a symptom."""

import pytest

from bot.data.lore import symptoms_of
from bot.rules.sheet import Attribute

pytestmark = pytest.mark.slow


async def play_until_breakdown(play, checks, every_check=lambda number: ""):
    """Play once in each 48 hours. Return the number of the first check that fails, or None."""
    for number in range(1, checks + 1):
        await play(f"{every_check(number)}/roll 1D\nwait 48h")
        if (await play.droid()).sheet.lost:
            return number
    return None


# An R2 has 72 in hull and pips, and a factor of 0.96. 0.96 × 27/72 is the first score over 0.35.
@pytest.mark.parametrize(("hull_lost", "check"), [(0, 27), (12, 15)])
async def test_an_r2_in_daily_play_breaks_down_at_the_worked_examples_check(play, hull_lost, check):
    if hull_lost:
        await play(f"as gm\n/hit droid:Box amount:{hull_lost}")
    assert await play_until_breakdown(play, 30) == check
    assert (await play.droid()).hull == 48 - hull_lost


async def test_an_oil_bath_every_45_days_keeps_an_r2_sound_with_no_warning(play):
    def bath(number):
        return "/status\ntap oil_bath\n" if number % 23 == 0 else ""

    assert await play_until_breakdown(play, 80, bath) is None
    assert not any(message.pings for turn in play.turns for message in turn.messages)


async def test_a_year_in_which_nobody_acts_adds_no_wear_and_no_entry(play):
    await play("wait 48h")
    before = (await play.droid()).wear, len(await play.entries())
    await play("/status\nwait 365d")
    assert ((await play.droid()).wear, len(await play.entries())) == before


async def test_a_droid_that_ran_for_a_day_or_less_gets_no_wear(play):
    await play("wait 24h\n/droid off\nwait 24h")
    assert (await play.droid()).wear == 0


async def test_the_player_is_warned_once_three_checks_ahead_and_one_tap_clears_the_wear(play):
    await play("as gm\n/gm set target:Box field:wear value:22\nas pilot")
    assert await play("wait 48h") == ""
    warning = await play("/roll 1D\nwait 48h")
    assert (warning.pings, warning.taps[0], "in 6 days" in warning) == (["pilot"], "oil_bath", True)
    assert await play("/roll 1D\nwait 48h") == ""
    await play("down 1h\ntap oil_bath")
    assert ((await play.droid()).wear, await play.credits()) == (0, 4950)
    await play.refused("tap oil_bath")


async def test_a_droid_is_warned_again_after_an_oil_bath(play):
    for _ in range(2):
        said = await play("as gm\n/gm set target:Box field:wear value:23\nwait 48h")
        assert said.pings == ["pilot"]
        await play("as pilot\ntap oil_bath")


async def test_a_changed_price_shows_a_quote_and_charges_nothing(play):
    await play("as gm\n/gm set target:Box field:wear value:23\nwait 48h\n/gm market prices:200")
    quote = await play("as pilot\ntap oil_bath")
    assert (quote.private, "100 credits" in quote, await play.credits()) == (True, True, 5000)


async def test_status_says_when_trouble_would_start(play):
    said = await play("as gm\n/gm set target:Box field:wear value:20\nas pilot\n/status")
    assert "start to break down in 14 days" in said


async def test_a_symptom_lasts_through_an_oil_bath_and_goes_with_a_repair(play):
    said = await play("as gm\n/gm set target:Box field:wear value:26\nwait 48h")
    droid = await play.droid()
    [symptom] = droid.symptoms
    assert symptom.text in symptoms_of(*droid.sheet.lost)
    assert (symptom.text in said, said.pings, said.taps[:2]) == (
        True,
        ["pilot"],
        ["repair", "oil_bath"],
    )
    assert symptom.text[1:] in await play("as pilot\ntap oil_bath\n/status")
    await play("as gm\n/gm set target:Box field:wear value:9\nas pilot")
    await play("/fix by:service\ntap repair_at_centre")
    droid = await play.droid()
    assert (droid.symptoms, droid.sheet.lost, droid.wear) == ((), {}, 0)


def test_each_attribute_has_six_symptoms_of_its_own():
    texts = [text for attribute in Attribute for text in symptoms_of(attribute)]
    assert min(len(symptoms_of(attribute)) for attribute in Attribute) >= 6
    assert len(set(texts)) == len(texts)


async def test_a_droid_is_not_checked_while_it_is_being_repaired(play):
    await play("as gm\n/hit droid:Box amount:34\nas pilot\n/fix by:technician")
    await play("tap more_time\ndice 3 3 3 3 3 3\ntap repair\nwait 10d")
    droid = await play.droid()
    assert (droid.hull, droid.sheet.lost) == (48, {})


@pytest.mark.parametrize(("hours", "is_due"), [(20, False), (30, True)])
async def test_switching_off_says_whether_one_more_check_is_due(play, hours, is_due):
    said = await play(f"as gm\n/hit droid:Box amount:34\nwait {hours}h\nas pilot\n/droid off")
    await play("wait 5d")
    assert ("checked once more" in said, bool((await play.droid()).sheet.lost)) == (is_due, is_due)


async def test_a_droid_that_shut_itself_down_says_so_only_until_it_is_repaired(play):
    await play("as gm\n/gm set target:Box field:wear value:30\nwait 7d\nas pilot")
    assert "shut itself down" in (await play("/status")).splitlines()[0]
    await play("/fix\ntap service_centre")
    assert "is repaired, but still switched off" in (await play("/status")).splitlines()[0]


async def test_the_gms_own_droids_get_no_wear(play):
    await play("as gm\n/npc add model:k4 name:Guard timers:true\nwait 48h")
    assert ((await play.droid("Guard")).wear, (await play.droid()).wear) == (0, 1)


@pytest.mark.parametrize(
    ("typed", "hours"), [("a day", 24), ("2 days and 4 hours", 52), ("half an hour", 0.5)]
)
async def test_time_is_skipped_as_people_say_it(play, typed, hours):
    await play(f"as gm\n/time skip by:{typed}\ntap skip")
    [world] = await play.worlds()
    assert world.campaign.clock.offset == hours * 3600
