"""/gm scan: droids and people at customs. The bot lists; the GM sentences."""

from collections.abc import Callable
from functools import partial

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.game.gm.charges import post_charges
from bot.game.gm.confiscating import confiscated_from, return_gear
from bot.game.gm.findings import (
    Totals,
    as_searched,
    concealment_difficulty,
    finds_concealed_gear,
    offence_lines,
    offences_found,
    searcher_code,
    sheet_found,
)
from bot.game.gm.penalties import penalty_buttons
from bot.game.gm.suspects import by_place, find_scanned, head_count
from bot.game.lookup.actors import find_droid, label_actors
from bot.game.lookup.models import stock_model
from bot.game.places import show_place
from bot.game.views.navigation import back_to
from bot.game.views.paging import page_buttons, page_of, page_title
from bot.game.views.rolls import dice_line
from bot.game.views.sheet import detection, section
from bot.model.calls import Call
from bot.model.cards import (
    MOST_OPTIONS,
    Audience,
    Button,
    Card,
    Choice,
    Input,
    Menu,
    always_logged,
    form_card,
    link,
    private,
    secret,
)
from bot.model.text import bold, command, credits, joined, small
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid, LifePreservation, Offence
from bot.rules.actors.person import Npc
from bot.rules.law import searching, statutes
from bot.rules.law.searching import Method
from bot.rules.law.statutes import CLASSES
from bot.rules.names import MAX_NAME, candidates
from bot.rules.refusal import Refusal, check_range
from bot.rules.sheet import Part, Sheet, show_legality
from bot.rules.values import MAX_CREDITS, replace
from bot.rules.wording import counted, listed, shortened

PAGE = 8
DICE_OFFERED = range(2, 11)  # any other code can be typed


@action("scan", Access.GM, is_screen=True)
def scan(
    ctx: Context,
    droid: str = "",
    by: str = "",
    method: Method | None = None,
    totals: Totals | None = None,
    page: int = 1,
    back: Call | None = None,
    place: str = "",
) -> Card:
    """With `by`, roll for each who could hide something. With `totals`, show what they found."""
    found, throws = find_scanned(ctx, droid, place), {}
    searchable = [it for it in found if isinstance(it, Droid) or it.concealed_gear]
    if by:
        method = method or Method.SEARCH
        code = searcher_code(ctx, by, method)
        throws = {it.id: ctx.throw(code) for it in searchable}
        totals = {each: thrown.total for each, thrown in throws.items()}
    elif method and searchable and not totals:
        field = Input(
            name="by",
            label="A die code, or an NPC",
            text="4D",
            required=True,
            choices=_searchers(ctx),
        )
        return form_card(f"Who rolls {method}?", scan(droid, method=method, place=place), field)
    totals = totals or {}
    if totals:  # a droid that has come since wasn't searched
        found = [it for it in found if it.id in totals or not isinstance(it, Droid)]
    if len(found) == 1:
        here = scan(found[0].id, method=method, totals=totals, back=back)
        card = _own_card(ctx, found[0], method, totals, here, back)
        card = replace(card, lines=(*card.lines, *(small(dice_line(it)) for it in throws.values())))
    else:
        turn_to = partial(scan, droid, "", method, totals, place=place)
        card = _party_card(ctx, found, method, totals, page, turn_to)
    if not totals:
        rolls = [
            link(f"With {it}", scan(droid, method=it, place=place)) for it in Method if searchable
        ]
        menus = (_place_menu(ctx, droid, found), Menu(hint="Roll to find", options=rolls))
        card = replace(card, menus=(*card.menus, *menus))
    if not throws:
        return card
    home = back_to(ctx.registry.hooks.home(""))
    return always_logged(replace(card, audience=Audience.GM, buttons=(*card.buttons, home)))


def _place_menu(ctx: Context, typed: str, found: list[Actor]) -> Menu:
    """Empty unless they are split."""
    places = by_place(ctx, found)
    options = [link(name, scan(typed, place=name), head_count(it)) for name, it in places.items()]
    return Menu(hint="Only those at", options=options[:MOST_OPTIONS] if len(places) > 1 else ())


def _searchers(ctx: Context) -> list[Choice]:
    codes = [Choice(label=f"{dice}D", value=f"{dice}D") for dice in DICE_OFFERED]
    npcs = label_actors(ctx, ctx.all(Npc)[: MOST_OPTIONS - len(codes)])
    return [*(Choice(label=label, value=each) for label, each in npcs.items()), *codes]


def _own_card(
    ctx: Context, actor: Actor, method: Method | None, totals: Totals, here: Call, back: Call | None
) -> Card:
    offences = offences_found(ctx, actor, method, totals)
    buttons = penalty_buttons(ctx, actor, offences, totals) if offences else []
    if offences and not actor.concealed:
        buttons.append(link("Post charges", post_charges((actor.id,), method, totals, here)))
    if held := confiscated_from(actor):
        buttons.append(link("Return gear", return_gear(actor.id)))
    total = totals.get(actor.id)
    if isinstance(actor, Droid):
        notes = _droid_notes(actor, sheet_found(ctx, actor, method, totals))
        notes += _concealed_lines(ctx, actor, method, total)
    else:
        notes = _person_notes(ctx, as_searched(ctx, actor, totals), offences)
    notes += _concealed_gear_lines(ctx, actor, totals)
    deed = f"{method.title()} {total} on" if method and total is not None else "Scan of"
    return private(
        f"{deed} {actor.label}: {counted(len(offences), 'offence') if offences else 'no offence'}",
        *offence_lines(ctx, actor, offences),
        *notes,
        f"Confiscated: {candidates((it.name for it in held), 'and')}" if held else "",
        buttons=[*buttons, *([back_to(back)] if back else [])],
    )


