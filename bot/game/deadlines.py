"""Deadlines as readers see them. A paused clock says so, and shows no false date."""

from bot.engine.context import Context
from bot.model.text import moment
from bot.rules.actors.droid import Droid
from bot.rules.clock import show_duration


def campaign_time(ctx: Context, deadline: int) -> str:
    real = ctx.campaign.clock.reaches(deadline)
    if real is None:
        return f"{show_duration(deadline - ctx.now)} after the clock resumes"
    return moment(real)


def droid_time(ctx: Context, droid: Droid, deadline: int) -> str:
    outer = droid.clock.reaches(deadline)
    if outer is None:
        until = "the fight" if droid.fight else "its hold"
        return f"{show_duration(deadline - ctx.time_of(droid))} after {until} ends"
    return campaign_time(ctx, outer)
