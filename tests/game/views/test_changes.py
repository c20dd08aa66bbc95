"""The status post, and the history by day."""

DAILY = "as gm\n/gm schedule every:daily\nwait 1d"


async def test_the_status_post_says_how_each_droid_is_and_who_is_awaited_once(play):
    await play(f"{DAILY}\n/droid add model:r5 name:Five owner:hunter\nwait 1d")
    await play("/hit droid:Box amount:30\n/roll 3D\n/gm ask who:Box what:search\nas pilot")
    await play("/pay to:hunter amount:5\ntap pay\n/buy sensors\ndice 5 5\ntap install")
    [post] = (await play("wait 22h")).messages
    assert post.text.splitlines() == [
        "Status of Kessel",
        "⚠️ Box (pilot) is heavily damaged and breaking down.",
        "🟢 Five (hunter) is running well.",
        "Waiting for",
        "pilot, to make 1 roll",
        "The GM, to answer 1 request",
    ]
    assert "Status of" not in await play("/droid off\nwait 1d\nwait 5d")


async def test_the_status_post_leaves_out_what_was_undone_or_done_in_private(play):
    await play(f"{DAILY}\n/hit droid:Box amount:3\n/undo\ntap undo\nwait 1d")
    assert "Box is hit" not in play.turns[-1].messages[0].text.replace("undoes “Box is hit", "")
    await play(
        "in general/private den\n/hit droid:Box amount:4\nin general\n/npc add model:k4 name:Guard"
    )
    assert await play("wait 1d") == ""


async def test_the_log_shows_outcomes_under_each_day(play):
    await play("/buy item:sensors dice:2\ndice 2 2 2 2\ntap install\nwait 2d")
    await play("dice 4 4\n/roll sensors vs easy\nwait 1d\n/droid off")
    lines = [line.partition(" · post")[0] for line in (await play("/log")).splitlines()]
    assert lines[1:7] == [
        "Today",
        "• pilot switches Box off",
        "Yesterday",
        "• ✅ Box (pilot) succeeds at sensors: 8, needed 6 (Easy)",
        "Monday 4 January",
        "• Box failed to learn sensors",
    ]


async def test_a_pings_own_line_says_what_happened(play):
    [post] = (await play("as gm\n/hit droid:Box amount:4 kind:ion\nwait 4h")).messages[:1]
    assert "🔋 Box can be switched on again" in post.payload["content"]
    assert (post.text.count("switched on again"), post.buttons[0]) == (1, "Switch on")


async def test_a_damaged_droid_is_not_counted_as_fine(play):
    said = await play("as gm\n/hit droid:Box amount:20\n/gm post")
    assert ("lightly damaged" in said, "🟢" in said) == (True, False)


BRAWL = """
    /npc add model:stormtrooper name:Trooper shown:seen
    /npc add model:stormtrooper name:Sniper
    dice 5 1 1
    /fight start name:Brawl foes:Trooper ambush:Sniper crew:Box
"""


async def test_the_status_post_says_whom_a_fight_awaits_each_time_that_changes(play):
    said = await play(f"{DAILY}{BRAWL}wait 1d")
    assert ("pilot, to take a turn in Brawl" in said, "Sniper" in said) == (True, False)
    assert "Status of" not in await play("wait 1d")
    assert "The GM, to take a turn in Brawl" in await play("as pilot\ntap done\nwait 1d")


async def test_the_status_post_leaves_out_a_fight_in_a_private_room(play):
    said = await play(f"as gm\nin general/private den{BRAWL}in general\n/gm post")
    assert ("Status of" in said, "Brawl" in said) == (True, False)


async def test_the_status_post_repeats_a_wound_only_when_it_changes(crew):
    wound = "/gm set target:Rhea field:wound value:"
    assert "Rhea Voss" in await crew(f"{DAILY}\n{wound}wounded\nwait 1d")
    assert await crew("wait 1d") == ""
    assert "Rhea Voss" in await crew(f"{wound}incapacitated\nwait 1d")
