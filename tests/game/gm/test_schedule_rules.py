"""The time of day at which a campaign posts."""

from datetime import time

import pytest

from bot.model.campaign import Campaign


@pytest.mark.parametrize(
    ("typed", "at"), [("12am", time(0)), ("12:30pm", time(12, 30)), ("6:30pm", time(18, 30))]
)
async def test_a_time_on_the_twelve_hour_clock_is_read(play, typed, at):
    await play(f"as gm\n/gm schedule every:daily at:{typed}")
    [campaign] = await play.records(Campaign)
    assert campaign.schedule.at == at
