"""Putting a bought item into a droid, and saying how that will go or went."""

from dataclasses import dataclass
from fractions import Fraction

from bot.engine.scene import Scene
from bot.game.common.lookup import find_droid
from bot.game.common.money import require_gift_approval
from bot.game.common.rights import (
    check_not_destroyed,
    find_droid_on_hand,
    find_kept_droid,
    require_consent_of,
    require_consent_of_keepers,
)
from bot.game.common.times import droid_time
from bot.game.common.workers import Worker
from bot.game.droids.harm import roll_hit
from bot.game.shop.inventory import add_to_inventory, check_inventory_space
from bot.game.views.rolls import result_line, show_exact_odds, test_lines
from bot.model.text import joined
from bot.rules.clock import show_duration
from bot.rules.dice import Code
from bot.rules.droid import BenchWork, Droid
from bot.rules.item import Item, WareKind
from bot.rules.odds import show_chance
from bot.rules.pips import show_code
from bot.rules.sheet import Harm
from bot.rules.shop import install
from bot.rules.shop.catalog import WARES, after_bench, with_item
from bot.rules.shop.install import Attempt, Mishap, Plan
from bot.rules.shop.ware import Loss
from bot.rules.values import replace
from bot.rules.wording import counted

SHORT_CIRCUIT = Code(dice=4)
LONG_SHOT = Fraction(1, 20)


@dataclass(frozen=True)
class Fitting:
    lines: list[str]
    installed: int
    lost: int = 0


def find_customer(scene: Scene, typed: str, kind: WareKind) -> Droid:
    """A bolt is the one thing that can be put on someone else's droid, with their yes."""
    found = find_droid(scene, typed) if kind is WareKind.BOLT else find_kept_droid(scene, typed)
    return check_not_destroyed(find_droid_on_hand(scene, found.id))


def require_consent_to_fit(scene: Scene, droid: Droid, item: Item) -> None:
    if item.kind is WareKind.BOLT:
        require_consent_of_keepers(scene, droid, f"fit a restraining bolt to {droid.name}")
    elif droid.title_holder != scene.me.id:
        if item.replaces:
            require_consent_of(scene, droid.title_holder, f"replace {droid.name}'s database")
        require_gift_approval(
            scene, f"pay for {item_label(item)} in {droid.name}, which isn't theirs", [scene.me]
        )


def plan_for(scene: Scene, droid: Droid, item: Item, worker: Worker) -> Plan | None:
    with_item(scene.book, after_bench(scene.book, droid), item)  # refuses what couldn't go in
    return install.plan(scene.book, droid, item, worker.name, worker.pool_for)


def item_label(item: Item) -> str:
    if item.kind is WareKind.SKILLWARE:
        return f"{item.count}D of {item.name}"
    return (
        f"{counted(item.count, 'pip')} of {item.name}"
        if item.kind is WareKind.TRAITWARE
        else item.name
    )


def plan_lines(scene: Scene, item: Item, worker: Worker, planned: Plan | None) -> list[str]:
    if planned is None:
        return ["No roll is needed."]
    odds = install.odds(scene.book, planned)
    chances = f"Success: {show_exact_odds(odds.success)}"
    if item.count > 1:
        every: Fraction = odds.success**item.count
        each = show_exact_odds(odds.success)
        chances = f"One roll a card. Each: {each}; all {item.count}: {show_chance(every)}"
    risk = {
        Loss.CARD: "A failed card is lost.",
        Loss.PART: f"Part destroyed: {show_exact_odds(odds.destroyed)}. "
        "A retry is one level harder.",
        Loss.NOTHING: "A failure loses nothing.",
    }
    wait = "on the campaign clock" if scene.book.settings.bench_time else "in the story"
    time = f"Time: {show_duration(planned.seconds * item.count)} {wait}"
    if odds.success < LONG_SHOT:
        chances += (
            ". ⚠️ A long shot: name better hands with by, or ask the GM for a famous technician"
        )
    return [*test_lines(worker.name, planned.test), chances, risk[planned.loss], time]


def fit_item(
    scene: Scene, droid: Droid, item: Item, worker: Worker, planned: Plan | None
) -> Fitting:
    """Roll it in. A part that can be tried again goes back to the member's inventory."""
    item = replace(item, buyer=scene.me.id)
    if planned is None:
        done = with_item(scene.book, droid, item)
        done = scene.put(WARES[item.kind].restart(scene.book, done, scene.time_of(droid)))
        return Fitting([_effect(done, item)], item.count)
    check_inventory_space(scene, 1)
    tried = install.attempt(scene.book, planned, item, scene.die)
    pool, seconds = planned.test.pool, planned.seconds * item.count
    lines = [
        joined(f"{worker.name}: {pool.name} {pool.code}", *pool.sources),
        *map(result_line, tried.results),
    ]
    lost = 0 if tried.kept else item.count - tried.installed
    if tried.installed:
        lines.append(_take_effect(scene, droid, replace(item, count=tried.installed), seconds))
    if tried.kept:
        add_to_inventory(scene, tried.kept)
    lines += _failure_lines(scene, droid, planned, tried, lost)
    return Fitting([*lines, f"Working time: {show_duration(seconds)}"], tried.installed, lost)


def _take_effect(scene: Scene, droid: Droid, item: Item, seconds: int) -> str:
    if not scene.book.settings.bench_time:
        return _effect(scene.put(with_item(scene.book, droid, item)), item)
    work = BenchWork(item=item, done=scene.time_of(droid) + seconds)
    scene.put(replace(droid, bench=(*droid.bench, work)))
    return f"🔧 {item_label(item)} is on the bench, ready {droid_time(scene, droid, work.done)}."


def _effect(droid: Droid, item: Item) -> str:
    sheet = droid.sheet
    if item.skill and (skill := sheet.skill(item.skill.name)):
        return f"{droid.name}'s {skill.label} is now {show_code(sheet.code(skill))}."
    if item.attribute:
        code = show_code(sheet.attribute(item.attribute))
        return f"{droid.name}'s {item.attribute.title()} is now {code}."
    return f"{droid.name} has its {item.name}."


def _failure_lines(
    scene: Scene, droid: Droid, planned: Plan, tried: Attempt, lost: int
) -> list[str]:
    if planned.loss is Loss.CARD:
        return [f"{counted(lost, 'card is', 'cards are')} lost."] if lost else []
    if tried.kept:
        shaken = "It takes 2D damage and stands it. " if tried.mishap is Mishap.DAMAGED else ""
        harder = " The next try is one level harder." if planned.loss is Loss.PART else ""
        return [f"{shaken}It is back in the inventory.{harder}"]
    if tried.mishap is Mishap.SHORT_CIRCUIT:
        return [
            "💥 The part is destroyed, and shorts out.",
            *roll_hit(scene, droid, SHORT_CIRCUIT, Harm.HULL),
        ]
    why = "" if scene.book.settings.install_chart else " by the Wild Die's 1"
    return [f"💥 The part is destroyed{why}."] if lost else []
