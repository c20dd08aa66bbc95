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
from bot.model.cards import Card, Input, Tone, form_card, link, public
from bot.model.character import Character
from bot.model.text import small
from bot.rules import breakdown, power
from bot.rules.droid import Droid, Shutdown
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import shortened


@action("switch_on_droid", Access.PLAY)
def switch_on_droid(scene: Scene, droid: str = "") -> Card:
    found = find_played_droid(scene, droid)
    lines = activate(scene, found, scene.get(Character, found.player))
    return public(f"{scene.me} switches {found.name} on", *lines, tone=Tone.GOOD)


@action("switch_off_droid", Access.PLAY)
def switch_off_droid(scene: Scene, droid: str = "") -> Card:
    found = deactivate(scene, find_played_droid(scene, droid))
    return public(
        f"{scene.me} switches {found.name} off",
        "It is cargo until it is switched on.",
        buttons=[link("Switch on", switch_on_droid(found.id))],
    )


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
        "Its help is a button on their own rolls, in skills that it has dice in.",
    )


@action("set_task", Access.PLAY)
def set_task(scene: Scene, text: str = "", droid: str = "") -> Card:
    found = check_running(scene, find_played_droid(scene, droid))
    if not text:
        field = Input(
            name="text", label="Task", length=300, required=True, example="Watch the door"
        )
        return form_card(f"A task for {found.name}", set_task(droid=found.id), field)
    scene.put(replace(found, supervisor=None, task=text))
    brief = shortened(" ".join(text.split()), 60)
    return public(
        f"{found.name} has a task: {brief}",
        text if text != brief else "",
        "It is unsupervised, and helps nobody's rolls.",
    )


def activate(scene: Scene, droid: Droid, watcher: Character | None) -> list[str]:
    """Switch it on. The watcher supervises it if they are there and it has no task."""
    droid = power.switch_on(scene.book, check_wakeable(scene, droid), scene.time_of(droid))
    if watcher and not (droid.task or droid.concealed) and are_together(scene, droid, watcher):
        droid = replace(droid, supervisor=watcher.id)
    checked = ""
    if breakdown.checks_on_activation(scene.book, droid):
        droid, broke, verdict = run_check(scene, droid)
        checked = verdict if broke else small(verdict)
    return [state(scene, scene.put(droid)), checked]


def deactivate(scene: Scene, droid: Droid, cause: Shutdown = Shutdown.BY_HAND) -> Droid:
    if not droid.on:
        raise Refusal(f"{droid.name} is already off.")
    return scene.put(power.switch_off(droid, scene.time_of(droid), cause))
