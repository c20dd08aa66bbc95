"""/status, and the whole sheet."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.lookup import default_droids, find_droid
from bot.game.common.visibility import private_view, public_view
from bot.game.droids.switching import switch_off_droid, switch_on_droid
from bot.game.history.browsing import show_log
from bot.game.views.board import roster_entry
from bot.game.views.dossier import dossier_lines, secret_lines
from bot.game.views.paging import page_buttons, page_of, page_title
from bot.game.views.sheet import sheet_lines
from bot.game.views.status import status_lines
from bot.model.cards import Audience, Button, Card, private
from bot.model.character import Character
from bot.model.text import joined
from bot.rules.droid import Droid
from bot.rules.refusal import Refusal
from bot.rules.values import replace

PAGE = 6


@action("show_status", Access.VIEW, is_screen=True)
def show_status(scene: Scene, droid: str = "") -> Card:
    if not droid and len(default_droids(scene)) != 1:
        return _roster(scene, 1)
    real = find_droid(scene, droid)
    buttons = [
        Button(label="Sheet", call=show_sheet(real.id)),
        Button(label="History", call=show_log(droid=real.id)),
    ]
    if not real.concealed:
        buttons.append(Button(label="Share", call=share_status(real.id)))
    if (scene.is_gm or real.player == scene.me.id) and not (real.retired or real.destroyed):
        switch = switch_off_droid if real.on else switch_on_droid
        buttons.append(Button(label="Switch off" if real.on else "Switch on", call=switch(real.id)))
    return replace(
        _status(scene, private_view(scene, real)), audience=Audience.PRIVATE, buttons=buttons
    )


@action("share_status", Access.PLAY, recorded=False)
def share_status(scene: Scene, droid: str) -> Card:
    return _status(scene, public_view(find_droid(scene, droid)))


@action("show_sheet", Access.VIEW, is_screen=True)
def show_sheet(scene: Scene, droid: str = "") -> Card:
    seen = private_view(scene, find_droid(scene, droid))
    assert seen, "nobody finds a droid that they can't see"
    lines = (
        *sheet_lines(scene.book, seen.sheet),
        *dossier_lines(scene, seen),
        *(secret_lines(seen) if scene.is_gm else ()),
    )
    return replace(private(joined(seen.label, seen.model), *lines), portrait=seen.portrait)


@action("list_droids", Access.VIEW, is_screen=True)
def list_droids(scene: Scene, page: int = 1) -> Card:
    return replace(_roster(scene, page), replaces=True)


def _roster(scene: Scene, page: int) -> Card:
    me = scene.me.id
    droids = [droid for droid in scene.all(Droid) if not droid.hidden]
    if not droids:
        return private(
            "No droids yet", "Your first is free: /droid add. /datalog lists the models."
        )
    droids.sort(key=lambda droid: (droid.retired, me not in (droid.owner, droid.player)))
    shown, page, pages = page_of(droids, page, PAGE)
    return Card(
        title=page_title("Droids", page, pages),
        lines=[
            roster_entry(scene, seen) for droid in shown if (seen := private_view(scene, droid))
        ],
        audience=Audience.PRIVATE,
        buttons=page_buttons(page, page < pages, list_droids),
        menu=[Button(label=droid.name, call=show_status(droid.id)) for droid in shown],
        menu_hint="Open a droid",
    )


def _status(scene: Scene, seen: Droid | None) -> Card:
    if seen is None:
        raise Refusal("That droid is hidden, so it can't be shared. /npc reveal shows it.")
    return Card(
        title=joined(seen.label, seen.model, scene.get(Character, seen.player)),
        lines=status_lines(scene, seen),
        portrait=seen.portrait,
    )
