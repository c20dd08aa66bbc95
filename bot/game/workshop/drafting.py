"""/workshop build: one draft, changed by menus, forms or options, and kept until it is built."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.lookup import read_droid_name
from bot.game.common.market import house_rules_note
from bot.game.common.model_lookup import all_models, find_model, model_label
from bot.game.common.money import balance_line, can_afford
from bot.game.common.remedies import Fixable, Remedy
from bot.game.common.workers import Worker, find_worker
from bot.game.shop.shelves import ask_for_option, ask_for_targets, shelf_menus, shelves
from bot.game.views.navigation import back_to
from bot.game.views.paging import page_buttons, page_of, page_title
from bot.game.views.sheet import (
    best_skills,
    kind_line,
    move_line,
    section,
    skill_lines,
)
from bot.game.views.workers import worker_menu
from bot.game.workshop.blueprints import (
    blueprint_of,
    is_within_allowance,
    next_missing_option,
    odds_of,
    part_lines,
    plans_of,
    total_line,
    warnings,
)
from bot.game.workshop.building import finish_build, save_design, terms_of
from bot.game.workshop.draft_changes import (
    basics_inputs,
    dice_choices,
    offer_for,
    removals,
    with_order,
)
from bot.model.cards import (
    MOST_OPTIONS,
    Button,
    Card,
    Input,
    Menu,
    Tone,
    confirm,
    form_card,
    link,
    private,
)
from bot.model.text import bold, joined, small, with_commands
from bot.rules.build import Draft, Mode, past_the_limit
from bot.rules.cells import read_attribute, read_factor
from bot.rules.item import Order
from bot.rules.names import pick, pick_word
from bot.rules.odds import show_rough_chance
from bot.rules.pips import read_code, show_code
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Attribute
from bot.rules.shop import install
from bot.rules.shop.catalog import lacks_targets
from bot.rules.shop.ware import NeedsOption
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
    typed_mode, mode = mode, mode or (Mode.STOCK if model else draft.mode)
    if mode is Mode.STOCK and (codes or degree or size):
        raise Refusal("A stock model keeps its degree, size and attributes. Add skills or parts.")
    stock = model_label(scene, find_model(scene, model)) if model else draft.model
    draft = replace(
        draft,
        name=read_droid_name(name) if name else draft.name,
        mode=mode,
        degree=draft.degree if degree is None else check_range("A degree", degree, 1, 5),
        model=stock if mode is Mode.STOCK else "",
        attributes=draft.attributes | codes,
        size=draft.size if size is None else _check_size(size),
        by=find_worker(scene, by, None).by if by else draft.by,
        owns_itself=draft.owns_itself if owns_itself is None else owns_itself,
    )
    if remove:
        draft = pick(remove, removals(draft), "entry on the draft")
    if add:
        order = Order(item=add, dice=dice, pips=pips, move=move, targets=targets, option=option)
        draft = with_order(scene, draft, order)
    elif (dice, pips, move, targets, option) != (None, None, None, "", ""):
        raise Refusal("Say what that is for with the add option, such as add:sensors dice:2.")
    if draft == Draft() and scene.me.draft is None and not typed_mode:
        return _start_card()
    return _keep(scene, draft, mending=draft == before or bool(remove))


@action("edit_basics", Access.PLAY, is_screen=True)
def edit_basics(
    scene: Scene,
    playing: bool,
    name: str = "",
    degree: int = 2,
    mode: Mode = Mode.CREDITS,
    size: str = "",
    owns_itself: bool = False,
) -> Card:
    draft = scene.me.draft or Draft()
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
    return _keep(scene, draft)


@action("browse_for_draft", Access.PLAY, is_screen=True)
def browse_for_draft(scene: Scene, shelf: str, page: int = 1) -> Card:
    draft = _find_draft(scene)
    droid, held = blueprint_of(scene, draft).finished, shelves(scene.book)
    listed = held[pick_word(shelf, held, "shelf")]
    offers = [(it.name, about) for it in listed if (about := offer_for(scene, draft, droid, it))]
    shown, page, pages = page_of(offers, page, MOST_OPTIONS)
    return private(
        page_title(f"{shelf} for {droid.name}", page, pages),
        menus=[
            Menu(
                hint="Choose one",
                options=[link(it, add_to_draft(it), about) for it, about in shown],
            )
        ],
        buttons=[
            *page_buttons(page, page < pages, lambda to: browse_for_draft(shelf, to)),
            back_to(build()),
        ],
    )


@action("add_to_draft", Access.PLAY, shown_by=build)
def add_to_draft(
    scene: Scene,
    item: str,
    dice: int | None = None,
    move: int | None = None,
    targets: str = "",
    option: str = "",
) -> Card:
    """It asks for whatever the item still needs."""
    draft, again = _find_draft(scene), add_to_draft(item, dice, move, targets, option)
    order = Order(item=item, dice=dice, move=move, targets=targets, option=option)
    try:
        if dice is None and (choices := dice_choices(scene, draft, order)):
            raise NeedsOption("", "dice", "How many dice?", choices)
        if lacks_targets(order):
            return ask_for_targets(again)
        return _keep(scene, with_order(scene, draft, order))
    except NeedsOption as missing:
        return ask_for_option(item.capitalize(), missing, again, [back_to(build())])


@action("choose_builder", Access.PLAY, is_screen=True)
def choose_builder(scene: Scene) -> Card:
    draft = _find_draft(scene)
    blueprint, chosen = blueprint_of(scene, draft), find_worker(scene, draft.by, None)

    def assess(worker: Worker) -> str:
        plans = filter(None, plans_of(scene, draft, blueprint, worker))
        worst = min((install.odds(scene.book, it).success for it in plans), default=None)
        odds = worst is not None and f"{show_rough_chance(worst)} on the hardest part"
        return joined(odds, worker.hired and "for a fee")

    menu = worker_menu(scene, None, chosen, assess, lambda by: build(by=by))
    return private(
        f"Who builds {blueprint.chassis.name}?", menus=[menu], buttons=[back_to(build())]
    )


def _keep(scene: Scene, draft: Draft, *, mending: bool = False) -> Card:
    try:
        card = _draft_card(scene, draft)
    except Refusal as refused:
        if not mending:
            raise
        # The market or the rules have changed under it, and it must still be possible to mend.
        title, menus = "Your draft can't be built as it stands", [_change_menu(draft)]
        card = private(title, with_commands(str(refused)), menus=menus, buttons=[_discard()])
    scene.put_untracked(replace(scene.me, draft=draft))
    return card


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
    _find_draft(scene)
    if not confirmed:
        buttons = [confirm("Discard it", discard_draft(True), Tone.BAD), back_to(build())]
        return private("Throw your draft away?", buttons=buttons)
    scene.put_untracked(replace(scene.me, draft=None))
    return replace(_start_card(), title="The draft is gone. Build another?")


def _discard() -> Button:
    return Button(label="Discard", call=discard_draft(), tone=Tone.BAD)


def _find_draft(scene: Scene) -> Draft:
    if scene.me.draft is None:
        raise Fixable("You have no draft.", Remedy.OPEN_DRAFT)
    return scene.me.draft


def _check_size(size: float) -> float:
    if not 0.01 <= size <= 1000:
        raise Refusal(f"A droid's size is from 0.01 to 1,000 metres, not {size:g}.")
    return size


def _start_card() -> Card:
    return private(
        "Build a droid",
        f"{bold('A droid I own')} is paid for in credits, and its parts are rolled in.",
        f"{bold('A droid I play')} is your character. It is free, with the GM's yes.",
        buttons=[
            link("A droid I own", edit_basics(False)),
            link("A droid I play", edit_basics(True)),
        ],
    )


def _change_menu(draft: Draft) -> Menu:
    options = [link("Name, kind and size", edit_basics(not draft.mode.paid))]
    if draft.mode.paid and not next_missing_option(draft):
        options.append(link("Who builds it", choose_builder()))
    options += (link(f"Remove {name}", build(remove=name)) for (name, *_), _ in removals(draft))
    return Menu(hint="Change or remove", options=options)


def _model_menus(scene: Scene, draft: Draft) -> list[Menu]:
    options = [
        link(label, build(model=label), best_skills(model.sheet, 3))
        for label, model in all_models(scene).items()
        if draft.degree in (None, model.sheet.degree)
    ]
    starts = range(0, len(options), MOST_OPTIONS)[:3]
    return [
        Menu(hint="Start from a model", options=options[at : at + MOST_OPTIONS]) for at in starts
    ]


def _draft_card(scene: Scene, draft: Draft) -> Card:
    title, lacks = f"Draft: {draft.name or 'a new droid'}", next_missing_option(draft)
    basics = Button(label="Name and kind", call=edit_basics(not draft.mode.paid), tone=Tone.WAITING)
    if lacks == "model":
        return private(
            title, "Which model?", menus=_model_menus(scene, draft), buttons=[basics, _discard()]
        )
    if lacks == "degree":
        return private(title, "It needs a degree, which is its kind.", buttons=[basics, _discard()])
    blueprint = blueprint_of(scene, draft)
    droid, odds = blueprint.finished, odds_of(scene, draft, blueprint)
    ready = is_within_allowance(draft, blueprint) and (
        not draft.mode.paid or can_afford(scene, blueprint.price)
    )
    finish = finish_build(draft, blueprint.price, terms_of(scene, draft, blueprint))
    buttons = [
        basics if lacks else ready and confirm("Build" if draft.mode.paid else "Submit", finish),
        draft.mode is not Mode.STOCK and link("Attributes", edit_attributes()),
        not lacks and link("Save as model", save_design(draft)),
        _discard(),
    ]
    to_add = shelf_menus(
        scene.book, lambda it: offer_for(scene, draft, droid, it), browse_for_draft, "Add a skill"
    )
    over = past_the_limit(scene.book, draft)
    return private(
        title,
        total_line(draft, blueprint),
        *warnings(draft, blueprint, odds),
        f"It needs the GM's yes: {over[0]}" if over and not scene.is_gm else "",
        balance_line(scene, blueprint.price) if draft.mode.paid else "",
        *skill_lines(droid.sheet),
        *section("Parts", part_lines(draft, blueprint, odds), bullet=""),
        small(kind_line(droid.sheet), move_line(droid.sheet)),
        house_rules_note(scene),
        menus=[*to_add, _change_menu(draft)],
        buttons=[button for button in buttons if button],
    )
