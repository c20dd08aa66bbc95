"""/gm scan: droids under the Droid Statutes. The bot lists; the GM sentences."""

from functools import partial

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.lookup import find_droid, label_actors
from bot.game.common.model_lookup import stock_model
from bot.game.gm.charges import post_charges
from bot.game.gm.custody import Custody, seize
from bot.game.gm.findings import (
    Totals,
    find_scanned,
    offence_lines,
    offences_found,
    searcher_code,
    sheet_found,
)
from bot.game.gm.moderating import fine_player
from bot.game.views.navigation import back_to
from bot.game.views.paging import page_buttons, page_of, page_title
from bot.game.views.rolls import dice_line
from bot.game.views.sheet import detection, section
from bot.game.workshop.wiping import wipe_losses
from bot.model.calls import Call
from bot.model.cards import (
    MOST_OPTIONS,
    Audience,
    Button,
    Card,
    Choice,
    Input,
    Menu,
    Tone,
    always_logged,
    confirm,
    form_card,
    link,
    private,
    public,
    secret,
)
from bot.model.text import bold, command, credits, joined, small
from bot.rules import growth, searching, statutes
from bot.rules.droid import Droid, LifePreservation, Offence
from bot.rules.person import Npc
from bot.rules.refusal import Refusal, check_range
from bot.rules.searching import Method
from bot.rules.sheet import Part, Sheet, show_legality
from bot.rules.statutes import CLASSES
from bot.rules.values import replace
from bot.rules.wording import counted, listed

PAGE = 8
DICE_OFFERED = range(2, 11)  # any other code can be typed


@action("scan", Access.GM, is_screen=True)
def scan(
    scene: Scene,
    droid: str = "",
    by: str = "",
    method: Method | None = None,
    totals: Totals | None = None,
    page: int = 1,
    back: Call | None = None,
) -> Card:
    """With `by`, it rolls. With `totals`, it shows again what those rolls found."""
    droids, throws = find_scanned(scene, droid), {}
    if by:
        method = method or Method.SEARCH
        code = searcher_code(scene, by, method)
        throws = {it.id: scene.throw(code) for it in droids}
        totals = {each: thrown.total for each, thrown in throws.items()}
    elif method and not totals:
        field = Input(
            name="by",
            label="A die code, or an NPC",
            text="4D",
            required=True,
            choices=_searchers(scene),
        )
        return form_card(f"Who rolls {method}?", scan(droid, method=method), field)
    totals = totals or {}
    if totals:  # a droid that has come since wasn't searched
        droids = [it for it in droids if it.id in totals]
    if len(droids) == 1:
        here = scan(droids[0].id, method=method, totals=totals, back=back)
        card = _droid_card(scene, droids[0], method, totals, here, back)
        card = replace(card, lines=(*card.lines, *(small(dice_line(it)) for it in throws.values())))
    else:
        card = _party_card(scene, droid, droids, method, totals, page)
    if not totals:
        rolls = [link(f"With {it}", scan(droid, method=it)) for it in Method]
        card = replace(card, menus=(*card.menus, Menu(hint="Roll to find", options=rolls)))
    if not throws:
        return card
    home = back_to(scene.registry.hooks.home(""))
    return always_logged(replace(card, audience=Audience.GM, buttons=(*card.buttons, home)))


def _searchers(scene: Scene) -> list[Choice]:
    codes = [Choice(label=f"{dice}D", value=f"{dice}D") for dice in DICE_OFFERED]
    npcs = label_actors(scene, scene.all(Npc)[: MOST_OPTIONS - len(codes)])
    return [*(Choice(label=label, value=each) for label, each in npcs.items()), *codes]


def _droid_card(
    scene: Scene, droid: Droid, method: Method | None, totals: Totals, here: Call, back: Call | None
) -> Card:
    offences = offences_found(scene, droid, method, totals)
    buttons = _penalty_buttons(scene, droid, offences) if offences else []
    if offences and not droid.concealed:
        buttons.append(link("Post charges", post_charges((droid.id,), method, totals, here)))
    concealed = searching.concealed_parts(droid)
    if method and totals:
        title = f"{method.title()} {totals[droid.id]} on {droid.label}"
        found = (_found_line(scene, it, method, totals[droid.id]) for it in concealed)
        parts = section("Concealed", found, bullet="")
    else:
        title = f"Scan of {droid.label}"
        needed = (f"{it.name}: {detection(it) or 'the GM decides how hard'}" for it in concealed)
        parts = section("What it takes to find", needed)
    return private(
        title,
        *(offence_lines(scene, offences) or ["No offence under the Droid Statutes."]),
        *_notes(droid, sheet_found(scene, droid, method, totals)),
        *parts,
        buttons=[*buttons, *([back_to(back)] if back else [])],
    )


