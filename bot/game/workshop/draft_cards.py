"""The cards of a draft: what it comes to, and the menus that change it."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.context import Context
from bot.game.lookup.models import all_models
from bot.game.market import house_rules_note, is_forbidden
from bot.game.money import balance_line, can_afford
from bot.game.shop.shelves import shelf_menus, shelves
from bot.game.views.navigation import back_to
from bot.game.views.paging import page_buttons, page_of, page_title
from bot.game.views.person import replacement_warning
from bot.game.views.sheet import best_skills, kind_line, move_line, section, skill_lines
from bot.game.views.workers import terms_line, time_button, worker_menu
from bot.game.workers import Worker
from bot.game.workshop.blueprints import (
    Blueprint,
    blueprint_of,
    builder_of,
    is_within_allowance,
    next_missing_option,
    odds_of,
    part_lines,
    plans_of,
    total_line,
    warnings,
)
from bot.game.workshop.building import finish_build, save_design, terms_of
from bot.game.workshop.draft_changes import offer_for, removals
from bot.model.calls import Call
from bot.model.cards import MOST_OPTIONS, Button, Card, Menu, Tone, link, once_only, private
from bot.model.text import bold, joined, small, with_commands
from bot.rules.clock import show_duration
from bot.rules.dice.odds import show_rough_chance
from bot.rules.jobs.skill_tests import pass_chance
from bot.rules.names import pick_word
from bot.rules.refusal import Refusal
from bot.rules.shop import install
from bot.rules.shop.build import Draft, Mode, past_the_limit


@dataclass(frozen=True)
class DraftCalls:
    """The actions that a card leads to. They show these cards, so they are handed in."""

    change: Callable[..., Call]
    basics: Callable[[bool], Call]
    shelf: Callable[..., Call]
    add: Callable[[str], Call]
    attributes: Call
    builder: Call
    discard: Call


def start_card(calls: DraftCalls) -> Card:
    return private(
        "Build a droid",
        f"{bold('A droid I own')} is paid for in credits, and its parts are rolled in.",
        f"{bold('A droid I play')} is your character. It is free, with the GM's yes.",
        buttons=[
            link("A droid I own", calls.basics(False)),
            link("A droid I play", calls.basics(True)),
        ],
    )


def draft_card(calls: DraftCalls, ctx: Context, draft: Draft) -> Card:
    title, lacks = f"Draft: {draft.name or 'a new droid'}", next_missing_option(draft)
    basics = Button(
        label="Name and kind", call=calls.basics(not draft.mode.paid), tone=Tone.WAITING
    )
    if lacks == "model":
        return private(
            title,
            "Which model?",
            menus=_model_menus(calls, ctx, draft),
            buttons=[basics, _discard(calls)],
        )
    if lacks == "degree":
        return private(
            title, "It needs a degree, which is its kind.", buttons=[basics, _discard(calls)]
        )
    blueprint = blueprint_of(ctx, draft)
    droid, odds = blueprint.finished, odds_of(ctx, draft, blueprint)
    ready = is_within_allowance(draft, blueprint) and (
        not draft.mode.paid or can_afford(ctx, blueprint.price)
    )
    finish = finish_build(draft, blueprint.price, terms_of(ctx, draft, blueprint))
    told, time = _effort(calls, ctx, draft, blueprint)
    buttons = [
        basics if lacks else ready and once_only("Build" if draft.mode.paid else "Submit", finish),
        draft.mode is not Mode.STOCK and link("Attributes", calls.attributes),
        *time,
        not lacks and link("Save as model", save_design(draft)),
        _discard(calls),
    ]
    to_add = shelf_menus(
        ctx.book, lambda it: offer_for(ctx, draft, droid, it), calls.shelf, "Add a skill"
    )
    over = past_the_limit(ctx.book, draft)
    return private(
        title,
        total_line(draft, blueprint),
        *warnings(draft, blueprint, odds),
        f"It needs the GM's yes: {over[0]}" if over and not ctx.is_gm else "",
        balance_line(ctx, blueprint.price) if draft.mode.paid else replacement_warning(ctx.me),
        *skill_lines(droid.sheet),
        *section("Parts", part_lines(draft, blueprint, odds), bullet=""),
        *told,
        small(kind_line(droid.sheet), move_line(droid.sheet)),
        house_rules_note(ctx),
        menus=[*to_add, _change_menu(calls, draft)],
        buttons=[button for button in buttons if button],
    )


def unbuildable_card(calls: DraftCalls, draft: Draft, refused: Refusal) -> Card:
    title, menus = "Your draft can't be built as it stands", [_change_menu(calls, draft)]
    return private(title, with_commands(str(refused)), menus=menus, buttons=[_discard(calls)])


def shelf_card(calls: DraftCalls, ctx: Context, draft: Draft, shelf: str, page: int) -> Card:
    droid, held = blueprint_of(ctx, draft).finished, shelves(ctx.book)
    listed = held[pick_word(shelf, held, "shelf")]
    offers = [(it.name, about) for it in listed if (about := offer_for(ctx, draft, droid, it))]
    shown, page, pages = page_of(offers, page, MOST_OPTIONS)
    return private(
        page_title(f"{shelf} for {droid.name}", page, pages),
        menus=[
            Menu(
                hint="Choose one",
                options=[link(it, calls.add(it), about) for it, about in shown],
            )
        ],
        buttons=[
            *page_buttons(page, page < pages, lambda to: calls.shelf(shelf, to)),
            back_to(calls.change()),
        ],
    )


def builder_card(calls: DraftCalls, ctx: Context, draft: Draft) -> Card:
    blueprint, chosen = blueprint_of(ctx, draft), builder_of(ctx, draft)

    def assess(worker: Worker) -> str:
        if any(is_forbidden(ctx, it.availability, worker) for it in blueprint.items):
            raise Refusal(f"{worker.name} can't get all of its parts here.")
        plans = filter(None, plans_of(ctx, draft, blueprint, worker))
        worst = min((install.odds(ctx.book, it).success for it in plans), default=None)
        odds = worst is not None and f"{show_rough_chance(worst)} on the hardest part"
        return joined(odds, worker.hired and "for a fee")

    menu = worker_menu(ctx, None, chosen, assess, lambda it: calls.change(by=it.by))
    return private(
        f"Who builds {blueprint.chassis.name}?", menus=[menu], buttons=[back_to(calls.change())]
    )


def _effort(
    calls: DraftCalls, ctx: Context, draft: Draft, blueprint: Blueprint
) -> tuple[list[str], list[Button]]:
    """The builder's terms and time, and the button that changes the time."""
    if not draft.mode.paid:
        return [], []
    worker = builder_of(ctx, draft)
    plans = zip(blueprint.items, plans_of(ctx, draft, blueprint, worker), strict=True)
    rolled = [(item, plan) for item, plan in plans if plan]
    if not rolled:
        return [], []
    longest = show_duration(max(plan.seconds * item.count for item, plan in rolled))
    wait = f"Its parts wait on the bench, up to {longest}. Switch it on after that"
    worst = min(pass_chance(ctx.book, plan.test) for _, plan in rolled)
    return (
        [terms_line(worker, worker.name), small(worker.effort.doublings and wait)],
        time_button(ctx, worker, worst, lambda it: calls.change(doublings=it.effort.doublings)),
    )


def _discard(calls: DraftCalls) -> Button:
    return Button(label="Discard", call=calls.discard, tone=Tone.BAD)


def _change_menu(calls: DraftCalls, draft: Draft) -> Menu:
    options = [link("Name, kind and size", calls.basics(not draft.mode.paid))]
    if draft.mode.paid and not next_missing_option(draft):
        options.append(link("Who builds it", calls.builder))
    options += (
        link(f"Remove {name}", calls.change(remove=name)) for (name, *_), _ in removals(draft)
    )
    return Menu(hint="Change or remove", options=options)


def _model_menus(calls: DraftCalls, ctx: Context, draft: Draft) -> list[Menu]:
    options = [
        link(label, calls.change(model=label), best_skills(model.sheet, 3))
        for label, model in all_models(ctx).items()
        if draft.degree in (None, model.sheet.degree)
    ]
    starts = range(0, len(options), MOST_OPTIONS)[:3]
    return [
        Menu(hint="Start from a model", options=options[at : at + MOST_OPTIONS]) for at in starts
    ]
