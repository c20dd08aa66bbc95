"""Finishing a draft, saving one as a model, and producing a model from raw materials."""

from contextlib import suppress

from bot.engine.actions import Access, action
from bot.engine.consent import Consent, require
from bot.engine.scene import Scene
from bot.game.common.market import approval_note
from bot.game.common.model_lookup import find_model, model_label
from bot.game.common.money import balance_line, charge, check_funds, check_quote
from bot.game.common.remedies import Fixable, Remedy
from bot.game.common.workers import Worker, require_worker
from bot.game.droids.acquiring import handed_to, new_droid, pay_for_droid, welcome_droid
from bot.game.droids.switching import switch_on_droid
from bot.game.history.browsing import show_entry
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
from bot.model.cards import Button, Card, Tone, confirm, link, private, public
from bot.model.records import Design
from bot.model.text import credits, digest, joined, small, unstyled
from bot.rules.build import Draft, Mode, past_the_limit
from bot.rules.droid import Droid
from bot.rules.item import Item
from bot.rules.model import Model
from bot.rules.names import name_key
from bot.rules.power import switch_on
from bot.rules.refusal import Refusal
from bot.rules.sheet import show_legality
from bot.rules.values import replace
from bot.rules.wording import agreeing, counted, listed, shortened


@action("finish_build", Access.PLAY)
def finish_build(scene: Scene, draft: Draft, quoted: int, terms: str = "") -> Card:
    """The button carries its draft, so that a GM's yes is for exactly what was shown."""
    if draft != scene.me.draft and not scene.terms.granted:
        raise Fixable("The draft has changed since that card.", Remedy.OPEN_DRAFT)
    blueprint = blueprint_of(scene, draft)
    stale = draft.mode.paid and (
        quoted != blueprint.price or terms not in ("", terms_of(scene, draft, blueprint))
    )
    if stale and not scene.terms.granted:
        raise Fixable(
            "The price or the odds have changed, so nothing was built.", Remedy.OPEN_DRAFT
        )
    if not is_within_allowance(draft, blueprint):
        raise Fixable("The draft comes to more than a player character has.", Remedy.OPEN_DRAFT)
    scene.check_limits(blueprint.chassis)
    card = (
        _pay_and_assemble(scene, draft, blueprint, quoted)
        if draft.mode.paid
        else _become_character(scene, draft, blueprint)
    )
    if scene.me.draft == draft:
        scene.put(replace(scene.me, draft=None))
    return card


def terms_of(scene: Scene, draft: Draft, blueprint: Blueprint) -> str:
    return digest([str(each) for each in odds_of(scene, draft, blueprint)])[:8]


@action("save_design", Access.PLAY)
def save_design(scene: Scene, draft: Draft) -> Card:
    blueprint = blueprint_of(scene, replace(draft, by=""))
    droid = blueprint.finished
    ratings = [
        droid.availability,
        *(item.availability for item in blueprint.items if item.restricted),
    ]
    worst = max(ratings, key=lambda rating: rating.strip("1234,"))
    model = Model(
        name=draft.name, sheet=droid.sheet, price=droid.price, availability=worst, lease=droid.lease
    )
    check_new_model(scene, model.name)
    title = f"{scene.me} asks to add {model.name} to the Datalog at {credits(droid.price)}"
    require(scene, Consent(text="\n".join((title, *sheet_lines(droid.sheet))), topic="design"))
    return save_model(scene, Design(id=scene.randomness.new_id(), model=model, hidden=scene.is_gm))


@action("produce", Access.PLAY, is_screen=True)
def produce(scene: Scene, model: str, name: str, quoted: int | None = None) -> Card:
    found, book = find_model(scene, model), scene.book
    groups = found.groups or tuple(filter(None, (each.strip() for each in found.maker.split("/"))))
    if not {name_key(group) for group in groups} & {name_key(group) for group in scene.me.groups}:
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
    droid, price = new_droid(scene, replace(found, lease=0), name), sum(bill.values())
    check_funds(scene.me, price)
    if quoted != price and not scene.terms.granted:
        card = private(
            f"Produce {droid.name} ({found.name}) for {credits(price)}?",
            *(f"• {found.materials[each]:,} {each}: {cost:,}" for each, cost in bill.items()),
            approval_note(scene, found.availability),
            balance_line(scene, price),
            buttons=[confirm("Produce", produce(model_label(scene, found), droid.name, price))],
        )
        return card if quoted is None else shown_again(card)
    check_quote(price, quoted or 0)
    pay_for_droid(scene, found, droid, price)
    return welcome_droid(scene, droid, scene.me, f"produced for {credits(price)}")


