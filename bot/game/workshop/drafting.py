"""/workshop build: a draft that is changed an option at a time, and kept until it is finished."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.lookup import find_model, find_skill, model_label, read_droid_name
from bot.game.common.market import house_rules_note
from bot.game.common.workers import find_worker
from bot.game.views.sheet import sheet_lines
from bot.game.workshop.blueprints import blueprint_of, next_missing_option, tally_lines
from bot.game.workshop.building import finish_build, rolls_ahead, save_design
from bot.model.cards import (
    Button,
    Card,
    Input,
    Tone,
    confirm,
    form_card,
    private,
)
from bot.rules.build import Draft, Mode
from bot.rules.cells import read_attribute
from bot.rules.item import Order, WareKind
from bot.rules.names import Named, pick
from bot.rules.pips import DIE, read_code, show_code
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Attribute
from bot.rules.shop.catalog import find_listing
from bot.rules.values import replace


@action("build", Access.PLAY, is_screen=True)
def build(
    scene: Scene,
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
) -> Card:
    draft = before = scene.me.draft or Draft()
    codes = {each: read_code(typed) for each, typed in (attributes or {}).items() if typed}
    mode = mode or (Mode.STOCK if model else draft.mode)
    if mode is Mode.STOCK and (codes or degree or size):
        raise Refusal("A stock model keeps its degree, size and attributes. Add skills or parts.")
    if size is not None and not 0.01 <= size <= 1000:
        raise Refusal(f"A droid's size is from 0.01 to 1,000 metres, not {size:g}.")
    stock = model_label(scene, find_model(scene, model)) if model else draft.model
    draft = replace(
        draft,
        name=read_droid_name(name) if name else draft.name,
        mode=mode,
        degree=draft.degree if degree is None else check_range("A degree", degree, 1, 5),
        model=stock if mode is Mode.STOCK else "",
        attributes=draft.attributes | codes,
        size=size or draft.size,
        by=find_worker(scene, by, None).by if by else draft.by,
        owns_itself=draft.owns_itself if owns_itself is None else owns_itself,
    )
    if remove:
        draft = pick(remove, removals(draft), "entry on the draft")
    if add:
        order = Order(item=add, dice=dice, pips=pips, move=move, targets=targets, option=option)
        draft = _added(scene, draft, order)
    elif (dice, pips, move, targets, option) != (None, None, None, "", ""):
        raise Refusal("Say what that is for with the add option, such as add:sensors dice:2.")
    return _keep(scene, draft, mending=draft == before or bool(remove))


def _keep(scene: Scene, draft: Draft, *, mending: bool = False) -> Card:
    scene.put_untracked(replace(scene.me, draft=draft))
    try:
        return _draft_card(scene, draft)
    except Refusal as refused:
        if not mending:
            raise
        # The market or the rules have changed under it, and it must still be possible to mend.
        return private("Your draft can't be built as it stands", str(refused), buttons=[_discard()])


@action("edit_attributes", Access.PLAY, is_screen=True)
def edit_attributes(scene: Scene, codes: str = "") -> Card:
    draft = scene.me.draft or Draft()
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
    return _keep(scene, replace(draft, attributes=draft.attributes | attributes))


@action("discard_draft", Access.PLAY, is_screen=True)
def discard_draft(scene: Scene, confirmed: bool = False) -> Card:
    if scene.me.draft is None:
        raise Refusal("You have no draft. /workshop build starts one.")
    if not confirmed:
        return private(
            "Throw your draft away?", buttons=[confirm("Discard it", discard_draft(True), Tone.BAD)]
        )
    scene.put_untracked(replace(scene.me, draft=None))
    return private("The draft is gone", "/workshop build starts a new one.")


def removals(draft: Draft) -> list[Named[Draft]]:
    """Each entry, with the draft as it would be without it."""
    without: dict[str, Draft] = {}
    for index, order in enumerate(draft.orders):
        without[order.item] = replace(
            draft, orders=draft.orders[:index] + draft.orders[index + 1 :]
        )
    for name in draft.skills:
        without[name] = replace(
            draft, skills={it: pips for it, pips in draft.skills.items() if it != name}
        )
    return [((name,), rest) for name, rest in without.items()]


def _added(scene: Scene, draft: Draft, order: Order) -> Draft:
    if next_missing_option(draft) not in ("", "name"):
        raise Refusal(
            f"Give the draft's {next_missing_option(draft)} first: prices and limits depend on it."
        )
    listing = (
        None if ":" in order.item and draft.mode.by_dice else find_listing(scene.book, order.item)
    )
    if listing and not (draft.mode.by_dice and listing.kind is WareKind.SKILLWARE):
        return replace(draft, orders=(*draft.orders, replace(order, item=listing.name)))
    name = listing.subject if listing else find_skill(scene, order.item)
    given = order.dice is not None or order.pips is not None
    pips = check_range(
        "The pips to add",
        (order.dice or 0) * DIE + (order.pips or 0) if given else DIE,
        1,
        13 * DIE,
    )
    return replace(draft, skills=draft.skills | {name: draft.skills.get(name, 0) + pips})


def _discard() -> Button:
    return Button(label="Discard", call=discard_draft(), tone=Tone.BAD)


def _draft_card(scene: Scene, draft: Draft) -> Card:
    title, lacks = (
        f"Draft: {draft.name or 'a new droid'} ({draft.mode})",
        next_missing_option(draft),
    )
    if lacks in ("model", "degree"):
        return private(
            title,
            f"Next: /workshop build {lacks}:…",
            "Degrees: 1 medical and science, 2 technical, 3 social, 4 security, 5 labour."
            if lacks == "degree"
            else "",
            "mode builds by credits, from scratch, or as a player character (25D, "
            "stock or budget).",
            buttons=[_discard()],
        )
    blueprint = blueprint_of(scene, draft)
    buttons = (
        [Button(label="Attributes", call=edit_attributes())] if draft.mode is not Mode.STOCK else []
    )
    if not lacks:
        finish = confirm(
            "Build" if draft.mode.paid else "Submit", finish_build(draft, blueprint.price)
        )
        buttons = [finish, *buttons, Button(label="Save as model", call=save_design(draft))]
    return private(
        title,
        *sheet_lines(scene.book, blueprint.finished.sheet),
        *tally_lines(draft, blueprint),
        *rolls_ahead(scene, draft, blueprint),
        f"You have {scene.me.credits:,}." if draft.mode.paid else "",
        house_rules_note(scene),
        "Next: /workshop build name:…"
        if lacks
        else "Change it with /workshop build add:… or remove:…",
        buttons=[*buttons, _discard()],
    )
