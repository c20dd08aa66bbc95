import pytest

from bot.game.help import topics
from tests.journeys.touring import registered


async def test_setup_posts_and_pins_the_board_and_can_name_another_gm(empty):
    turn = (await empty("as admin\n/gm setup name:Kessel gm:dana")).turn
    assert [each.pinned for each in turn.messages] == [False, True]
    assert "Only the GM" in await empty.refused("/gm award to:dana credits:1")
    assert "awards" in await empty("as dana\n/gm award to:admin credits:1")
    assert "Manage" in await empty.refused("in annex\n/gm setup")


async def test_threads_and_forum_posts_belong_to_their_parent(play):
    said = await play("in general/heist\n/roll astrogation")
    assert said.messages[0].channel == "general/heist"
    await play("as gm\nin forum-tales/first\n/gm setup name:Tales\nin forum-tales/second")
    assert "Tales" in await play("/me")


async def test_nothing_crosses_between_two_campaigns_of_one_server(play):
    await play("as gm\nin hoth\n/gm setup gm:hunter\nas pilot\n/droid add model:3po name:Box")
    await play(
        "as hunter\n/gm table set table:skillware row:sensors value:1\n/hit droid:Box amount:9"
    )
    assert "Only the GM" in await play.refused("in general\n/hit droid:Box amount:9")
    assert "Hull 48/48" in await play("as pilot\n/status")
    assert "113 credits" in await play("/buy item:sensors")
    assert "is hit" not in await play("/log")


async def test_a_campaign_can_span_channels(play):
    assert "Box" in await play(
        "as gm\n/gm campaign channel channel:hangar\nin hangar\n/status droid:Box"
    )
    await play("in hoth\n/gm setup")
    assert "already part" in await play.refused("/gm campaign channel channel:hangar")
    await play("in general\n/gm campaign channel channel:hangar remove:true")
    assert "no campaign" in await play.refused("in hangar\n/status")


async def test_an_archived_campaign_can_be_read_but_not_played_and_time_stands_still(play):
    await play("as gm\n/hit droid:Box amount:3 kind:ion\n/gm campaign archive\nwait 9d")
    assert "archived" in await play.refused("as pilot\n/roll sensors")
    assert "Ion charge 1/4" in await play("/status")
    await play("as gm\n/gm campaign archive reopen:true\n/time resume\nwait 4h")
    assert (await play.droid()).ic == 2


async def test_deleting_asks_again_if_play_has_gone_on_and_then_leaves_nothing(play):
    await play("as gm\n/gm campaign delete\n/roll 2D")
    assert "for good?" in await play("tap delete")
    await play("tap delete\nwait 1h")
    async with play.database.session() as connection:
        for table in (
            "campaigns",
            "droids",
            "characters",
            "entries",
            "changes",
            "offers",
            "outbox",
        ):
            assert not await connection.fetch(f"SELECT 1 FROM {table}")
    assert "is ready" in await play("/gm setup")


async def test_a_role_can_make_gms_but_not_everyone(play):
    await play("as hunter\nrole Referees\nas gm\n/gm campaign co-gm role:Referees")
    assert "is hit" in await play("as hunter\n/hit droid:Box amount:1")
    assert "needs a GM" in await play.refused("/gm campaign co-gm member:gm remove:true")


async def test_a_manager_takes_over_only_in_public_and_only_once_the_gm_agrees_or_has_left(empty):
    await empty("as admin\n/gm setup gm:dana\nas dana\n/npc add model:k4 name:Ambush\nas admin")
    assert "Ambush" not in await empty("/log")
    assert (await empty("/gm campaign takeover")).pings == ["dana"]
    assert "Only the GM" in await empty.refused("/npc list")
    assert "Manage" in await empty.refused("leave dana\nas pilot\n/me\n/gm campaign takeover")
    assert (await empty("as admin\n/gm campaign takeover")).public
    assert "Ambush" in await empty("/npc list")


