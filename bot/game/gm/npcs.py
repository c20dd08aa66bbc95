"""/npc: the GM's own people and droids, hidden until they are seen or revealed."""

from collections.abc import Sequence
from enum import StrEnum

from bot.data.npcs import npc_models, templates
from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import has_access
from bot.game.characters.screens import show_person
from bot.game.consequences import detach
from bot.game.droids.acquiring import new_droid
from bot.game.droids.ownership import retire
from bot.game.lookup.actors import find_actors, read_droid_name
from bot.game.lookup.models import find_model
from bot.game.places import set_down
from bot.game.revealing import bring_into_sight, next_name, who_sees
from bot.game.secrecy import is_out_of_sight
from bot.game.views import status
from bot.game.views.names import names_of
from bot.game.views.paging import page_buttons, page_of, page_title
from bot.game.views.person import health_line
from bot.model.cards import Card, Menu, Tone, link, once_only, private, public, secret
from bot.model.records import Vessel
from bot.model.text import bold, joined, with_commands
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.model import Model
from bot.rules.actors.person import Npc, Person
from bot.rules.actors.person_sheet import PersonSheet
from bot.rules.droids.power import switch_on
from bot.rules.names import (
    MAX_NAME,
    Named,
    Unknown,
    candidates,
    close_names,
    matches,
    name_key,
    pick,
)
from bot.rules.record import Visible
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import replace
from bot.rules.wording import counted, shortened

MAX_BATCH = 50
PAGE = 10


class Shown(StrEnum):
    HIDDEN = "hidden"
    SEEN = "seen"
    KNOWN = "known"


@action("add_npcs", Access.GM)
def add_npcs(
    ctx: Context,
    model: str,
    name: str = "",
    number: int = 1,
    timers: bool = False,
    shown: Shown = Shown.HIDDEN,
) -> Card:
    return add_batch(ctx, _find_source(ctx, model), name, number, shown, timers=timers)


def add_batch(
    ctx: Context,
    source: Model | PersonSheet,
    name: str,
    number: int,
    shown: Shown,
    *,
    timers: bool = False,
) -> Card:
    kind = source.name if isinstance(source, Model) else source.profile.name or name
    base = read_droid_name(name or shortened(kind, MAX_NAME - 4), "an NPC")
    again = not name and any(name_key(it.name) == name_key(base) for it in gm_actors(ctx))
    numbered, made = check_range("The count", number, 1, MAX_BATCH) > 1 or again, list[Actor]()
    for _ in range(number):
        own = next_name(ctx, base, in_sight=False) if numbered else base
        if isinstance(source, Model):
            droid = replace(new_droid(ctx, source, own, hidden=True), numbered=numbered)
            made.append(add_hidden(ctx, droid, timers=timers))
        else:
            npc = Npc(id=ctx.randomness.new_id(), name=own, hidden=True, numbered=numbered)
            made.append(ctx.put(npc.with_sheet(source)))
    if shown is not Shown.HIDDEN:
        return _appear(ctx, made, shown)
    held = isinstance(source, Model) and not timers
    return secret(
        f"{counted(number, 'hidden droid' if isinstance(source, Model) else 'hidden NPC')}: {kind}",
        candidates((each.name for each in made), "and"),
        with_commands("No timers run until /time release.") if held else "Timers run." * timers,
    )


def add_hidden(ctx: Context, droid: Droid, *, timers: bool = False) -> Droid:
    if not (droid.stunned or droid.is_disabled(ctx.book)):
        droid = switch_on(ctx.book, droid, ctx.now)
    return ctx.put(droid if timers else replace(droid, clock=droid.clock.pause(ctx.now)))


@action("reveal", Access.GM)
def reveal_npc(ctx: Context, droid: str, name: str = "", shown: Shown = Shown.KNOWN) -> Card:
    if vessels := _private_vessels_called(ctx, droid):
        return _out_of_private_scene(ctx, vessels[:1], vessels[0].name)
    found = _find_unrevealed(ctx, droid)
    if not any(it.hidden for it in found):
        return _out_of_private_scene(ctx, found, names_of(found))
    if name and len(found) > 1:
        raise Refusal("A new name is for one NPC. Name one of the batch, or leave it out.")
    in_sight = not any(is_out_of_sight(ctx, it) for it in found)
    if in_sight and shown is Shown.KNOWN and ctx.private_room:
        raise Refusal(
            f"Those here already see {found[0].name}. Reveal it in an open channel, "
            "since all the players can look up one who is known."
        )
    if shown is Shown.HIDDEN or (shown is Shown.SEEN and in_sight):
        raise Refusal(f"That would show nothing new. /npc hide hides {found[0].name} again.")
    return _appear(ctx, found, shown, name)


@action("hide", Access.GM)
def hide_npc(ctx: Context, droid: str) -> Card:
    found = [it for it in find_actors(ctx, droid) if not it.out_of_sight]
    if not found:
        raise Refusal(f"{find_actors(ctx, droid)[0].name} is already out of the players' sight.")
    for each in found:
        if each.played_by or each.title_holder:
            raise Refusal(f"{each} is a player's. /gm seize takes a droid from them.")
        now = ctx.latest(each)
        loose = detach(ctx, now) if isinstance(now, Droid) else set_down(ctx, now)
        ctx.put(replace(loose, hidden=True, seen=False, private_rooms=(), last_seen=None))
    names = candidates((it.name for it in found), "and")
    title = f"{names} {'is' if len(found) == 1 else 'are'} hidden"
    return secret(title, "What the players saw stays in the log.")


