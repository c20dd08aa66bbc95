from pathlib import Path

from tests.playing import Said

SCRIPT = Path(__file__).with_name("first_campaign.txt").read_text()


async def test_a_campaign_runs_from_set_up_to_its_first_breakdown(empty):
    await empty(SCRIPT)

    def after(line):
        return Said(next(turn for turn in empty.turns if turn.line == line))

    installed = after('press "Buy and install"')
    assert installed.public
    for told in ("226 credits", "✅ 7 ❌ 4", "against Easy 6", "1 of 2 datacards", "2D → 3D"):
        assert told in installed
    assert "Ion charge -1/4" in after("/status droid:Box")
    [woken] = [each for each in after("wait 7h").messages if each.pings]
    assert list(woken.pings) == ["pilot"]
    assert "Box can be switched on" in woken.text
    assert "Status of general" in after("wait 24h")
    assert after("wait 53h").cards.count("breaks down and loses") == 1
    assert sum((await empty.droid()).sheet.lost.values()) == 1
    assert await empty.credits() == 5000 - 226 - 50 - 100
