"""Finishing a draft, saving one as a model, and producing a model from raw materials."""

from contextlib import suppress

from bot.engine.actions import Access, action
from bot.engine.approvals import Approval, require_approval
from bot.engine.context import Context
from bot.game.droids.acquiring import handed_to, new_droid, pay_for_droid, welcome_droid
from bot.game.droids.switching import switch_on_droid
from bot.game.history.browsing import show_entry
from bot.game.lookup.models import find_model, model_label
from bot.game.market import approval_note
from bot.game.money import balance_line, charge, check_funds, check_quote
from bot.game.refusals import FixableRefusal, Remedy
from bot.game.shop.buying import install
from bot.game.shop.deals import item_label, make_job
from bot.game.shop.fitting import Fitting, fit_item
from bot.game.shop.inventory import add_to_inventory, check_inventory_space
from bot.game.shop.models import check_new_model, save_model
from bot.game.shop.quotes import success_of
from bot.game.shop.saving import Miss, misses_of, point_buttons
from bot.game.views.navigation import shown_again, status_button
from bot.game.views.person import replacement_warning
from bot.game.views.sheet import kind_line, move_line, section, sheet_lines, skill_lines
from bot.game.workers import Worker, require_worker
from bot.game.workshop.blueprints import (
    Blueprint,
    blueprint_of,
    builder_of,
    is_within_allowance,
    odds_of,
    part_lines,
    total_line,
    warnings,
)
from bot.model.cards import Button, Card, Tone, link, once_only, private, public
from bot.model.records import Design
from bot.model.text import credits, digest, joined, small, unstyled
from bot.rules.actors.droid import Droid
from bot.rules.actors.model import Model
from bot.rules.droids.power import switch_on
from bot.rules.gear.item import Item
from bot.rules.names import name_key
from bot.rules.refusal import Refusal
from bot.rules.sheet import show_legality
from bot.rules.shop.build import Draft, Mode, past_the_limit
from bot.rules.values import replace
from bot.rules.wording import agreeing, counted, listed, shortened


@action("finish_build", Access.PLAY)
def finish_build(ctx: Context, draft: Draft, quoted: int, terms: str = "") -> Card:
    """The button carries its draft, so that a GM's yes is for exactly what was shown."""
    if draft != ctx.me.draft and not ctx.terms.granted:
        raise FixableRefusal("The draft has changed since that card.", Remedy.OPEN_DRAFT)
    blueprint = blueprint_of(ctx, draft)
    stale = draft.mode.paid and (
        quoted != blueprint.price or terms not in ("", terms_of(ctx, draft, blueprint))
    )
    if stale and not ctx.terms.granted:
        raise FixableRefusal(
            "The price or the odds have changed, so nothing was built.", Remedy.OPEN_DRAFT
        )
    if not is_within_allowance(draft, blueprint):
        raise FixableRefusal(
            "The draft comes to more than a player character has.", Remedy.OPEN_DRAFT
        )
    ctx.check_limits(blueprint.chassis)
    card = (
        _pay_and_assemble(ctx, draft, blueprint, quoted)
        if draft.mode.paid
        else _become_character(ctx, draft, blueprint)
    )
    if ctx.me.draft == draft:
        ctx.put(replace(ctx.me, draft=None))
    return card


def terms_of(ctx: Context, draft: Draft, blueprint: Blueprint) -> str:
    return digest([str(each) for each in odds_of(ctx, draft, blueprint)])[:8]


@action("save_design", Access.PLAY)
def save_design(ctx: Context, draft: Draft) -> Card:
    blueprint = blueprint_of(ctx, replace(draft, by=""))
    droid = blueprint.finished
    ratings = [
        droid.availability,
        *(item.availability for item in blueprint.items if item.restricted),
    ]
    worst = max(ratings, key=lambda rating: rating.strip("1234,"))
    model = Model(
        name=draft.name, sheet=droid.sheet, price=droid.price, availability=worst, lease=droid.lease
    )
    check_new_model(ctx, model.name)
    title = f"{ctx.me} asks to add {model.name} to the Datalog at {credits(droid.price)}"
    require_approval(
        ctx, Approval(text="\n".join((title, *sheet_lines(droid.sheet))), topic="design")
    )
    return save_model(ctx, Design(id=ctx.randomness.new_id(), model=model, hidden=ctx.is_gm))


@action("produce", Access.PLAY, is_screen=True)
def produce(ctx: Context, model: str, name: str, quoted: int | None = None) -> Card:
    found, book = find_model(ctx, model), ctx.book
    groups = found.groups or tuple(filter(None, (each.strip() for each in found.maker.split("/"))))
    if not {name_key(group) for group in groups} & {name_key(group) for group in ctx.me.groups}:
        who = f"a member of {listed(groups, 'or')}" if groups else "a member of a listed group"
        raise Refusal(f"Only {who} can produce the {found.name}. The GM sets groups: /gm set.")
    if not found.materials:
        raise Refusal(
            f"The {found.name} has no raw materials listed. The GM lists them: /gm model."
        )
    priced = [each for each in book.rows("materials") if book.peek("materials", each)]
    if unpriced := [each for each in found.materials if each not in priced]:
        raise Refusal(
            f"There is no price yet for {listed(unpriced)}. The GM sets one: /gm table set."
        )
    bill = {each: count * book.number("materials", each) for each, count in found.materials.items()}
    droid, price = new_droid(ctx, replace(found, lease=0), name), sum(bill.values())
    check_funds(ctx.me, price)
    if quoted != price and not ctx.terms.granted:
        card = private(
            f"Produce {droid.name} ({found.name}) for {credits(price)}?",
            *(f"• {found.materials[each]:,} {each}: {cost:,}" for each, cost in bill.items()),
            approval_note(ctx, found.availability),
            balance_line(ctx, price),
            buttons=[once_only("Produce", produce(model_label(ctx, found), droid.name, price))],
        )
        return card if quoted is None else shown_again(card)
    check_quote(price, quoted or 0)
    pay_for_droid(ctx, found, droid, price)
    return welcome_droid(ctx, droid, ctx.me, f"produced for {credits(price)}")