def _pay_and_assemble(scene: Scene, draft: Draft, blueprint: Blueprint, quoted: int) -> Card:
    check_quote(blueprint.price, quoted)
    check_funds(scene.me, blueprint.price)
    reasons = [
        f"{agreeing(item.name, 'is', 'are')} {show_legality(item.availability)}"
        for item in blueprint.items
        if item.restricted
    ]
    reasons += past_the_limit(scene.book, draft)
    if reasons := reasons + (["it is built from scratch"] if draft.mode is Mode.SCRATCH else []):
        bill = (
            *part_lines(draft, blueprint, odds_of(scene, draft, blueprint)),
            total_line(draft, blueprint),
        )
        require(
            scene,
            Consent(
                text=f"{scene.me} asks to build {draft.name}\nNote that {listed(reasons)}.",
                details="\n".join(filter(None, bill)),
                topic="build",
            ),
        )
    worker = builder_of(scene, draft)
    if blueprint.items:
        require_worker(scene, worker, f"assemble {draft.name}")
    check_inventory_space(scene, len(blueprint.items))
    charge(scene, blueprint.price)
    droid = scene.put(handed_to(scene, blueprint.chassis, scene.me))
    fittings, misses = [], list[Miss]()
    for item in blueprint.items:
        droid = scene.latest(droid)
        done, missed = _fit_or_keep(scene, droid, item, worker)
        fittings.append((item, done))
        misses += missed
    saves = point_buttons(scene, misses, named=True)
    failed = sum(done.installed < item.count for item, done in fittings)
    kept = [done.kept for _, done in fittings if done.kept]
    card = public(
        f"{scene.me} builds {draft.name}"
        + (f": {counted(failed, 'install')} failed" if failed else ""),
        *(_fitting_line(item, done) for item, done in fittings),
        "Until it is first switched on, whatever goes in is hardwired.",
        small(credits(blueprint.price)),
        tone=Tone.PLAIN if failed else Tone.GOOD,
        buttons=[
            *saves,
            *(_try_again(scene, droid, item, worker) for item in kept[: 3 - len(saves)]),
            *([link("Dice", show_entry(scene.ledger.next_ref))] if fittings else []),
            link("Switch on", switch_on_droid(droid.id)),
            status_button(scene, droid),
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
    scene: Scene, droid: Droid, item: Item, worker: Worker
) -> tuple[Fitting, list[Miss]]:
    """An earlier miss can leave an item unfit. A refusal now would give the dice a second try."""
    try:
        job = make_job(scene, droid, item, worker)
    except Refusal as refused:
        add_to_inventory(scene, item)
        return Fitting(f"{item_label(item)} waits in the inventory", [str(refused)], kept=item), []
    done = fit_item(scene, job)
    return done, misses_of(job, done)


def _try_again(scene: Scene, droid: Droid, item: Item, worker: Worker) -> Button:
    """It leads to a quote, since only one of a card's one-tap buttons can be pressed."""
    odds = ""
    with suppress(Refusal):  # the quote says why it can't go in now
        plan = make_job(scene, scene.latest(droid), item, worker).plan
        odds = success_of(scene, plan) if plan else ""
    label = joined(f"Try again: {shortened(item.name, 50)}", odds)
    return link(label, install(item.name, droid.id, worker.by, doublings=worker.effort.doublings))


def _become_character(scene: Scene, draft: Draft, blueprint: Blueprint) -> Card:
    sheet = blueprint.finished.sheet
    title = f"{scene.me} asks to play {draft.name}" + ", which owns itself" * draft.owns_itself
    lines = (title, total_line(draft, blueprint), *warnings(draft, blueprint), *sheet_lines(sheet))
    warning = replacement_warning(scene.me)
    require(scene, Consent(text="\n".join(lines), details=warning, topic="build"))
    scene.put(replace(scene.me, free_droid_taken=True, trusted=True))
    droid = switch_on(scene.book, handed_to(scene, blueprint.finished, scene.me), scene.now)
    scene.put(replace(droid, is_character=True, owner=None if draft.owns_itself else droid.owner))
    return public(
        f"{scene.me} builds {draft.name}, and plays it",
        warning,
        *skill_lines(sheet),
        small(kind_line(sheet), move_line(sheet)),
        tone=Tone.GOOD,
        buttons=[status_button(scene, droid)],
    )
