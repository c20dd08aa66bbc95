"""/character sheet: a character's or an NPC's, as far as the member may see it."""

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import has_access
from bot.game.characters.describing import describe_character
from bot.game.characters.improving import improve_character
from bot.game.lookup.actors import find_person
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
from bot.game.views.sheet import concealed_line, section
from bot.model.cards import Button, Card, link, private
from bot.model.text import joined, small
from bot.rules.actors.person import Person
from bot.rules.actors.person_sheet import PersonSheet
from bot.rules.dice.pips import show_code
from bot.rules.values import replace
from bot.rules.wording import listed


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
