"""Finishing a draft, saving one as a model, and producing a model from raw materials."""

from bot.engine.actions import Access, action
from bot.engine.consent import Consent, require
from bot.engine.scene import Scene
from bot.game.common.lookup import find_model, model_label
from bot.game.common.market import approval_note
from bot.game.common.money import balance_line, charge, check_funds, check_quote
from bot.game.common.workers import find_worker, require_worker
from bot.game.droids.acquiring import handed_to, new_droid, pay_for_droid, welcome_droid
from bot.game.shop import fitting
from bot.game.shop.inventory import check_inventory_space
from bot.game.shop.models import check_new_model, save_model
from bot.game.views.sheet import sheet_lines
from bot.game.workshop.blueprints import Blueprint, blueprint_of, check_allowance, tally_lines
from bot.model.cards import Card, Tone, confirm, private, public
from bot.model.records import Design
from bot.model.text import bold, credits, joined
from bot.rules.build import Draft, Mode
from bot.rules.droid import Droid
from bot.rules.model import Model
from bot.rules.names import name_key
from bot.rules.odds import show_chance
from bot.rules.power import switch_on
from bot.rules.refusal import Refusal
from bot.rules.shop import install
from bot.rules.values import replace
from bot.rules.wording import listed


@action("finish_build", Access.PLAY)
def finish_build(scene: Scene, draft: Draft, quoted: int) -> Card:
    """The button carries its draft, so that a GM's yes is for exactly what was shown."""
    if draft != scene.me.draft and not scene.terms.granted:
        raise Refusal("The draft has changed since that card. /workshop build shows it as it is.")
    blueprint = blueprint_of(scene, draft)
    check_allowance(draft, blueprint)
    scene.check_limits(blueprint.chassis)
    lines = (
        _pay_and_assemble(scene, draft, blueprint, quoted)
        if draft.mode.paid
        else _become_character(scene, draft, blueprint)
    )
    if scene.me.draft == draft:
        scene.put(replace(scene.me, draft=None))
    return public(
        f"{scene.me} builds {draft.name}",
        *lines,
        tone=Tone.GOOD,
    )


def rolls_ahead(scene: Scene, draft: Draft, blueprint: Blueprint) -> list[str]:
    if not draft.mode.paid:
        return []
    worker, lines = find_worker(scene, draft.by, None), []
    for item in blueprint.items:
        if planned := install.plan(
            scene.book, blueprint.chassis, item, worker.name, worker.pool_for
        ):
            odds, test = install.odds(scene.book, planned), planned.test
            risk = odds.destroyed and f"destroyed {show_chance(odds.destroyed)}"
            roll = f"{test.pool.code} against {listed(map(str, test.difficulties), 'then')}"
            success = show_chance(odds.success) + (" each" if item.count > 1 else "")
            lines.append(f"🎲 {item.name}: {joined(roll, success, risk)}")
    return lines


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
    require(scene, Consent(text="\n".join((title, *sheet_lines(scene.book, droid.sheet)))))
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
    if quoted is None:
        return private(
            f"Produce {droid.name} ({found.name}) for {credits(price)}?",
            *(f"• {found.materials[each]:,} {each}: {cost:,}" for each, cost in bill.items()),
            approval_note(scene, found.availability),
            balance_line(scene, price),
            buttons=[confirm("Produce", produce(model_label(scene, found), droid.name, price))],
        )
    check_quote(price, quoted)
    check_funds(scene.me, price)
    pay_for_droid(scene, found, droid, price)
    return welcome_droid(scene, droid, scene.me, f"Produced for {credits(price)}.")


def _pay_and_assemble(scene: Scene, draft: Draft, blueprint: Blueprint, quoted: int) -> list[str]:
    check_quote(blueprint.price, quoted)
    check_funds(scene.me, blueprint.price)
    reasons = [
        f"{item.name} is rated {item.availability}" for item in blueprint.items if item.restricted
    ]
    if reasons := reasons + (["it is built from scratch"] if draft.mode is Mode.SCRATCH else []):
        require(
            scene,
            Consent(
                text=f"{scene.me} asks to build {draft.name}\nNote that {listed(reasons)}.",
                details="\n".join(filter(None, tally_lines(draft, blueprint))),
            ),
        )
    worker = find_worker(scene, draft.by, None)
    if blueprint.items:
        require_worker(scene, worker, f"assemble {draft.name}")
    check_inventory_space(scene, len(blueprint.items))
    charge(scene, blueprint.price)
    droid = scene.put(handed_to(scene, blueprint.chassis, scene.me))
    lines = [credits(blueprint.price)]
    for item in blueprint.items:
        droid = scene.get(Droid, droid.id) or droid
        done = fitting.fit_item(
            scene, droid, item, worker, fitting.plan_for(scene, droid, item, worker)
        )
        lines += [bold(fitting.item_label(item)), *done.lines]
    return [*lines, "Until /droid on activates it, whatever goes in is hardwired."]


def _become_character(scene: Scene, draft: Draft, blueprint: Blueprint) -> list[str]:
    lines = [*sheet_lines(scene.book, blueprint.finished.sheet), tally_lines(draft, blueprint)[-1]]
    title = f"{scene.me} asks to play {draft.name}" + (
        ", which owns itself" if draft.owns_itself else ""
    )
    require(scene, Consent(text="\n".join((title, *lines))))
    scene.put(replace(scene.me, free_droid_taken=True))
    droid = handed_to(scene, blueprint.finished, scene.me)
    droid = switch_on(scene.book, droid, scene.now)
    scene.put(replace(droid, is_character=True, owner=None if draft.owns_itself else droid.owner))
    return lines
