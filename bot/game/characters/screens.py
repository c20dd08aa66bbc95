"""/me: a member's character."""

from contextlib import suppress

from bot.engine.actions import Access, action
from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.engine.pipeline import check_access, has_access
from bot.game.characters.describing import describe_character
from bot.game.characters.skills import improve_character
from bot.game.lookup.actors import droid_character_of, find_person, find_skill, my_droids
from bot.game.money import spend_cp
from bot.game.places import carrier_of, whereabouts
from bot.game.requests.waiting import MOST_LISTED, request_line, request_menu
from bot.game.rights import find_played_actor
from bot.game.rolls.menus import roll_menu
from bot.game.secrecy import with_gear_in_view
from bot.game.views.navigation import back_to
from bot.game.views.person import (
    ability_lines,
    about_line,
    carried_lines,
    figures_line,
    hurt_line,
    person_skill_lines,
)
from bot.game.views.sheet import concealed_line, inventory_line, section
from bot.model.cards import Button, Card, Input, form_card, link, private, public
from bot.model.character import Character
from bot.model.records import Request
from bot.model.text import credits, joined, small, with_commands
from bot.rules.actors.droid import Droid
from bot.rules.actors.improvement import (
    MAX_CODE,
    Improvement,
    check_prerequisites,
    improve_person,
    present_code,
)
from bot.rules.actors.person import Person
from bot.rules.actors.person_sheet import PersonSheet
from bot.rules.dice.pips import DIE, read_code, show_code
from bot.rules.names import candidates
from bot.rules.refusal import Refusal
from bot.rules.values import replace
from bot.rules.wording import counted, first_few, listed


@action("show_me", Access.VIEW, is_screen=True)
def show_me(
    ctx: Context,
    skill: str = "",
    code: str = "",
    droid: str = "",
    pings: bool | None = None,
    away: bool | None = None,
) -> Card:
    me = ctx.me
    me = replace(
        me,
        default_droid=_find_default(ctx, droid) if droid else me.default_droid,
        pings=me.pings if pings is None else pings,
        away=me.away if away is None else away,
    )
    if me != ctx.me:
        ctx.put_untracked(me)
    if skill or code:
        check_access(ctx, Access.PLAY)
        return _set_skill(ctx, skill, code)
    waiting = [each for each in ctx.all(Request) if me.id in (each.asker, each.addressee)]
    buttons = [
        link("Mute pings" if me.pings else "Allow pings", show_me(pings=not me.pings)),
        link("I am back" if me.away else "I am away", show_me(away=not me.away)),
    ]
    if has_access(ctx, Access.PLAY) and not droid_character_of(ctx, me):
        buttons[:0] = [link("Sheet", show_person()), link("Set a skill", set_my_skill())]
    return private(
        joined(droid_character_of(ctx, me) or me, ctx.campaign.name),
        *character_lines(ctx, me),
        *_droid_lines(ctx),
        *section(
            "Waiting", first_few([request_line(it) for it in waiting], MOST_LISTED), bullet=""
        ),
        menus=[request_menu(ctx, "Open a request", waiting)],
        buttons=buttons,
    )


@action("set_my_skill", Access.PLAY)
def set_my_skill(ctx: Context, skill: str = "", code: str = "") -> Card:
    if skill or code:
        return _set_skill(ctx, skill, code)
    return form_card(
        "Set one of your skills",
        set_my_skill(),
        Input(name="skill", label="Skill", length=80, required=True, example="droid programming"),
        Input(name="code", label="Dice", length=20, required=True, example="3D+1"),
    )


def character_lines(ctx: Context, character: Character) -> list[str]:
    skills = person_skill_lines(ctx.book, character.as_sheet())
    location, itself = whereabouts(ctx, character).name, droid_character_of(ctx, character)
    untrained = show_code(ctx.book.pips("figures", "untrained character"))
    return [
        joined(
            credits(character.credits),
            f"{(itself or character).cp} CP",
            (force := (itself or character).force_points) and counted(force, "Force Point"),
            (carrier := carrier_of(ctx, character)) and f"Carried by {carrier.name}",
            location and f"📍 {location}",
        ),
        hurt_line(ctx.book, character),
        *(
            [f"You play {itself.name}, and roll its skills."]
            if itself
            else skills or [f"No skills are set, so you roll {untrained}."]
        ),
        f"Inventory: {inventory_line(character)}" if character.inventory else "",
        f"Member of {listed(character.groups)}" if character.groups else "",
        small(
            f"Pings {'on' if character.pings else 'off'}",
            character.away and "Away: the GM answers for you",
            character.benched and "Benched",
        ),
    ]


def _find_default(ctx: Context, typed: str) -> str:
    found = find_played_actor(ctx, typed)
    if not (isinstance(found, Droid) or found.id == ctx.me.id):
        raise Refusal("Your default is one of your droids, or me.")
    return found.id


