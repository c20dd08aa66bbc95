"""/time: the campaign's clock, and holding one droid's."""

from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.engine.timers import TIMER
from bot.game.rights import within_reach
from bot.game.settling import NEWS_LINES, run_timers
from bot.model.cards import Card, confirm, private, public
from bot.rules.cells import read_duration
from bot.rules.clock import show_duration
from bot.rules.refusal import Refusal


@action(Access.GM)
def pause_clock(scene: Scene) -> Card:
    campaign = scene.campaign
    if campaign.clock.paused:
        raise Refusal("The clock is already paused. /time resume starts it.")
    scene.put(replace(campaign, clock=campaign.clock.pause(scene.real_now)))
    return public("⏸ The clock is paused", "No timer runs until /time resume.")


@action(Access.GM)
def resume_clock(scene: Scene) -> Card:
    campaign = scene.campaign
    if not campaign.clock.paused:
        raise Refusal("The clock is already running. /time pause stops it.")
    scene.put(replace(campaign, clock=campaign.clock.resume(scene.real_now)))
    return public("▶ The clock is running", "Every timer goes on from where it stopped.")


@action(Access.GM)
def preview_skip(scene: Scene, by: str) -> Card:
    seconds = read_duration(by)
    trial = scene.trial()
    trial.now += seconds
    whole = run_timers(trial)
    news = [entry.text for entry in trial.entries if entry.action == TIMER]
    more = "…and perhaps more." if not whole or len(news) > NEWS_LINES else ""
    return private(
        f"Skip {show_duration(seconds)}?",
        *(news[:NEWS_LINES] or ["Nothing happens but recharging and checks that pass."]),
        more,
        buttons=[confirm("Skip", skip(seconds))],
    )


@action(Access.GM)
def skip(scene: Scene, seconds: int) -> Card:
    """This only moves the clock. The timers then catch up, as they would after an outage."""
    scene.put(replace(scene.campaign, clock=scene.campaign.clock.skip(seconds)))
    return public(f"⏩ Time skips ahead by {show_duration(seconds)}")


@action(Access.GM)
def hold_droid(scene: Scene, droid: str) -> Card:
    found = within_reach(scene, droid)
    if found.clock.paused:
        raise Refusal(f"{found.name} is already on hold. /time release ends that.")
    scene.put(replace(found, clock=found.clock.pause(scene.now)))
    return public(f"⏸ {found.name} is on hold", "Its timers stand still until /time release.")


@action(Access.GM)
def release_droid(scene: Scene, droid: str) -> Card:
    found = within_reach(scene, droid)
    if not found.clock.paused:
        raise Refusal(f"{found.name} isn't on hold. /time hold stops its timers.")
    scene.put(replace(found, clock=found.clock.resume(scene.now)))
    return public(f"▶ {found.name}'s timers are running")
