"""How /gm schedule, settings, market, table and campaign read their options, and what they keep."""

from dataclasses import replace
from datetime import time

import pytest

from bot.model.campaign import Campaign
from bot.model.schedule import Every, Schedule


async def after(play, script):
    """Play a script as the GM, and return the campaign."""
    await play(f"as gm\n{script}")
    [campaign] = await play.records(Campaign)
    return campaign


async def test_each_way_of_writing_a_time_is_read(play):
    times = {
        "0": time(0),
        "23:59": time(23, 59),
        "12": time(12),
        "7.15": time(7, 15),
        "18h30": time(18, 30),
        "0930": time(9, 30),
        "845": time(8, 45),
        "1am": time(1),
        "11 PM": time(23),
        "6:05 p.m.": time(18, 5),
    }
    read = {typed: (await after(play, f'/gm schedule at:"{typed}"')).schedule.at for typed in times}
    assert read == times


@pytest.mark.parametrize("typed", ["24:00", "9:60", "0am", "13pm", "9:5", "9:00x"])
async def test_what_is_no_time_of_day_is_refused(play, typed):
    await play.refused(f"as gm\n/gm schedule at:{typed}")


@pytest.mark.parametrize("typed", ["UTC+2", "Etc/GMT-2", "localtime"])
async def test_a_zone_that_names_no_place_is_refused(play, typed):
    await play.refused(f"as gm\n/gm schedule zone:{typed}")


@pytest.mark.parametrize(("typed", "city"), [("CDT", "Chicago"), ("pt", "Los_Angeles")])
async def test_an_american_abbreviation_means_its_place(play, typed, city):
    assert (await after(play, f"/gm schedule zone:{typed}")).schedule.zone == f"America/{city}"


@pytest.mark.parametrize(
    ("options", "change"),
    [
        ("day:Monday", {"weekday": 0}),
        ("at:8", {"at": time(8)}),
        ("zone:Tokyo", {"zone": "Asia/Tokyo"}),
        ("every:daily day:Sunday", {"every": Every.DAILY, "weekday": 6}),
    ],
)
async def test_a_change_of_schedule_keeps_the_rest_of_it(play, options, change):
    campaign = await after(
        play, f"/gm schedule day:Friday at:18 zone:Berlin\n/gm schedule {options}"
    )
    before = Schedule(every=Every.WEEKLY, weekday=4, at=time(18), zone="Europe/Berlin")
    assert campaign.schedule == replace(before, **change)


@pytest.mark.parametrize(("options", "every"), [("day:Monday", "weekly"), ("at:8", "off")])
async def test_a_day_switches_posts_on_and_a_time_does_not(play, options, every):
    assert (await after(play, f"/gm schedule {options}")).schedule.every == every


async def test_a_new_schedule_makes_no_post_for_a_time_that_has_passed(play):
    campaign = await after(play, "wait 3h\n/gm schedule every:daily at:13:00")
    assert campaign.post_state.scheduled_to == play.table.clock()
    assert (await play("wait 1m")).messages == []


async def test_a_status_post_asked_for_elsewhere_goes_to_the_status_channel(play):
    said = await play("as gm\n/gm schedule channel:news\n/gm post")
    assert [message.channel for message in said.messages if not message.private_to] == ["news"]


async def test_a_change_of_one_setting_keeps_the_others(play):
    rules = "wild_one_counts:true install_chart:true bench_time:true wear:100 say:false"
    await play("as gm\nin vault\nprivate\nin general")
    before = await after(play, f"/gm settings {rules} gm_channel:vault")
    renamed = await after(play, "/gm settings name:Hoth")
    assert (renamed.name, renamed.settings) == ("Hoth", before.settings)
    assert renamed.gm_channel == play.standin.channel("vault").id
    off = "wild_one_counts:false install_chart:false bench_time:false wear:0 say:true"
    assert (await after(play, f"/gm settings {off}")).settings == type(before.settings)()


async def test_settings_given_with_an_open_gm_channel_wait_for_its_confirmation(play):
    line = "/gm settings name:Hoth install_chart:true wear:2 say:false gm_channel:lounge"
    before = await after(play, "in lounge\nin general")
    assert (await after(play, line)).settings == before.settings
    campaign = await after(play, "tap use_anyway")
    assert campaign.settings == replace(before.settings, install_chart=True, wear=2, say=False)
    assert campaign.name == "Hoth"


@pytest.mark.parametrize(
    ("typed", "cap"), [("2", (2, "")), ("3,F", (3, "F")), ("R", (4, "R")), ("Any", (4, "X"))]
)
async def test_the_markets_cap_is_read_and_its_other_terms_stay(play, typed, cap):
    await play("as gm\n/gm market open:false prices:150 availability:1")
    market = (await after(play, f"/gm market availability:{typed}")).market
    assert (market.rarity, market.legality, market.open, market.percent) == (*cap, False, 150)


async def test_naming_a_technician_again_withdraws_only_him(play):
    both = await after(play, "/gm market technician:kligson\n/gm market technician:skoot")
    one = await after(play, "/gm market technician:skoot")
    assert (len(both.market.technicians), one.market.technicians) == (2, ("kligson",))


@pytest.mark.parametrize(
    "script",
    [
        "/gm setup name:Hoth",
        "/gm setup gm:hunter",
        "/gm campaign channel channel:general remove:true",
        "/gm campaign channel channel:annex\n/gm campaign channel channel:lobby remove:true",
        "/gm campaign co-gm role:Referees\n/gm campaign co-gm role:Cooks remove:true",
        "/gm campaign co-gm member:hunter\nas hunter\n/gm campaign channel channel:annex",
        "/gm campaign takeover",
        "/gm campaign archive reopen:true",
        "/gm campaign archive\n/gm campaign archive",
        "/gm table reset table:costs",
        '/gm table skill name:"juggling: knives" attribute:dexterity',
        "/gm table skill name:strength attribute:strength",
        '/gm table skill name:"3d chess" attribute:knowledge',
        "/gm table gear name:towel price:1 skill:search",
        "/gm table gear name:towel price:1 bonus:+1D",
        "/gm table gear name:towel price:1\n/gm table gear name:Towel price:1",
        '/gm table set table:fines row:"class four" value:7',
    ],
)
async def test_a_change_that_cannot_apply_is_refused(play, script):
    await play.refused(f"as gm\n{script}")


async def test_a_gm_is_named_once_and_the_role_stays_until_it_is_removed(play):
    await play("as gm\n/gm campaign co-gm role:Referees")
    campaign = await after(play, "/gm campaign co-gm member:hunter\n" * 2)
    assert (len(campaign.gms), bool(campaign.gm_role)) == (2, True)
    assert (await after(play, "/gm campaign co-gm role:Referees remove:true")).gm_role is None


async def test_a_takeover_drops_only_the_gms_who_have_left(play):
    await play("as gm\n/gm campaign co-gm member:hunter\n/gm campaign co-gm member:ex\nleave ex")
    await play("/gm campaign co-gm member:gm remove:true\n/gm campaign takeover")
    campaign = await after(play, "as hunter\ntap approve")
    assert campaign.gms == ((await play.member("hunter")).id, (await play.member("gm")).id)


async def test_resetting_a_row_leaves_other_rows_and_tables(play):
    await play("as gm\n/gm table gear name:towel price:1\n/gm table gear name:spoon price:2")
    await play("/gm table set table:skillware row:sensors value:90")
    house = (await after(play, "/gm table reset table:gear row:towel")).house
    assert {name: list(rows) for name, rows in house.items()} == {
        "gear": ["spoon"],
        "skillware": ["sensors"],
    }
