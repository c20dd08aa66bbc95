"""The short card: a droid's state, and what happens to it next."""

from bot.engine.scene import Scene
from bot.game.common.places import whereabouts
from bot.game.common.times import droid_time
from bot.model.character import Character
from bot.model.records import Vessel
from bot.model.text import joined, moment
from bot.rules import breakdown
from bot.rules.damage import damage_level
from bot.rules.droid import Droid
from bot.rules.power import time_of_ic
from bot.rules.wording import counted, shortened


def status_lines(scene: Scene, droid: Droid) -> list[str]:
    level = damage_level(droid)
    bench = min(droid.bench, key=lambda work: work.done, default=None)
    return [
        seizure_line(droid),
        state(scene, droid),
        place(scene, droid),
        joined(hull(droid), not droid.destroyed and level),
        joined(charge(droid), *_recharge(scene, droid)),
        *([] if droid.destroyed else _breakdown(scene, droid)),
        f"On the bench: {counted(len(droid.bench), 'job')}; {bench.item.name} is ready "
        f"{droid_time(scene, droid, bench.done)}"
        if bench
        else "",
        joined(
            droid.cp and f"{droid.cp} CP", droid.bolt and "Restraining bolt", _clock(scene, droid)
        ),
    ]


def hull(droid: Droid) -> str:
    return f"Hull {droid.hull}/{droid.max_hull}"


def charge(droid: Droid) -> str:
    return f"IC {droid.ic}/{droid.max_ic}"


def seizure_line(droid: Droid) -> str:
    if droid.seizure is None:
        return ""
    return f"❓ {droid.seizure.how.capitalize()}; last seen {moment(droid.seizure.at)}"


def state(scene: Scene, droid: Droid) -> str:
    if droid.retired:
        return "📦 Retired"
    if droid.destroyed:
        return "💥 Destroyed"
    if droid.stunned:
        return "⚡ Stunned and off"
    if droid.under_construction:
        return "🔧 Under construction until first switched on"
    if not droid.on:
        return "⚫ Off"
    if supervisor := scene.get(Character, droid.supervisor):
        return f"🟢 On, supervised by {supervisor}"
    return "🟡 On, unsupervised" + (f": {shortened(droid.task, 100)}" if droid.task else "")


def place(scene: Scene, droid: Droid) -> str:
    """Blank for a droid that is simply with the party."""
    if journey := droid.journey:
        return (
            f"On its way to {journey.destination}; arrives "
            f"{droid_time(scene, droid, journey.arrives)}"
        )
    carrier, vessel = scene.get(Droid, droid.carrier), scene.get(Vessel, droid.aboard)
    where = "In the cockpit of" if droid.in_cockpit else "Aboard"
    location = whereabouts(scene, droid).name
    return joined(
        carrier and f"Carried by {carrier.name}",
        vessel and f"{where} {vessel.name}",
        location and f"📍 {location}",
    )


def usable(scene: Scene, droid: Droid) -> str:
    time = time_of_ic(scene.book, droid, 1)
    return "" if time is None else f"usable {droid_time(scene, droid, time)}"


def _recharge(scene: Scene, droid: Droid) -> list[str]:
    full = time_of_ic(scene.book, droid, droid.max_ic)
    return [usable(scene, droid), "" if full is None else f"full {droid_time(scene, droid, full)}"]


def _breakdown(scene: Scene, droid: Droid) -> list[str]:
    book, window = scene.book, droid.window
    score = breakdown.show_score(breakdown.score(book, droid))
    limit = breakdown.show_score(breakdown.threshold(book))
    verdict = (
        f"⚠️ at {limit} or more, each check takes a pip"
        if breakdown.at_risk(book, droid)
        else f"safe under {limit}"
    )
    every = book.number("figures", "activations per check")
    activations = f"after {counted(every - droid.activations % every, 'more activation')}"
    if window and breakdown.will_be_checked(book, droid):
        activations = f"{droid_time(scene, droid, window.closes)}, or {activations}"
    return [f"Breakdown score {score}: {verdict}", f"Next check {activations}"]


def _clock(scene: Scene, droid: Droid) -> str:
    if droid.clock.paused and not droid.retired:
        return "⏸ On hold"
    return "⏸ The clock is paused" if scene.campaign.clock.paused else ""
