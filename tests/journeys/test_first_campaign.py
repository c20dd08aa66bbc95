from pathlib import Path

from tests.playing import Said

SCRIPT = Path(__file__).with_name("first_campaign.txt").read_text()


async def test_a_campaign_runs_from_set_up_to_its_first_breakdown(empty):
    await empty(SCRIPT)

    def after(line):
        return Said(next(turn for turn in empty.turns if turn.line == line))

    box = await empty.droid()
    assert box.sheet.skill("sensors").skillware == 3  # one of the two cards was lost
    assert sum(box.sheet.lost.values()) == 1
    assert await empty.credits() == 5000 - 226 - 50 - 100
    assert "can be switched on in 7 hours" in after("/status droid:Box")
    assert after("wait 7h").pings == ["pilot"]
    assert "my_status" in after("wait 24h").taps
    assert after("wait 53h").cards.count("has broken down") == 1
