"""While you were away."""

HEADING = "While you were away"
FIGHT = """
    as gm
    /npc add model:stormtrooper name:Trooper shown:seen
    dice 1 1 1 6 5
    /fight start name:"Dock brawl" foes:Trooper crew:Box
"""
SHOT = "dice 5 5 5 5 4 3 3 3 3 2\n/attack target:Box who:Trooper"
SHOPPING = """
    as hunter
    /droid add model:r5 name:Five
    /buy item:restraining bolt
    tap install
    /droid off
    /droid on
"""


async def news(play, member="pilot"):
    """Return the lines of a member's news, with the small print that counts the rest."""
    lines = (await play(f"as {member}\n/status")).messages[0].text.splitlines()
    return lines[lines.index(HEADING) + 1 :] if HEADING in lines else []


async def test_five_busy_days_lead_with_harm_then_answers_then_the_fight(play):
    await play("/status\n/pay to:hunter amount:5\ntap pay\nas gm\ntap deny\nwait 1d")
    await play(f"{FIGHT}{SHOT}\nwait 1d\n/fight end\nwait 1d{SHOPPING}wait 1d")
    await play("as gm\n/gm award to:everyone cp:2\nwait 1d")
    hit, answer, fight, rest = await news(play)
    assert "Box is hit by Trooper" in hit
    assert answer.startswith("gm declines")
    assert fight.startswith("Dock brawl is over")
    # The rest are the trooper's arrival, the fight's start, hunter's four actions and the award.
    assert "7 more in the history" in rest
    assert await news(play) == []


async def test_a_fight_that_runs_is_reported_as_begun(play):
    await play(f"/status{FIGHT}")
    assert (await news(play))[0] == "⚔️ Dock brawl has begun"


async def test_other_players_shopping_is_only_counted(play):
    await play(f"/status{SHOPPING}")
    said = await play("as pilot\n/status")
    assert ("4 new in the history" in said, HEADING in said, "Five" in said) == (True, False, False)


async def test_the_latest_hit_on_each_droid_comes_before_earlier_ones(play):
    await play(
        "/status\nas gm\n/droid add model:r5 name:Five owner:pilot\nas pilot\n/status\nas gm"
    )
    await play("/hit droid:Five amount:9" + "\n/hit droid:Box amount:1" * 4)
    first, second, *_ = await news(play)
    assert ("Box is hit" in first, "Five is hit" in second) == (True, True)


async def test_what_is_secret_is_not_even_counted(play):
    await play("/status\nas gm\n/gm secret droid:Box part:tracker\n/npc add model:k4")
    await play("in general/private den\n/hit droid:Box amount:4\nin general")
    said = await play("as pilot\n/status")
    assert ("history" in said, HEADING in said) == (False, False)


async def test_the_gm_hears_how_an_asked_roll_fell(play):
    await play("as gm\n/gm ask who:Box what:search\n/status\nas pilot\ntap roll")
    assert "rolls search" in (await news(play, "gm"))[0]