async def test_a_benched_player_can_look_but_not_act_even_by_an_old_button(play):
    await play("/buy item:sensors\nas gm\n/gm bench member:pilot\nas pilot")
    for line in ("tap buy_only", "/roll 2D", "/say text:hello", "/me skill:con code:9D"):
        assert "benched" in await play.refused(line)
    assert "Hull" in await play("/status")
    assert "buys" in await play(
        "as gm\n/gm bench member:pilot release:true\nas pilot\ntap buy_only"
    )


async def test_a_player_who_leaves_loses_nothing_and_their_droids_are_handed_on_in_one_step(play):
    await play("/droid add model:r5 name:Five\ntap buy\nas gm\nleave pilot")
    await play("/gm reassign what:pilot to:hunter\ntap reassign")
    assert "Box and Five" in await play("as hunter\n/me")
    assert "3,000 credits" in await play("as pilot\n/me")


async def test_skills_are_entered_once_and_a_first_gift_needs_the_gm(play):
    assert (await play("/me skill:blaster code:4D")).public
    assert (await play("/me skill:blaster code:9D")).pings == ["gm"]
    await play("/pay to:hunter amount:100\ntap pay")
    assert (await play.credits(), (await play.character()).skills) == (5000, {"blaster": 12})
    await play("as gm\ntap approve\nas pilot\n/pay to:hunter amount:50\ntap pay")
    assert (await play.credits(), await play.credits("hunter")) == (4850, 5150)
    for amount, cause in ((0, "at least 1"), (-5, "at least 1"), (9999, "short")):
        assert cause in await play.refused(f"/pay to:hunter amount:{amount}")


async def test_a_request_goes_to_a_gm_who_is_not_away(play):
    await play("as gm\n/gm campaign co-gm member:deputy\n/me away:true\nas pilot")
    assert (await play("/buy item:blaster\ntap buy_only")).pings == ["deputy"]


async def test_an_award_reaches_everyone_or_a_member_who_has_not_played_yet(play):
    await play(
        "as newcomer\nas gm\n/gm award to:newcomer credits:10\n/gm award to:everyone credits:1"
    )
    assert [await play.credits(name) for name in ("newcomer", "pilot", "gm")] == [5011, 5001, 5000]
    assert "holds no credits" in await play.refused("/gm award to:Box credits:5")


async def test_a_fine_takes_no_more_than_there_is(play):
    assert "1,000 credits of it can't be paid" in await play(
        "as gm\n/gm fine who:pilot credits:6000"
    )
    assert await play.credits() == 0


@pytest.mark.parametrize(
    ("field", "value", "shown"),
    [
        ("hull", "10", "Hull 10/48"),
        ("max hull", "60", "Hull 60/60"),
        ("ic", "-2", "Can be switched on in 12 hours"),
        ("max ic", "6", "Ion charge 6/6"),
        ("strength", "3D+1", "Strength 3D+1"),
        ("astrogation", "14D", "astrogation 14D"),
        ("astrogation", "-", "Mechanical 2D\nspace transports"),
        ("blaster: wrist", "4D", "blaster: wrist 4D"),
        ("technical pips lost", "2", "Lost to breakdowns: Technical -2"),
        ("hp", "20", "Hull 20/48"),
        ("armor", "1D", "armor +1D physical, +1D energy"),
        ("move", "9", "Move 9 (wheels)"),
        ("size", "1,5", "Size 1.5 m"),
        ("type", "military", "Military"),
        ("bolt", "yes", "Bolt paired with pilot"),
        ("weight capacity", "2", "carries 2.0 tonnes"),
    ],
)
async def test_the_gm_can_edit_a_players_droid_on_the_record(play, field, value, shown):
    line = f'/gm set target:Box field:"{field}" value:"{value}"'
    assert "Only the GM" in await play.refused(f"as hunter\n{line}")
    assert (await play(f"as gm\n{line}")).startswith("GM edit")
    assert shown in await play("as pilot\n/status") + await play.whole_sheet()
    assert "GM edit: Box's" in await play("/log show:GM edits")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("target:pilot field:credits value:-1", "below 0"),
        ("target:pilot field:credits value:+200", "doesn't add"),
        ("target:Box field:strength pips lost value:4", "0 to 3"),
        ("target:Box field:hull value:49", "0 to 48"),
        ("target:Box field:degree value:6", "above 5"),
        ("target:Box field:colour value:red", "A field is"),
        ("target:Box field:cp value:lots", "whole number"),
    ],
)
async def test_an_impossible_edit_is_refused(play, options, cause):
    assert cause in await play.refused(f"as gm\n/gm set {options}")


