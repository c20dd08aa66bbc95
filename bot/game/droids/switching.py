"""The three states: off, unsupervised with a task, and supervised."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.breakdown_check import run_check
from bot.game.common.places import are_together, show_place, whereabouts
from bot.game.common.rights import (
    check_not_concealed,
    check_running,
    check_wakeable,
    find_droid_in_play,
    find_played_droid,
    require_consent_of,
)
from bot.game.views.status import state
from bot.model.cards import Card, Tone, public
from bot.model.character import Character
from bot.rules import breakdown, power
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal
from bot.rules.values import replace


@action("switch_on_droid", Access.PLAY)
def switch_on_droid(scene: Scene, droid: str = "") -> Card:
    found = find_played_droid(scene, droid)
    lines = activate(scene, found, scene.get(Character, found.player))
    return public(f"{scene.me} switches {found.name} on", *lines, tone=Tone.GOOD)


@action("switch_off_droid", Access.PLAY)
def switch_off_droid(scene: Scene, droid: str = "") -> Card:
    found = deactivate(scene, find_played_droid(scene, droid))
    return public(f"{scene.me} switches {found.name} off", "It is cargo until it is switched on.")


@action("supervise", Access.PLAY)
def supervise(scene: Scene, droid: str = "") -> Card:
    found = check_running(scene, check_not_concealed(find_droid_in_play(scene, droid)))
    if found.supervisor == scene.me.id:
        raise Refusal(f"You already supervise {found.name}. /droid task sends it off on its own.")
    if not are_together(scene, found, scene.me):
        raise Refusal(
            f"{found.name} isn't where you are ({show_place(whereabouts(scene, found).name)}). "
            "Join it with /field place, or have it /field travel to you."
        )
    require_consent_of(scene, found.player, f"supervise {found.name}")
    scene.put(replace(found, supervisor=scene.involve(scene.me).id, task=""))
    return public(
        f"{scene.me} supervises {found.name}",
        "It helps with their own rolls in any skill that it has dice in.",
    )


@action("set_task", Access.PLAY)
def set_task(scene: Scene, text: str, droid: str = "") -> Card:
    found = check_running(scene, find_played_droid(scene, droid))
    if not text:
        raise Refusal("Say what the task is, such as text:watch the north door.")
    scene.put(replace(found, supervisor=None, task=text))
    return public(f"{found.name} has a task", text, "It is unsupervised, and helps nobody's rolls.")


def activate(scene: Scene, droid: Droid, watcher: Character | None) -> list[str]:
    """Switch it on. The watcher supervises it if they are there and it has no task."""
    droid = power.switch_on(scene.book, check_wakeable(scene, droid), scene.time_of(droid))
    if watcher and not (droid.task or droid.concealed) and are_together(scene, droid, watcher):
        droid = replace(droid, supervisor=watcher.id)
    checked = ""
    if breakdown.checks_on_activation(scene.book, droid):
        droid, _, verdict = run_check(scene, droid)
        checked = f"Activation {droid.activations:,}: {verdict}"
    return [state(scene, scene.put(droid)), checked]


def deactivate(scene: Scene, droid: Droid) -> Droid:
    if not droid.on:
        raise Refusal(f"{droid.name} is already off. /status shows why.")
    return scene.put(power.switch_off(droid, scene.time_of(droid)))