def _pay_and_assemble(ctx: Context, draft: Draft, blueprint: Blueprint, quoted: int) -> Card:
    check_quote(blueprint.price, quoted)
    check_funds(ctx.me, blueprint.price)
    reasons = [
        f"{agreeing(item.name, 'is', 'are')} {show_legality(item.availability)}"
        for item in blueprint.items
        if item.restricted
    ]
    reasons += past_the_limit(ctx.book, draft)
    if reasons := reasons + (["it is built from scratch"] if draft.mode is Mode.SCRATCH else []):
        bill = (
            *part_lines(draft, blueprint, odds_of(ctx, draft, blueprint)),
            total_line(draft, blueprint),
        )
        require_approval(
            ctx,
            Approval(
                text="\n".join(
                    (f"{ctx.me} asks to build {draft.name}", f"Note that {listed(reasons)}.", *bill)
                ),
                topic="build",
            ),
        )
    worker = builder_of(ctx, draft)
    if blueprint.items:
        require_worker(ctx, worker, f"assemble {draft.name}")
    check_inventory_space(ctx, len(blueprint.items))
    charge(ctx, blueprint.price)
    droid = ctx.put(handed_to(ctx, blueprint.chassis, ctx.me))
    fittings, misses = [], list[Miss]()
    for item in blueprint.items:
        droid = ctx.latest(droid)
        done, missed = _fit_or_keep(ctx, droid, item, worker)
        fittings.append((item, done))
        misses += missed
    saves = point_buttons(ctx, misses, named=True)
    failed = sum(done.installed < item.count for item, done in fittings)
    kept = [done.kept for _, done in fittings if done.kept]
    card = public(
        f"{ctx.me} builds {draft.name}"
        + (f": {counted(failed, 'install')} failed" if failed else ""),
        *(_fitting_line(item, done) for item, done in fittings),
        "Until it is first switched on, whatever goes in is hardwired.",
        small(credits(blueprint.price)),
        tone=Tone.PLAIN if failed else Tone.GOOD,
        buttons=[
            *saves,
            *(_try_again(ctx, droid, item, worker) for item in kept[: 3 - len(saves)]),
            *([link("Dice", show_entry(ctx.ledger.next_ref))] if fittings else []),
            link("Switch on", switch_on_droid(droid.id)),
            status_button(ctx, droid),
        ],
    )
    rolls = (
        line
        for item, done in fittings
        for line in section(item_label(item), map(unstyled, (*done.lines, *done.dice)), bullet="")
    )
    return replace(card, logged="\n".join((card.text, *rolls)))


def _fitting_line(item: Item, done: Fitting) -> str:
    if 0 < done.installed < item.count:
        return f"⚠️ {done.title} ({done.installed} of {item.count} datacards went in)"
    return f"{'✅' if done.installed else '❌'} {done.title}"


def _fit_or_keep(
    ctx: Context, droid: Droid, item: Item, worker: Worker
) -> tuple[Fitting, list[Miss]]:
    """An earlier miss can leave an item unfit. A refusal now would give the dice a second try."""
    try:
        job = make_job(ctx, droid, item, worker)
    except Refusal as refused:
        add_to_inventory(ctx, item)
        return Fitting(f"{item_label(item)} waits in the inventory", [str(refused)], kept=item), []
    done = fit_item(ctx, job)
    return done, misses_of(job, done)


def _try_again(ctx: Context, droid: Droid, item: Item, worker: Worker) -> Button:
    """It leads to a quote, since only one of a card's one-tap buttons can be pressed."""
    odds = ""
    with suppress(Refusal):  # the quote says why it can't go in now
        plan = make_job(ctx, ctx.latest(droid), item, worker).plan
        odds = success_of(ctx, plan) if plan else ""
    label = joined(f"Try again: {shortened(item.name, 50)}", odds)
    return link(label, install(item.name, droid.id, worker.by, doublings=worker.effort.doublings))


def _become_character(ctx: Context, draft: Draft, blueprint: Blueprint) -> Card:
    sheet = blueprint.finished.sheet
    title = f"{ctx.me} asks to play {draft.name}" + ", which owns itself" * draft.owns_itself
    lines = (title, total_line(draft, blueprint), *warnings(draft, blueprint), *sheet_lines(sheet))
    warning = replacement_warning(ctx.me)
    require_approval(ctx, Approval(text="\n".join((*lines, warning)), topic="build"))
    ctx.put(replace(ctx.me, free_droid_taken=True, trusted=True))
    droid = switch_on(ctx.book, handed_to(ctx, blueprint.finished, ctx.me), ctx.now)
    ctx.put(replace(droid, is_character=True, owner=None if draft.owns_itself else droid.owner))
    return public(
        f"{ctx.me} builds {draft.name}, and plays it",
        warning,
        *skill_lines(sheet),
        small(kind_line(sheet), move_line(sheet)),
        tone=Tone.GOOD,
        buttons=[status_button(ctx, droid)],
    )
