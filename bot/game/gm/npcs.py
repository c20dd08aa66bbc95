"""/npc: the GM's own droids, hidden until revealed."""

import re
from itertools import count

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.consequences import detach
from bot.game.common.lookup import find_droid, find_model, read_droid_name
from bot.game.droids.acquiring import new_droid
from bot.game.droids.ownership import retire
from bot.game.views import status
from bot.game.views.paging import page_buttons, page_of, page_title
from bot.model.cards import Card, Menu, Tone, confirm, link, private, secret
from bot.model.text import bold, joined, with_commands
from bot.rules.droid import Droid
from bot.rules.names import candidates, name_key
from bot.rules.power import switch_on
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import replace
from bot.rules.wording import counted

MAX_BATCH = 50
PAGE = 10

_NUMBERED = re.compile(r"(.+) [0-9]+")


@action("add_npcs", Access.GM)
def add_npcs(scene: Scene, model: str, name: str, number: int = 1, timers: bool = False) -> Card:
    found, base = find_model(scene, model), read_droid_name(name)
    numbered = check_range("The count", number, 1, MAX_BATCH) > 1
    made = []
    for _ in range(number):
        droid = new_droid(
            scene, found, _next_name(scene, base, hidden=True) if numbered else base, hidden=True
        )
        made.append(add_hidden(scene, replace(droid, numbered=numbered), timers=timers))
    return secret(
        f"{counted(number, 'hidden droid')}: {found.name}",
        candidates((droid.name for droid in made), "and"),
        "Timers run." if timers else with_commands("No timers run until /time release."),
    )


def add_hidden(scene: Scene, droid: Droid, *, timers: bool = False) -> Droid:
    if not (droid.stunned or droid.destroyed):
        droid = switch_on(scene.book, droid, scene.now)
    return scene.put(droid if timers else replace(droid, clock=droid.clock.pause(scene.now)))


@action("reveal", Access.GM)
def reveal_npc(scene: Scene, droid: str, name: str = "") -> Card:
    found = was = _hidden(scene, droid)
    if not name and found.numbered and (batch := _NUMBERED.fullmatch(found.name)):
        found = _renumbered(scene, found, _next_name(scene, batch[1], hidden=False))
    shown = read_droid_name(name) if name else found.name
    scene.put(replace(found, hidden=False, numbered=False, name=shown))
    lines = (joined(found.model, status.hull(found), status.charge(found)),)
    told = f"The players know {was.name} as {shown}."
    if any(it.hidden and it.name == was.name for it in scene.all(Droid)):
        told += f" The hidden droid that was {shown} is now {was.name}."
    return Card(title=f"{shown} appears", lines=lines, apart=told)


@action("hide", Access.GM)
def hide_npc(scene: Scene, droid: str) -> Card:
    found = find_droid(scene, droid)
    if found.concealed:
        raise Refusal(f"{found.name} is already out of the players' sight.")
    if found.owner or found.player:
        raise Refusal(f"{found.name} is a player's. /gm seize takes one from them.")
    scene.put(replace(detach(scene, found), hidden=True))
    return secret(
        f"{found.name} is hidden",
        "It leaves the board. What the players saw of it stays in the log.",
    )


@action("list_npcs", Access.GM_VIEW, is_screen=True)
def list_npcs(scene: Scene, page: int = 1) -> Card:
    npcs = [droid for droid in scene.all(Droid) if not (droid.owner or droid.player)]
    shown, at, pages = page_of(npcs, page, PAGE)
    lines = [joined(bold(it.label), it.model, status.hull(it)) for it in shown]
    options = [link(it.label, scene.registry.hooks.home(it.id)) for it in shown]
    return private(
        page_title("The GM's droids", at, pages),
        *(lines or [with_commands("None yet. /npc add makes some.")]),
        buttons=page_buttons(at, at < pages, list_npcs),
        menus=[Menu(hint="Open one", options=options)],
    )


@action("clear_npcs", Access.GM, is_screen=True)
def clear_npcs(scene: Scene, name: str = "", confirmed: tuple[str, ...] = ()) -> Card:
    """A droid that the players have met is retired instead, and keeps its history."""
    npcs = (it for it in scene.all(Droid) if not (it.owner or it.player or it.retired))
    doomed = [it for it in npcs if name_key(name) in name_key(it.name) and not it.seizure]
    if not doomed:
        raise Refusal("None of your droids fits that. /npc list shows them.")
    hidden = [it.name for it in doomed if it.hidden]
    met = [it.name for it in doomed if not it.hidden]
    lines = [
        f"{fate}: {candidates(names, 'and')}"
        for fate, names in (("Deleted", hidden), ("Retired", met))
        if names
    ]
    title, ids = counted(len(doomed), "droid"), tuple(it.id for it in doomed)
    if confirmed != ids:
        return private(
            f"Clear {title}?", *lines, buttons=[confirm("Clear", clear_npcs(name, ids), Tone.BAD)]
        )
    for each in doomed:
        if each.hidden:
            scene.remove(each)
        else:
            retire(scene, scene.get(Droid, each.id) or each)
    return secret(f"{title} cleared", *lines)


def _hidden(scene: Scene, typed: str) -> Droid:
    """Where a hidden droid shares its name with a visible one, this means the hidden one."""
    named = (it for it in scene.all(Droid) if it.hidden and name_key(it.name) == name_key(typed))
    found = find_droid(scene, next((it.id for it in named), typed))
    if not found.hidden:
        raise Refusal(f"{found.name} isn't hidden.")
    return found


def _renumbered(scene: Scene, droid: Droid, name: str) -> Droid:
    """“Guard 3” would tell the players of two more, so it trades for the next number they know."""
    twin = next((it for it in scene.all(Droid) if it.hidden and it.name == name), None)
    renamed = replace(droid, name=name)
    if twin and twin.id != droid.id:
        scene.put_all([renamed, replace(twin, name=droid.name)])
        scene.ledger.split_off_concealed(f"The hidden {droid.name} and {name} trade numbers")
    return renamed


def _next_name(scene: Scene, base: str, *, hidden: bool) -> str:
    """The next free number. A visible name ignores hidden droids, or a gap would show them."""
    taken = {name_key(it.name) for it in scene.all(Droid) if hidden or not it.hidden}
    return next(name for number in count(1) if name_key(name := f"{base} {number}") not in taken)
