"""What /log lists for each reader and each filter."""

import pytest

from bot.game.history.browsing import PAGE

DEN = "general/private den"
PRIVATE_FINE = f"as gm\nin {DEN}\n/gm fine who:pilot credits:70 reason:xyzzy\nin general"


async def test_an_account_has_no_link_or_menu_option_for_an_unreadable_entry(play):
    before = await play("/log show:credits")
    after = await play(f"{PRIVATE_FINE}\nas pilot\n/log show:credits")
    [row] = (line for line in after.splitlines() if "-70" in line)
    assert (after.options, "xyzzy" in after) == (before.options, False)
    assert ("gm" in row, "https://" in row) == (False, False)


async def test_only_a_gm_reads_another_players_account_and_reads_it_whole(play):
    refusal = await play.refused(f"{PRIVATE_FINE}\nas hunter\n/log show:credits player:pilot")
    assert "4,930" not in refusal
    own = await play("as pilot\n/log show:credits player:pilot")
    whole = await play("as gm\n/log show:credits player:pilot")
    assert ("4,930" in own, "4,930" in whole) == (True, True)
    assert len(whole.options) == len(own.options) + 1


@pytest.mark.parametrize("option", ["", "player:hunter", "show:rolls", "search:3D"])
async def test_anothers_secret_roll_changes_nothing_in_a_players_log(play, option):
    before = await play(f"/log {option}")
    after = await play(f"as hunter\n/roll 3D secret:true\nas pilot\n/log {option}")
    assert (after, after.options) == (before, before.options)


@pytest.mark.parametrize(
    ("option", "listed"),
    [
        ("show:rolls", ["roll"]),
        ("show:timers", []),
        ('show:"GM edits"', ["edit"]),
        ("player:hunter", ["roll"]),
        ("droid:Box", ["task", "edit"]),
    ],
)
async def test_each_filter_lists_only_its_own_entries(play, option, listed):
    await play("/droid task text:dig\nas hunter\n/roll 7D")
    await play("as gm\n/gm set target:Box field:hull value:41")
    log = await play(f"as pilot\n/log {option}")
    marks = {"task": "dig", "roll": "7D", "edit": "41"}
    assert [name for name, mark in marks.items() if mark in log] == listed


async def test_a_droid_is_not_taken_for_a_player(play):
    await play.refused("/log player:Box")


async def test_the_log_of_a_hidden_droid_is_refused_like_that_of_none(play):
    before = await play.refused("/log droid:Guard")
    await play("as gm\n/npc add model:k4 name:Guard")
    assert await play.refused("as pilot\n/log droid:Guard") == before


async def test_only_readable_entries_fill_a_page(play):
    await play("/roll 2D plugh\n" * PAGE + "as hunter\n/roll 2D plugh secret:true")
    full = await play("as pilot\n/log search:plugh")
    assert (len(full.options), "next" in full.taps) == (PAGE, False)
    assert len((await play("as gm\n/log search:plugh\ntap next")).options) == 1


async def test_an_entry_cannot_be_opened_once_its_channel_is_closed_to_the_reader(play):
    await play("as gm\n/gm campaign channel channel:annex\nas pilot\nin annex\n/roll 3D")
    listed = await play("as hunter\nin general\n/log show:rolls")
    await play("as pilot\nin annex\nprivate\nas hunter\nin general")
    await play.refused(f"choose {listed.options[0]}")