def _person_notes(ctx: Context, person: Actor, offences: list[Offence]) -> list[str]:
    unrated = dict.fromkeys(
        it.name for it in person.gear if statutes.is_unrated_weapon(ctx.book, it)
    )
    return [
        f"Unrated, so yours to judge: {listed(unrated)}." if unrated else "",
        f"{command('gm ask')} lets them roll to hide it. {command('gm set')} gives a permit."
        if offences
        else "",
    ]


def _concealed_gear_lines(ctx: Context, actor: Actor, totals: Totals) -> list[str]:
    names, difficulty = listed(actor.concealed_gear), concealment_difficulty(ctx)
    if not names:
        return []
    if actor.id not in totals:
        return [f"🔒 Concealed, and found only by a roll of {difficulty}: {names}"]
    found = finds_concealed_gear(ctx, actor, totals)
    return [f"{'✅ Found' if found else '❌ Missed'} {names} ({difficulty})"]


def _droid_notes(droid: Droid, sheet: Sheet) -> list[str]:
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


def _concealed_lines(
    ctx: Context, droid: Droid, method: Method | None, total: int | None
) -> list[str]:
    parts = searching.concealed_parts(ctx.book, droid)
    if pack := searching.shielded_pack(ctx.book, droid):
        stowed = listed(it.name for it in droid.secrets.parts if not it.detection)
        inside = f"{stowed}, in its shielded pack" if stowed else "what its shielded pack holds"
        parts = [it for it in parts if it in (*droid.sheet.parts, *droid.secrets.parts)]
        parts.append(replace(pack, name=shortened(inside, MAX_NAME)))
    if method and total is not None:
        found = (_found_line(ctx, it, method, total) for it in parts)
        return section("Concealed", found, bullet="")
    needed = (f"{it.name}: {detection(it) or 'you decide how hard'}" for it in parts)
    return section("What it takes to find", needed)


def _found_line(ctx: Context, part: Part, method: Method, total: int) -> str:
    difficulty = searching.difficulty_of(ctx.book, part, method)
    if difficulty is None:
        return f"❔ {part.name}: " + (
            f"takes {detection(part)}" if part.detection else "you decide"
        )
    found = searching.is_found(ctx.book, part, method, total)
    return f"{'✅ Found' if found else '❌ Missed'} {part.name} ({difficulty})"


def _party_card(
    ctx: Context,
    found: list[Actor],
    method: Method | None,
    totals: Totals,
    page: int,
    turn_to: Callable[[int], Call],
) -> Card:
    shown, at, pages = page_of(found, page, PAGE)
    lines, charged = [], []
    for actor in shown:
        offences = offences_found(ctx, actor, method, totals)
        worst = offences and f"Class {CLASSES[offences[0].severity]}: {offences[0].text}"
        more = len(offences) > 1 and f"{len(offences) - 1} more"
        rolled = actor.id in totals and f"🎲 {totals[actor.id]}"
        mark = "⚠️" if offences else "✅"
        lines.append(joined(f"{mark} {bold(actor.label)}", rolled, worst or "no offence", more))
        charged += [actor.id] if offences and not actor.concealed else []
    post = link("Post charges", post_charges(tuple(charged), method, totals, turn_to(at)))
    each = [link(it.label, scan(it.id, "", method, totals, back=turn_to(at))) for it in shown]
    title = f"{method.title()} on" if method and totals else "Scan of"
    places = list(by_place(ctx, found))
    return private(
        page_title(f"{title} {head_count(found)}", at, pages),
        f"📍 {places[0]}" if len(places) == 1 and places[0] != show_place("") else "",
        *lines,
        buttons=[*([post] if charged else []), *page_buttons(at, at < pages, turn_to)],
        menus=[Menu(hint="Open one", options=each)],
    )


@action("record_offence", Access.GM)
def record_offence(
    ctx: Context,
    droid: str,
    text: str = "",
    severity: int = 5,
    clear: bool = False,
    stolen: int = 0,
) -> Card:
    found = find_droid(ctx, droid)
    if stolen:
        theft = f"theft of {credits(check_range('What was stolen', stolen, 1, MAX_CREDITS))}"
        text = joined(text, theft)
        severity = min(severity, statutes.theft_class(ctx.book, stolen))
    if not (text or clear):
        raise Refusal("Say what it did with the text option, or wipe its record with clear:True.")
    offences = () if clear else found.secrets.offences
    if text:
        offences += (Offence(severity=check_range("A class", severity, 1, 5), text=text),)
    ctx.put(replace(found, secrets=replace(found.secrets, offences=offences)))
    told = f"Class {CLASSES[severity]}: {text}" if text else "Its record is clean."
    return secret(
        f"{found.name}'s record", told, buttons=[Button(label="Scan", call=scan(found.id))]
    )