def _droid_lines(ctx: Context) -> list[str]:
    default = ctx.me.default_droid
    names = [droid.name + (" (default)" if droid.id == default else "") for droid in my_droids(ctx)]
    free = not ctx.me.free_droid_taken and with_commands("Your first droid is free: /droid add.")
    return [
        f"Droids: {candidates(names, 'and')}" if names else "",
        "Your rolls and posts are your character's by default." * (default == ctx.me.id),
        free or "",
    ]


def _set_skill(ctx: Context, skill: str, code: str) -> Card:
    if not (skill and code):
        raise Refusal("Give both a skill and its code, such as skill:droid repair code:4D.")
    if itself := droid_character_of(ctx, ctx.me):
        raise Refusal(
            f"Your character is {itself.name}. /buy and /workshop improve raise its skills."
        )
    me, name, pips = ctx.me, find_skill(ctx, skill, ctx.me.skills), read_code(code)
    if not DIE <= pips <= MAX_CODE:
        raise Refusal(
            f"A character's skill is from 1D to {show_code(MAX_CODE)}, not {show_code(pips)}."
        )
    check_prerequisites(ctx.book, me, name)
    old = me.skills.get(name)
    if old == pips:
        raise Refusal(f"Your {name} is already {show_code(pips)}.")
    # Until a character has a name or an approved sheet, it is being typed in, a skill at a time.
    is_new = old is None and not (me.profile.name or me.approved or me.fight)
    is_free = is_new and pips <= ctx.book.pips("figures", "free first skill")
    paid = None if is_free else _ask_to_change(ctx, name, pips)
    if paid is None:
        ctx.put(replace(me, skills=me.skills | {name: pips}))
        return public(f"{me} has {name} {show_code(pips)}")
    spend_cp(ctx, replace(me, skills=paid.skills), paid.cost)
    return public(f"{me} has {name} {show_code(pips)}", small(f"{paid.cost} CP"))


def _ask_to_change(ctx: Context, name: str, pips: int) -> Improvement | None:
    """A raise is paid for if it can be. Otherwise the GM is told what is being asked for free."""
    me, raised = ctx.me, None
    old = present_code(ctx.book, me, name)
    with suppress(Refusal):  # it may be no raise
        raised = improve_person(ctx.book, me, name, pips)
    paid = raised if raised and raised.cost <= me.cp else None
    terms = ""
    if raised:
        terms = (
            f"It takes {raised.cost} CP." if paid else f"It is free, though worth {raised.cost} CP."
        )
    change = f"{name} from {show_code(old)} to {show_code(pips)}"
    text = "\n".join(filter(None, (f"{me} asks to change their {change}", terms)))
    require_approval(
        ctx, Approval(topic="skill", terms={"old": old, "is_paid": bool(paid)}, text=text)
    )
    return paid


@action("show_person", Access.VIEW, is_screen=True)
def show_person(ctx: Context, who: str = "") -> Card:
    found = find_person(ctx, who)
    sheet, own = _as_seen(ctx, found), found.id == ctx.me.id
    plays = (own or ctx.is_gm) and has_access(ctx, Access.PLAY)
    skills = person_skill_lines(ctx.book, sheet)
    untrained = show_code(ctx.book.pips("figures", "untrained character"))
    card = private(
        joined(found.label, about_line(found.profile)),
        hurt_line(ctx.book, found),
        *(skills or [f"No skills are set, so every roll is {untrained}."]),
        small(figures_line(sheet)),
        menus=[roll_menu(ctx, found)] if plays else (),
        buttons=[link("Gear", show_person_gear(found.id)), *_own_buttons(ctx) * (own and plays)],
    )
    return replace(card, portrait=found.portrait)


@action("show_person_gear", Access.VIEW, is_screen=True)
def show_person_gear(ctx: Context, who: str) -> Card:
    found = find_person(ctx, who)
    sheet = _as_seen(ctx, found)
    return private(
        joined(found.label, about_line(found.profile)),
        *(carried_lines(sheet.carried) or ["No gear."]),
        concealed_line(with_gear_in_view(ctx, found)),
        *section("Permits", [listed(with_gear_in_view(ctx, found).permits)], bullet=""),
        *ability_lines(sheet.profile),
        *section("Notes", [sheet.profile.notes], bullet=""),
        buttons=[back_to(show_person(found.id))],
    )


def _own_buttons(ctx: Context) -> list[Button]:
    improving = [link("Improve", improve_character())] if ctx.me.cp else []
    return [*improving, link("Name and portrait", describe_character())]


def _as_seen(ctx: Context, person: Person) -> PersonSheet:
    """Credits and notes are for its player and the GM."""
    sheet = with_gear_in_view(ctx, person).as_sheet()
    if ctx.is_gm or person.id == ctx.me.id:
        return sheet
    return replace(sheet, credits=None, profile=replace(sheet.profile, notes=""))