def _notes(droid: Droid, sheet: Sheet) -> list[str]:
    """What is left to the GM's judgement."""
    lines, model = [], stock_model(droid)
    if statutes.life_preservation(droid) is LifePreservation.REMOVED:
        lines.append(
            "Its life preservation is removed, which Imperial law forbids. "
            f"{command('workshop inspect')} finds that."
        )
    added = statutes.added_to(sheet, model).parts
    if unrated := [part.name for part in added if part.weapon and not part.availability]:
        lines.append(f"Unrated, so yours to judge with {command('gm offence')}: {listed(unrated)}.")
    if model and droid.availability.endswith(("F", "R")):
        rating = show_legality(droid.availability)
        lines.append(small(f"Its model's rating ({rating}) covers what it was made with"))
    return lines


def _found_line(scene: Scene, part: Part, method: Method, total: int) -> str:
    difficulty = searching.difficulty_of(scene.book, part, method)
    if difficulty is None:
        return f"❔ {part.name}: {detection(part) or 'the GM decides how hard'}, so not found"
    found = searching.is_found(scene.book, part, method, total)
    return f"{'✅ Found' if found else '❌ Missed'} {part.name}: {difficulty}"


def _party_card(
    scene: Scene, typed: str, droids: list[Droid], method: Method | None, totals: Totals, page: int
) -> Card:
    shown, at, pages = page_of(droids, page, PAGE)
    turn_to = partial(scan, typed, "", method, totals)
    lines, charged = [], []
    for droid in shown:
        offences = offences_found(scene, droid, method, totals)
        worst = offences and f"Class {CLASSES[offences[0].severity]}: {offences[0].text}"
        more = len(offences) > 1 and f"{len(offences) - 1} more"
        rolled = droid.id in totals and f"🎲 {totals[droid.id]}"
        lines.append(joined(bold(droid.label), rolled, worst or "no offence", more))
        charged += [droid.id] if offences and not droid.concealed else []
    post = link("Post charges", post_charges(tuple(charged), method, totals, turn_to(at)))
    each = [link(it.label, scan(it.id, "", method, totals, back=turn_to(at))) for it in shown]
    title = f"{method.title()} on" if method else "Scan of"
    return private(
        page_title(f"{title} {counted(len(droids), 'droid')}", at, pages),
        *lines,
        buttons=[*([post] if charged else []), *page_buttons(at, at < pages, turn_to)],
        menus=[Menu(hint="Open one", options=each)],
    )


@action("record_offence", Access.GM)
def record_offence(
    scene: Scene, droid: str, text: str = "", severity: int = 5, clear: bool = False
) -> Card:
    found = find_droid(scene, droid)
    if not (text or clear):
        raise Refusal("Say what it did with the text option, or wipe its record with clear:True.")
    offences = () if clear else found.secrets.offences
    if text:
        offences += (Offence(severity=check_range("A class", severity, 1, 5), text=text),)
    scene.put(replace(found, secrets=replace(found.secrets, offences=offences)))
    told = f"Class {CLASSES[severity]}: {text}" if text else "Its record is clean."
    return secret(
        f"{found.name}'s record", told, buttons=[Button(label="Scan", call=scan(found.id))]
    )


@action("wipe_by_order", Access.GM, is_screen=True)
def wipe_by_order(scene: Scene, droid: str, confirmed: bool = False) -> Card:
    found = find_droid(scene, droid)
    gone = section("It loses", wipe_losses(found))
    if not confirmed:
        button = confirm("Wipe it", wipe_by_order(found.id, True), Tone.BAD)
        return private(f"Wipe {found.name}, with no roll or charge?", *gone, buttons=[button])
    scene.put(growth.wiped(found))
    card = public(f"{found.name}'s memory is wiped by order", *gone, tone=Tone.BAD)
    return always_logged(card)


def _penalty_buttons(scene: Scene, droid: Droid, offences: list[Offence]) -> list[Button]:
    """A fine names no offence in public: that would tell the table what the scan found."""
    ranges = (statutes.fine_range(scene.book, offence.severity) for offence in offences)
    amounts = dict.fromkeys(filter(None, next(filter(None, ranges), ())))
    fines = [
        confirm(
            f"Fine {credits(amount)}",
            fine_player(droid.title_holder, amount, "Under the Droid Statutes."),
            Tone.PLAIN,
        )
        for amount in amounts
        if droid.title_holder
    ]
    impound = Button(label="Seize", call=seize(droid.id, Custody.IMPOUNDED), tone=Tone.BAD)
    return [
        *fines,
        Button(label="Wipe", call=wipe_by_order(droid.id), tone=Tone.BAD),
        *([] if droid.concealed or droid.retired else [impound]),
    ]
