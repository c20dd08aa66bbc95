"""/workshop build: one draft, changed by menus, forms or options, and kept until it is built."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.lookup.actors import read_droid_name
from bot.game.lookup.models import find_model, model_label
from bot.game.refusals import FixableRefusal, Remedy
from bot.game.shop.shelves import ask_for_option, ask_for_targets
from bot.game.views.navigation import back_to
from bot.game.workers import find_worker
from bot.game.workshop.draft_cards import (
    DraftCalls,
    builder_card,
    draft_card,
    shelf_card,
    start_card,
    unbuildable_card,
)
from bot.game.workshop.draft_changes import basics_inputs, dice_choices, removals, with_order
from bot.model.cards import Card, Input, Tone, form_card, once_only, private
from bot.rules.cells import read_attribute, read_factor
from bot.rules.dice.pips import read_code, show_code
from bot.rules.gear.item import Order
from bot.rules.names import pick
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Attribute
from bot.rules.shop.build import Draft, Mode
from bot.rules.shop.catalog import lacks_targets
from bot.rules.shop.ware import NeedsOption
from bot.rules.values import replace


@action("build", Access.PLAY, is_screen=True)
def build(
    ctx: Context,
    name: str = "",
    mode: Mode | None = None,
    degree: int | None = None,
    model: str = "",
    attributes: dict[Attribute, str] | None = None,
    size: float | None = None,
    add: str = "",
    dice: int | None = None,
    pips: int | None = None,
    move: int | None = None,
    targets: str = "",
    option: str = "",
    remove: str = "",
    by: str = "",
    owns_itself: bool | None = None,
    doublings: int | None = None,
) -> Card:
    draft = before = ctx.me.draft or Draft()
    codes = {each: read_code(typed) for each, typed in (attributes or {}).items() if typed}
    typed_mode, mode = mode, mode or (Mode.STOCK if model else draft.mode)
    if mode is Mode.STOCK and (codes or degree or size):
        raise Refusal("A stock model keeps its degree, size and attributes. Add skills or parts.")
    stock = model_label(ctx, find_model(ctx, model)) if model else draft.model
    draft = replace(
        draft,
        name=read_droid_name(name) if name else draft.name,
        mode=mode,
        degree=draft.degree if degree is None else check_range("A degree", degree, 1, 5),
        model=stock if mode is Mode.STOCK else "",
        attributes=draft.attributes | codes,
        size=draft.size if size is None else _check_size(size),
        by=find_worker(ctx, by, None).by if by else draft.by,
        doublings=draft.doublings if doublings is None else doublings,
        owns_itself=draft.owns_itself if owns_itself is None else owns_itself,
    )
    if remove:
        draft = pick(remove, removals(draft), "entry on the draft")
    if add:
        order = Order(item=add, dice=dice, pips=pips, move=move, targets=targets, option=option)
        draft = with_order(ctx, draft, order)
    elif (dice, pips, move, targets, option) != (None, None, None, "", ""):
        raise Refusal("Say what that is for with the add option, such as add:sensors dice:2.")
    if draft == Draft() and ctx.me.draft is None and not typed_mode:
        return start_card(_CALLS)
    return _keep(ctx, draft, mending=draft == before or bool(remove))


@action("edit_basics", Access.PLAY, is_screen=True)
def edit_basics(
    ctx: Context,
    playing: bool,
    name: str = "",
    degree: int = 2,
    mode: Mode = Mode.CREDITS,
    size: str = "",
    owns_itself: bool = False,
) -> Card:
    draft = ctx.me.draft or Draft()
    if not name:
        title = "A droid I play" if playing else "A droid I own"
        return form_card(title, edit_basics(playing), *basics_inputs(draft, playing=playing))
    draft = replace(
        draft,
        name=read_droid_name(name),
        degree=check_range("A degree", degree, 1, 5),
        mode=mode,
        model=draft.model if mode is Mode.STOCK and degree == draft.degree else "",
        size=_check_size(float(read_factor(size.lower().removesuffix("m").strip() or "1"))),
        owns_itself=owns_itself,
    )
    return _keep(ctx, draft)


@action("browse_for_draft", Access.PLAY, is_screen=True)
def browse_for_draft(ctx: Context, shelf: str, page: int = 1) -> Card:
    return shelf_card(_CALLS, ctx, _find_draft(ctx), shelf, page)


@action("add_to_draft", Access.PLAY, shown_by=build)
def add_to_draft(
    ctx: Context,
    item: str,
    dice: int | None = None,
    move: int | None = None,
    targets: str = "",
    option: str = "",
) -> Card:
    """It asks for whatever the item still needs."""
    draft, again = _find_draft(ctx), add_to_draft(item, dice, move, targets, option)
    order = Order(item=item, dice=dice, move=move, targets=targets, option=option)
    try:
        if dice is None and (choices := dice_choices(ctx, draft, order)):
            raise NeedsOption("", "dice", "How many dice?", choices)
        if lacks_targets(order):
            return ask_for_targets(again)
        return _keep(ctx, with_order(ctx, draft, order))
    except NeedsOption as missing:
        return ask_for_option(item.capitalize(), missing, again, [back_to(build())])


@action("choose_builder", Access.PLAY, is_screen=True)
def choose_builder(ctx: Context) -> Card:
    return builder_card(_CALLS, ctx, _find_draft(ctx))


@action("edit_attributes", Access.PLAY, is_screen=True)
def edit_attributes(ctx: Context, codes: str = "") -> Card:
    draft = ctx.me.draft or Draft()
    if not codes:
        text = "\n".join(f"{each.title()} {show_code(draft.pips(each))}" for each in Attribute)
        field = Input(
            name="codes", label="Attributes", text=text, length=300, long=True, required=True
        )
        return form_card("The draft's attributes", edit_attributes(), field)
    lines = (
        line.replace(":", " ").strip().partition(" ")
        for line in codes.replace(",", "\n").split("\n")
    )
    attributes = {read_attribute(name): read_code(code) for name, _, code in lines if name}
    return _keep(ctx, replace(draft, attributes=draft.attributes | attributes))


@action("discard_draft", Access.PLAY, is_screen=True)
def discard_draft(ctx: Context, confirmed: bool = False) -> Card:
    _find_draft(ctx)
    if not confirmed:
        buttons = [once_only("Discard it", discard_draft(True), Tone.BAD), back_to(build())]
        return private("Throw your draft away?", buttons=buttons)
    ctx.put_untracked(replace(ctx.me, draft=None))
    return replace(start_card(_CALLS), title="The draft is gone. Build another?")


def _keep(ctx: Context, draft: Draft, *, mending: bool = False) -> Card:
    try:
        card = draft_card(_CALLS, ctx, draft)
    except Refusal as refused:
        if not mending:
            raise
        # The market or the rules have changed under it, and it must still be possible to mend.
        card = unbuildable_card(_CALLS, draft, refused)
    ctx.put_untracked(replace(ctx.me, draft=draft))
    return card


def _find_draft(ctx: Context) -> Draft:
    if ctx.me.draft is None:
        raise FixableRefusal("You have no draft.", Remedy.OPEN_DRAFT)
    return ctx.me.draft


def _check_size(size: float) -> float:
    if not 0.01 <= size <= 1000:
        raise Refusal(f"A droid's size is from 0.01 to 1,000 metres, not {size:g}.")
    return size


_CALLS = DraftCalls(
    change=build,
    basics=edit_basics,
    shelf=browse_for_draft,
    add=add_to_draft,
    attributes=edit_attributes(),
    builder=choose_builder(),
    discard=discard_draft(),
)
