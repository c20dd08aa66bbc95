"""The words of the shop's quotes and results, and the choices that a quote offers."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from bot.game.harm.cards import totals_line
from bot.game.jobs.cards import HARDER, terms_line
from bot.game.jobs.runner import Estimate, Roll
from bot.game.views.rolls import needs_line, pool_line, result_line
from bot.game.views.sheet import part_figures
from bot.model.calls import Call
from bot.model.cards import Button, Card, Input, Menu, form_card, link, private
from bot.model.text import bold, credits, joined, small
from bot.rules.actors.droid import Droid
from bot.rules.book import Book
from bot.rules.clock import show_duration
from bot.rules.dice.odds import show_rough_chance
from bot.rules.dice.pips import show_code
from bot.rules.droids.fittings import hardware_note
from bot.rules.gear.item import Item, Order, WareKind
from bot.rules.jobs.attempts import Jolt, Loss, Mishap, odds
from bot.rules.sheet import Harm
from bot.rules.shop.hardware import NEW, SEARCH_SENSOR, has_one_to_upgrade
from bot.rules.shop.ware import Listing, NeedsOption
from bot.rules.wording import counted, with_article

LONG_SHOT = Fraction(1, 20)
_DETECTS = ("heat", "motion", "life forms", "energy", "comm signals", "metal")
_BACK_IN_INVENTORY = "It is back in the inventory. The next try is one level harder."


def item_label(item: Item) -> str:
    if item.kind is WareKind.SKILLWARE:
        return f"{item.count}D of {item.name}"
    if item.kind is WareKind.TRAITWARE:
        return f"{counted(item.count, 'pip')} of {item.name}"
    return item.name


def changed_figure(before: Droid, after: Droid, item: Item) -> list[int]:
    """Return the pips or the Move that an item changes, before and after, if it changes one."""
    old, new = before.sheet, after.sheet
    if item.kind is WareKind.SKILLWARE and item.skill:
        return [sheet.code(sheet.skill(item.skill.name) or item.skill) for sheet in (old, new)]
    if item.attribute:
        return [old.attribute(item.attribute), new.attribute(item.attribute)]
    if item.drive and new.move != old.move:
        return [old.move, new.move]
    if any(upgrade.damage for upgrade in item.upgrades):
        # Parts that wait on the bench come after these.
        for was, now in zip(old.parts, new.parts, strict=False):
            if was != now:
                return [part.weapon.damage or 0 for part in (was, now) if part.weapon]
    return []


def show_change(before: Droid, after: Droid, item: Item, arrow: str = "→") -> str:
    """Show the figure that an item changes, such as 2D → 4D."""
    figures = changed_figure(before, after, item)
    if figures and item.drive:
        return f"Move {figures[0]} {arrow} {figures[1]}"
    return f" {arrow} ".join(map(show_code, figures))


def hardware_warning(finished: Droid, item: Item) -> str:
    note = hardware_note(finished.sheet, item.skill.name) if item.skill else ""
    return f"⚠️ {note}" if note else ""


# Quotes


def quote_title(item: Item, droid: Droid | None) -> str:
    if droid is None:
        return f"Buy {with_article(item.name)}"
    if item.kind is WareKind.SKILLWARE and item.skill:
        return f"Teach {droid.name} {item.skill.label}"
    if item.attribute:
        return f"Raise {droid.name}'s {item.attribute.title()}"
    return f"{item.name[0].upper()}{item.name[1:]} for {droid.name}"


def offer_lines(item: Item, price: int, purpose: str, change: str = "") -> list[str]:
    """Return lines for the item's effect and price. `purpose` is used if nothing else says it."""
    if item.part:
        about = joined(part_figures(item.part), item.part.note)
    else:
        about = "" if change else " ".join(upgrade.note for upgrade in item.upgrades) or purpose
    if change:
        return [about, f"{bold(change)} for {credits(price)}" if price else bold(change)]
    return [about, f"It costs {bold(credits(price))}" if price else "There is nothing to pay"]


def odds_lines(book: Book, item: Item, estimate: Estimate) -> list[str]:
    """Say how likely the install is, what a miss costs, and who rolls what."""
    plan, worker = estimate.plan, estimate.worker
    if plan is None:
        return []
    chances = odds(book, plan)
    chance = bold(show_rough_chance(chances.success))
    risk = HARDER
    if plan.loss is Loss.CARD:
        risk = f"A miss wastes its {credits(item.each)}"
    elif plan.loss is Loss.PART and not plan.careful:
        lost = "upgrade" if item.upgrades else "part"
        risk = f"{show_rough_chance(chances.destroyed)} to destroy the {lost}. "
        risk += "After any miss, the next try is harder"
    time = show_duration(plan.seconds * item.count)
    fee = f"a fee of {estimate.fee:,}" if estimate.fee else ""
    return [
        f"{item.count} rolls, {chance} each" if item.count > 1 else f"{chance} to go in",
        risk,
        "⚠️ A long shot. The menu shows who would do better" if chances.success < LONG_SHOT else "",
        f"It waits until {worker.name} takes the job" if worker.agreement else "",
        small(pool_line(worker.name, plan.test.pool), fee),
        terms_line(worker),
        small(
            needs_line(plan.test),
            f"{time} on the bench" if worker.effort.waits_on_bench(book) else f"about {time}",
        ),
    ]


