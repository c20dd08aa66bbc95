"""Putting a bought item into a droid, and saying how that will go or went."""

from dataclasses import dataclass
from fractions import Fraction

from bot.engine.scene import Scene
from bot.game.common.lookup import find_droid
from bot.game.common.money import require_trust
from bot.game.common.rights import check_on_hand, check_whole, kept, require_keepers, require_of
from bot.game.common.times import droid_time
from bot.game.common.workers import Hands
from bot.game.droids.harm import strike
from bot.game.shop.inventory import check_space, stow
from bot.game.views.rolls import exact, result_line, test_lines
from bot.model.text import joined
from bot.rules.clock import show_duration
from bot.rules.dice import Code
from bot.rules.droid import BenchWork, Droid
from bot.rules.item import Item, WareKind
from bot.rules.odds import show_chance
from bot.rules.pips import show_code
from bot.rules.sheet import Harm
from bot.rules.shop import install
from bot.rules.shop.catalog import WARES, after_bench, fitted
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


def customer(scene: Scene, typed: str, kind: WareKind) -> Droid:
    """A bolt is the one thing that can be put on someone else's droid, with their yes."""
    found = find_droid(scene, typed) if kind is WareKind.BOLT else kept(scene, typed)
    return check_whole(check_on_hand(scene, found.id))


def require_leave(scene: Scene, droid: Droid, item: Item) -> None:
    if item.kind is WareKind.BOLT:
        require_keepers(scene, droid, f"fit a restraining bolt to {droid.name}")
    elif droid.title_holder != scene.me.id:
        if item.replaces:
            require_of(scene, droid.title_holder, f"replace {droid.name}'s database")
        require_trust(
            scene, f"pay for {item_label(item)} in {droid.name}, which isn't theirs", [scene.me]
        )


def plan_for(scene: Scene, droid: Droid, item: Item, hands: Hands) -> Plan | None:
    fitted(scene.book, after_bench(scene.book, droid), item)  # refuses what couldn't go in
    return install.plan(scene.book, droid, item, hands.name, hands.pool_for)


def item_label(item: Item) -> str:
    if item.kind is WareKind.SKILLWARE:
        return f"{item.count}D of {item.name}"
    return (
        f"{counted(item.count, 'pip')} of {item.name}"
        if item.kind is WareKind.TRAITWARE
        else item.name
    )


def plan_lines(scene: Scene, item: Item, hands: Hands, planned: Plan | None) -> list[str]:
    if planned is None:
        return ["No roll is needed."]
    odds = install.odds(scene.book, planned)
    chances = f"Success: {exact(odds.success)}"
    if item.count > 1:
        every: Fraction = odds.success**item.count
        chances = (
            f"One roll a card. Each: {exact(odds.success)}; all {item.count}: {show_chance(every)}"
        )
    risk = {
        Loss.CARD: "A failed card is lost.",
        Loss.PART: f"Part destroyed: {exact(odds.destroyed)}. A retry is one level harder.",
        Loss.NOTHING: "A failure loses nothing.",
    }
    wait = "on the campaign clock" if scene.book.settings.bench_time else "in the story"
    time = f"Time: {show_duration(planned.seconds * item.count)} {wait}"
    if odds.success < LONG_SHOT:
        chances += (
            ". ⚠️ A long shot: name better hands with by, or ask the GM for a famous technician"
        )
    return [*test_lines(hands.name, planned.test), chances, risk[planned.loss], time]


def fit(scene: Scene, droid: Droid, item: Item, hands: Hands, planned: Plan | None) -> Fitting:
    """Roll it in. A part that can be tried again goes back to the member's inventory."""
    item = replace(item, buyer=scene.me.id)
    if planned is None:
        done = fitted(scene.book, droid, item)
        done = scene.put(WARES[item.kind].restart(scene.book, done, scene.time_of(droid)))
        return Fitting([_effect(done, item)], item.count)
    check_space(scene, 1)
    tried = install.attempt(scene.book, planned, item, scene.die)
    pool, seconds = planned.test.pool, planned.seconds * item.count
    lines = [
        joined(f"{hands.name}: {pool.name} {pool.code}", *pool.sources),
        *map(result_line, tried.results),
    ]
    lost = 0 if tried.kept else item.count - tried.installed
    if tried.installed:
        lines.append(_take_effect(scene, droid, replace(item, count=tried.installed), seconds))
    if tried.kept:
        stow(scene, tried.kept)
    lines += _setback(scene, droid, planned, tried, lost)
    return Fitting([*lines, f"Working time: {show_duration(seconds)}"], tried.installed, lost)


def _take_effect(scene: Scene, droid: Droid, item: Item, seconds: int) -> str:
    if not scene.book.settings.bench_time:
        return _effect(scene.put(fitted(scene.book, droid, item)), item)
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


def _setback(scene: Scene, droid: Droid, planned: Plan, tried: Attempt, lost: int) -> list[str]:
    if planned.loss is Loss.CARD:
        return [f"{counted(lost, 'card is', 'cards are')} lost."] if lost else []
    if tried.kept:
        shaken = "It takes 2D damage and stands it. " if tried.mishap is Mishap.DAMAGED else ""
        harder = " The next try is one level harder." if planned.loss is Loss.PART else ""
        return [f"{shaken}It is back in the inventory.{harder}"]
    if tried.mishap is Mishap.SHORT_CIRCUIT:
        return [
            "💥 The part is destroyed, and shorts out.",
            *strike(scene, droid, SHORT_CIRCUIT, Harm.HULL),
        ]
    why = "" if scene.book.settings.install_chart else " by the Wild Die's 1"
    return [f"💥 The part is destroyed{why}."] if lost else []
