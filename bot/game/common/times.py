"""Deadlines as readers see them. A paused clock says so, and shows no false date."""

from bot.engine.scene import Scene
from bot.model.text import moment
from bot.rules.clock import show_duration
from bot.rules.droid import Droid


def campaign_time(scene: Scene, deadline: int) -> str:
    real = scene.campaign.clock.reaches(deadline)
    if real is None:
        return f"{show_duration(deadline - scene.now)} after the clock resumes"
    return moment(real)


def droid_time(scene: Scene, droid: Droid, deadline: int) -> str:
    outer = droid.clock.reaches(deadline)
    if outer is None:
        until = "the fight" if droid.fight else "its hold"
        return f"{show_duration(deadline - scene.time_of(droid))} after {until} ends"
    return campaign_time(scene, outer)