@action("list_npcs", Access.GM_VIEW, is_screen=True)
def list_npcs(ctx: Context, page: int = 1) -> Card:
    shown, at, pages = page_of(gm_actors(ctx), page, PAGE)
    home = ctx.registry.hooks.home
    options = [
        link(it.label, home(it.id) if isinstance(it, Droid) else show_person(it.id)) for it in shown
    ]
    adding = [link(it.name, add_npcs(it.name), it.sheet.profile.notes) for it in templates()]
    return private(
        page_title("The GM's NPCs", at, pages),
        *((_list_line(ctx, it) for it in shown) if shown else ["None yet."]),
        with_commands("/npc add makes a batch, a droid or a pasted block."),
        buttons=page_buttons(at, at < pages, list_npcs),
        menus=[
            Menu(hint="Open one", options=options),
            Menu(hint="Add one", options=adding if has_access(ctx, Access.GM) else ()),
        ],
    )


@action("clear_npcs", Access.GM, is_screen=True)
def clear_npcs(ctx: Context, name: str = "", confirmed: tuple[str, ...] = ()) -> Card:
    """A droid that the players know is retired instead, and keeps its history."""
    doomed = [
        it
        for it in gm_actors(ctx)
        if name_key(name) in name_key(it.name)
        if not (isinstance(it, Droid) and (it.retired or it.seizure))
    ]
    if not doomed:
        raise Refusal("None of your NPCs fits that. /npc list shows them.")
    met = {it.id: it for it in doomed if isinstance(it, Droid) and not it.hidden}
    gone = [it for it in doomed if it.id not in met]
    lines = [
        f"{fate}: {candidates((it.name for it in which), 'and')}"
        for fate, which in (("Deleted", gone), ("Retired", [*met.values()]))
        if which
    ]
    title, ids = counted(len(doomed), "NPC"), tuple(it.id for it in doomed)
    if confirmed != ids:
        button = once_only("Clear", clear_npcs(name, ids), Tone.BAD)
        return private(f"Clear {title}?", *lines, buttons=[button])
    for each in gone:
        ctx.remove(each)
    for droid in met.values():
        retire(ctx, ctx.latest(droid))
    return secret(f"{title} cleared", *lines)


def gm_actors(ctx: Context) -> list[Actor]:
    return [it for it in ctx.all(Actor) if not (it.played_by or it.title_holder)]


def npc_sources() -> list[Named[Model | PersonSheet]]:
    """What NPCs can be made from, besides the Datalog."""
    return [
        *(((it.name, *it.aliases), it.sheet) for it in templates()),
        *(((it.name, *it.aliases), it) for it in npc_models()),
    ]


def _find_source(ctx: Context, typed: str) -> Model | PersonSheet:
    """A whole name comes first, then the Datalog, then a part of an opponent's name."""
    sources, wanted = npc_sources(), name_key(typed).removesuffix("s")
    for names, source in sources:
        if wanted in (name_key(name).removesuffix("s") for name in names):
            return source
    try:
        return find_model(ctx, typed)
    except Unknown:
        if not (matches(typed, sources) or close_names(typed, [it[0][0] for it in sources], 1)):
            raise
    return pick(typed, sources, "opponent")


def _list_line(ctx: Context, npc: Actor) -> str:
    if isinstance(npc, Droid):
        return joined(bold(npc.label), npc.model, status.hull(npc))
    assert isinstance(npc, Person)
    return joined(bold(npc.label), npc.profile.name, health_line(ctx.book, npc))


def _find_unrevealed(ctx: Context, typed: str) -> list[Actor]:
    """Where a hidden NPC shares its name with a visible one, this means the hidden one."""
    named = [it for it in ctx.all(Actor) if it.hidden and name_key(it.name) == name_key(typed)]
    first = min(named, key=lambda it: not is_out_of_sight(ctx, it), default=None)
    found = find_actors(ctx, first.id if first else typed)
    unrevealed = [it for it in found if it.hidden] or [
        it for it in found if it.is_private_from(ctx.private_room)
    ]
    if not unrevealed:
        raise Refusal(f"{found[0]} isn't hidden, or in a private scene.")
    return unrevealed


def _private_vessels_called(ctx: Context, typed: str) -> list[Vessel]:
    named = (it for it in ctx.all(Vessel) if typed == it.id or name_key(typed) == name_key(it.name))
    return [vessel for vessel in named if vessel.is_private_from(ctx.private_room)]


def _out_of_private_scene(ctx: Context, records: Sequence[Visible], names: str) -> Card:
    for record in records:
        ctx.show(record)
    return public(f"{names} {'appears' if len(records) == 1 else 'appear'}")


def _appear(ctx: Context, hidden: Sequence[Actor], shown: Shown, name: str = "") -> Card:
    found = bring_into_sight(ctx, hidden, known=shown is Shown.KNOWN, name=name)
    names = candidates((it.name for it in found), "and")
    were = candidates((it.name for it in hidden), "and")
    told = f"The players know {were} as {names}." if were != names else "It is posted."
    first, lines = found[0], []
    if isinstance(first, Droid) and len(found) == 1 and not first.hidden:
        lines = [joined(first.model, status.hull(first), status.charge(first))]
    if len(found) == 1 and any(
        it.hidden and it.name == hidden[0].name for it in ctx.all(Actor) if it.id != first.id
    ):
        told += f" The hidden NPC that was {first.name} is now {hidden[0].name}."
    told = f"{told} {who_sees(ctx, found)}".strip()
    ctx.ledger.split_off_concealed(f"Coming into sight: {names}")
    return Card(
        title=f"{names} {'appears' if len(found) == 1 else 'appear'}", lines=lines, apart=told
    )