async def test_the_gm_can_move_a_deadline_and_empty_an_inventory(play):
    await play("/buy item:simple caller\ntap buy\nas gm\n/hit droid:Box amount:2 kind:ion")
    assert "in 4 hours → in 30 minutes" in await play(
        "/gm set target:Box field:next recharge value:30m"
    )
    await play("/gm set target:pilot field:simple caller value:0\nwait 30m")
    assert ((await play.droid()).ic, (await play.character()).inventory) == (3, ())


async def test_no_command_needs_more_than_two_options_or_hides_behind_a_permission(empty):
    for command in registered(empty).values():
        assert sum(bool(option.get("required")) for option in command.get("options") or []) <= 2
    assert not any(each.get("default_member_permissions") for each in empty.standin.commands)


async def test_where_did_my_credits_go_has_an_answer_that_adds_up(play):
    await play(
        "/buy item:simple caller\ntap buy\n" * 8
        + "as gm\n/gm fine who:pilot credits:70\n/undo\ntap undo"
    )
    await play("/gm set target:pilot field:credits value:4,000\nas pilot")
    pages = await play("/log show:credits") + "\n" + await play("tap next")
    changes = [
        int(line.split()[0].replace(",", "")) for line in pages.splitlines() if line[0] in "+-"
    ]
    assert changes == [-200, 70, -70, *[-100] * 8, 5000]
    assert "discord.com/channels/" in pages
    assert "Only the GM" in await play.refused("as hunter\n/log show:credits player:pilot")


async def test_a_house_rule_marks_the_quote_and_leaves_past_purchases_alone(play):
    await play("/buy item:search sensor dice:2 targets:heat\ntap buy_only\nas gm")
    await play("/gm table set table:skillware multipliers row:mech column:2nd value:x2")
    await play("/gm table set table:figures row:hull value:30")
    assert "2nd 2 ✎" in await play("as pilot\n/gm table show table:skillware multipliers")
    quote = await play("/buy item:sensors")
    assert ("150 credits" in quote, "House rules: skillware multipliers" in quote) == (True, True)
    assert "House" not in await play("/buy item:lifting")
    assert ((await play.droid()).max_hull, (await play.character()).inventory[0].price) == (48, 300)
    await play("as gm\n/gm table reset table:skillware multipliers\nas pilot")
    assert "House" not in await play("/buy item:sensors")


async def test_a_table_goes_out_as_csv_and_comes_back_changed(play, tmp_path):
    [exported] = (await play("as gm\n/gm table show table:drives\ntap csv")).files
    assert "Nothing to change" in await play(f"/gm table import table:drives file:{exported}")
    edited = tmp_path / "drives.csv"
    edited.write_text("Drives;Wheels\r\nMove 7;1 000\r\n", encoding="utf-16")
    assert "350 → 1000" in await play(f"/gm table import table:drives file:{edited}")
    assert "1,000 credits" in await play("tap import\n/buy item:wheels move:7 droid:Box")


async def test_the_gm_adds_skills_and_gear(play):
    await play("as gm\n/gm table skill name:Juggling attribute:dexterity price:10")
    await play("/gm table gear name:Lucky dice price:100 skill:gambling bonus:+2")
    await play("as pilot\n/me skill:technical code:7D\ndice" + " 5" * 14)
    await play("/buy item:juggling\ntap install\n/buy item:lucky dice\ntap install")
    assert "juggling 2D" in await play("/roll Box juggling")
    assert "gambling 1D+2" in await play("/roll Box gambling")
    assert await play.credits() == 5000 - 30 - 125


async def test_help_fits_a_phone_and_says_how_to_reach_the_privacy_policy(empty):
    assert "/help topic:privacy" in await empty("/help")
    for topic in topics():
        assert len((await empty(f"/help topic:{topic}")).partition("▾")[0]) < 560
    assert "docs/privacy.md" in await empty("/help topic:privacy")