def other_amounts(order: Order, item: Item) -> dict[str, Order]:
    """Return the order with one die or pip less and more, by label, if its amount can vary."""
    if item.kind is WareKind.TRAITWARE:
        steps = {"−1 pip": item.count - 1, "+1 pip": item.count + 1}
        return {
            label: replace(order, dice=None, pips=pips) for label, pips in steps.items() if pips
        }
    if item.kind in (WareKind.SKILLWARE, WareKind.DATABASE) or order.item == SEARCH_SENSOR:
        steps = {"−1D": (order.dice or 1) - 1, "+1D": (order.dice or 1) + 1}
        return {label: replace(order, dice=dice) for label, dice in steps.items() if dice}
    return {}


def variants(
    book: Book, listing: Listing, order: Order, item: Item, droid: Droid
) -> tuple[str, dict[str, Order]]:
    """Return a menu's hint, and the order with each option that can be chosen, by its label."""
    if order.item == SEARCH_SENSOR:
        targets = {target: replace(order, targets=target) for target in _DETECTS}
        return "What it detects", targets | {"anything": replace(order, targets="general")}
    plain = {"As it comes": replace(order, option="")} if order.option else {}
    if listing.kind is WareKind.MATRIX:
        return "Options", plain or {"Write it from scratch": replace(order, option="scratch")}
    if listing.kind is not WareKind.EQUIPMENT:
        return "", {}

    def with_options(*options: str) -> Order:
        return replace(order, option=", ".join(filter(None, options)))

    def adding_to(options: str, label: str = "") -> dict[str, Order]:
        return {
            f"{label}{upgrade.name} · {credits(upgrade.price)}": with_options(options, upgrade.name)
            for upgrade in book.printed.equipment[listing.subject].upgrades
        }

    if item.kind is WareKind.UPGRADE:
        new = {"A whole new one": with_options(NEW, order.option)}
        return "Options", adding_to(order.option) | new
    if has_one_to_upgrade(book, listing, droid):
        return "Options", adding_to("", "The fitted one: ") | adding_to(order.option or NEW) | plain
    return "Options", adding_to(order.option) | plain


def ask_for_option(title: str, missing: NeedsOption, call: Call, back: Sequence[Button]) -> Card:
    if not missing.choices:
        field = Input(name=missing.option, label=missing.question, length=60, required=True)
        return form_card(title, call, field)
    options = [
        link(label, call.given({missing.option: choice}))
        for label, choice in missing.choices.items()
    ]
    return private(
        title, missing.question, menus=[Menu(hint="Choose", options=options)], buttons=back
    )


def ask_for_targets(call: Call) -> Card:
    field = Input(
        name="targets", label="Detects", length=200, required=True, example="heat, motion"
    )
    return form_card("What does the sensor detect?", call, field)


# Results


def success_title(before: Droid, after: Droid, item: Item) -> str:
    change = show_change(before, after, item)
    if item.kind is WareKind.SKILLWARE and item.skill:
        return f"{after.name} learned {item.skill.label}: {change}"
    if item.attribute:
        return f"{after.name} gained {item.attribute.title()}: {change}"
    title = f"{after.name} has its {item.name}"
    return f"{title}: {change}" if item.upgrades and change else title


def failure_title(droid: Droid, item: Item, roll: Roll) -> str:
    if item.kind is WareKind.SKILLWARE and item.skill:
        return f"{droid.name} failed to learn {item.skill.label}"
    title = f"Install failed: {droid.name}'s {item.name}"
    return f"{title} is destroyed" if roll.outcome.part_destroyed else title


def loss_lines(book: Book, count: int, roll: Roll) -> list[str]:
    """Say what became of whatever didn't go in. A short circuit's hit says so itself."""
    outcome = roll.outcome
    if outcome.successes == count or outcome.mishap is Mishap.SHORT_CIRCUIT:
        return []
    if roll.plan.loss is Loss.CARD and outcome.successes:
        return [f"{outcome.successes} of {count} datacards went in."]
    if roll.plan.loss is Loss.CARD:
        return ["The datacard is lost." if count == 1 else "The datacards are lost."]
    if outcome.jolt:
        return _jolt_lines(outcome.jolt, destroyed=outcome.part_destroyed)
    if not outcome.part_destroyed:
        return [_BACK_IN_INVENTORY]
    by_chart = book.settings.install_chart
    why = "A total under half the difficulty" if by_chart else "A 1 on the Wild Die"
    return [f"💥 {why} destroys a part. The next try is one level harder."]


def roll_lines(roll: Roll, count: int, seconds: int) -> list[str]:
    test, results = roll.plan.test, roll.outcome.results
    if count > 1:
        totals = " ".join(
            f"{'✅' if result.passed else '❌'} {result.throw.total}" for result in results
        )
    else:
        totals = "\n".join(map(result_line, results))
    against = f"against {test.difficulties[0]}" if count > 1 else ""
    return [
        totals,
        small(pool_line(roll.worker.name, test.pool), against, f"took {show_duration(seconds)}"),
    ]


def _jolt_lines(jolt: Jolt, *, destroyed: bool) -> list[str]:
    damage, strength = (" · ".join(map(str, faces)) for faces in (jolt.damage, jolt.strength))
    return [
        "💥 It takes 2D damage and breaks. The next try is one level harder."
        if destroyed
        else f"It takes 2D damage and stands it. {_BACK_IN_INVENTORY}",
        totals_line(sum(jolt.damage), sum(jolt.strength), Harm.HULL),
        small(f"Damage 2D: 🎲 {damage}", f"Resists with 2D: 🎲 {strength}"),
    ]
