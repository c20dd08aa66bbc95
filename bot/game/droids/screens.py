"""A droid's sheet, and the list of droids."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.pipeline import has_access
from bot.game.lookup.actors import find_droid
from bot.game.rights import may_roll_for
from bot.game.rolls.rolling import roll_menu
from bot.game.secrecy import private_view, public_view
from bot.game.views.board import roster_entry
from bot.game.views.dossier import dossier_lines, secret_lines
from bot.game.views.navigation import back_to, page_buttons, page_of, page_title
from bot.game.views.portraits import with_portrait
from bot.game.views.sheet import concealed_line, gear_lines, kind_line, move_line, skill_lines
from bot.game.views.status import status_card
from bot.model.cards import Button, Card, Menu, link, private
from bot.model.text import joined, small
from bot.rules.actors.droid import Droid, Secrets
from bot.rules.droids.movement import plain_drives, special_moves
from bot.rules.names import candidates
from bot.rules.refusal import Refusal

PAGE = 5


@action("show_sheet", Access.VIEW, is_screen=True)
def show_sheet(ctx: Context, droid: str = "") -> Card:
    seen = find_seen(ctx, droid)
    sheet = replace(seen.sheet, drives=plain_drives(ctx.book, seen))
    added = [part.name for part in sheet.parts if part.price]
    cp = f"{seen.cp} CP" if seen.cp else ""
    has_secrets = ctx.is_gm and seen.secrets != Secrets()
    can_roll = has_access(ctx, Access.PLAY) and may_roll_for(ctx, seen)
    return _page(
        ctx,
        seen,
        *skill_lines(sheet),
        small(move_line(sheet, special_moves(ctx.book, seen).items()), cp),
        small(f"Added: {candidates(added, 'and')}") if added else "",
        small("🔒 Its secrets are under Details") if has_secrets else "",
        menus=[roll_menu(ctx, seen)] if can_roll else (),
        buttons=[link("Gear", show_gear(seen.id)), link("Details", show_details(seen.id))],
    )


@action("show_gear", Access.VIEW, is_screen=True)
def show_gear(ctx: Context, droid: str) -> Card:
    seen = find_seen(ctx, droid)
    lines = gear_lines(seen.sheet) or ["It has no gear."]
    return _page(ctx, seen, *lines, concealed_line(seen), buttons=[back_to(show_sheet(seen.id))])


@action("show_details", Access.VIEW, is_screen=True)
def show_details(ctx: Context, droid: str) -> Card:
    seen = find_seen(ctx, droid)
    return _page(
        ctx,
        seen,
        kind_line(seen.sheet),
        *dossier_lines(ctx, seen),
        *(secret_lines(seen) if ctx.is_gm else ()),
        buttons=[back_to(show_sheet(seen.id))],
    )


@action("share_status", Access.PLAY, recorded=False)
def share_status(ctx: Context, droid: str) -> Card:
    seen = public_view(find_droid(ctx, droid))
    if seen is None:
        raise Refusal(
            "That droid is hidden, so it can't be shared. "
            "You can show it to the players with /npc reveal."
        )
    return status_card(ctx, seen)


@action("list_droids", Access.VIEW, is_screen=True)
def list_droids(ctx: Context, page: int = 1) -> Card:
    me = ctx.me.id
    droids = [droid for droid in ctx.all(Droid) if not droid.hidden]
    droids.sort(key=lambda droid: (droid.retired, me not in (droid.owner, droid.player)))
    shown, page, pages = page_of(droids, page, PAGE)
    views = filter(None, (private_view(ctx, droid) for droid in shown))
    entries = [roster_entry(ctx, seen) for seen in views]
    options = [link(droid.name, ctx.registry.hooks.home(droid.id)) for droid in shown]
    return private(
        page_title("Droids", page, pages),
        *(entries or ["Nobody has a droid yet. Each player's first droid is free."]),
        buttons=page_buttons(page, page < pages, list_droids),
        menus=[Menu(hint="Open a droid", options=options)],
    )


def find_seen(ctx: Context, typed: str) -> Droid:
    seen = private_view(ctx, find_droid(ctx, typed))
    assert seen, "nobody finds a droid that they can't see"
    return seen


def _page(
    ctx: Context, seen: Droid, *lines: str, buttons: Sequence[Button], menus: Sequence[Menu] = ()
) -> Card:
    card = private(joined(seen.label, seen.model), *lines, buttons=buttons, menus=menus)
    return with_portrait(ctx, card, seen)
