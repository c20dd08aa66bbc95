"""Bolts and life preservation: what keeps a droid in check, and getting past it."""

from dataclasses import replace
from enum import StrEnum

from bot.game.engine.actions import Access, action
from bot.game.engine.calls import Call
from bot.game.engine.cards import Card, Tone, confirm, private, public
from bot.game.engine.scene import Scene
from bot.game.money import charge
from bot.game.rights import check_on_hand, check_whole, require_keepers
from bot.game.shop.fitting import stow
from bot.game.shop.hands import Hands, find_hands, require_worker
from bot.game.views.rolls import result_line
from bot.game.workshop.jobs import Work, work
from bot.rules import dice, pools
from bot.rules.dice import Code
from bot.rules.difficulty import Difficulty, at_level
from bot.rules.droid import Bolt, Droid, LifePreservation
from bot.rules.item import Item, WareKind
from bot.rules.jobs import PROGRAMMING, REPAIR, Result
from bot.rules.refusal import Refusal, within
from bot.rules.sheet import Attribute
from bot.rules.shop.ware import degree_column
from bot.rules.statutes import life_preservation

COMMAND = "command"


class BoltWork(StrEnum):
    REMOVE = "remove"
    PAIR = "pair"  # the member's callers work as well
    REPAIR = "re-pair"  # only the member's callers work


@action(Access.PLAY)
def work_bolt(scene: Scene, what: BoltWork, droid: str = "", by: str = "", quoted: int = 0) -> Card:
    found, me = check_on_hand(scene, droid), scene.me
    if found.bolt is None:
        raise Refusal(f"{found.name} wears no bolt. /buy item:restraining bolt fits one.")
    hands = find_hands(scene, by, found)
    if hands.by == found.id or (
        found.is_character and hands.by == found.player and not scene.is_gm
    ):
        raise Refusal("A droid can't work on its own bolt. Name someone else with the by option.")
    paired = (
        (me.id,) if what is BoltWork.REPAIR else tuple(dict.fromkeys((*found.bolt.paired, me.id)))
    )
    bolt = None if what is BoltWork.REMOVE else Bolt(paired=paired)
    if bolt == found.bolt:
        raise Refusal(f"{found.name}'s bolt is already paired that way. /call sends orders.")
    deed, lines, passed = f"{what} {found.name}'s bolt", ["No roll is needed."], True
    own = found.owner == me.id and not (found.is_character and found.player == me.id)
    if not (own or (scene.is_gm and not by)):
        skill, row = (REPAIR, "remove bolt") if bolt is None else (PROGRAMMING, "pair with bolt")
        job = work(scene, hands, skill, at_level(scene.book, scene.book.level("jobs", row)))
        if job.price != quoted:
            return _fee_quote(scene, job, deed, work_bolt(what, found.id, hands.by, job.price))
        _begin(scene, job, found, deed)
        result = job.roll(scene)
        lines, passed = job.result_lines(result), result.passed
    if not passed:
        return public(f"{me} fails to {deed}", *lines, tone=Tone.BAD)
    scene.put(replace(found, bolt=bolt))
    if bolt is None:
        stow(scene, Item(kind=WareKind.BOLT, name="restraining bolt", each=0))
    return public(f"{me} {what}s {found.name}'s bolt", *lines, tone=Tone.GOOD)


@action(Access.PLAY)
def override(scene: Scene, droid: str = "", rounds: int = 2, by: str = "", quoted: int = 0) -> Card:
    """It reads the same whether or not there was anything left to override."""
    found = check_whole(check_on_hand(scene, droid))
    hands = find_hands(scene, by, found)
    if within("The rounds", rounds, 1, 2) == 1:
        hands = _hurried(hands)
    job = work(scene, hands, PROGRAMMING, _by_degree(scene, found))
    command = work(scene, hands, COMMAND, Difficulty(target=0)).test.pool
    deed = f"override {found.name}'s life preservation"
    if job.price != quoted:
        return _fee_quote(scene, job, deed, override(found.id, rounds, hands.by, job.price))
    _begin(scene, job, found, deed)
    lines = job.result_lines(result := job.roll(scene))
    if result.passed:
        will = max(
            filter(
                None,
                (
                    pools.droid_pool(scene.book, found.sheet, it)
                    for it in ("willpower", Attribute.KNOWLEDGE)
                ),
            ),
            key=lambda pool: (pool.code.dice, pool.code.flat),
        )
        one_counts = scene.book.settings.one_counts
        order, defiance = (
            dice.throw(it.code, scene.die, one_counts=one_counts) for it in (command, will)
        )
        result = Result(throw=order, difficulty=Difficulty(target=defiance.total))
        lines += [
            f"Command {command.code} against {will.name} {will.code} (🎲 "
            f"{dice.show_faces(defiance)})",
            result_line(result),
        ]
    if result.passed:
        scene.put(
            replace(
                found, secrets=replace(found.secrets, life_preservation=LifePreservation.REMOVED)
            )
        )
    return private(f"{scene.me} {'manages' if result.passed else 'fails'} to {deed}", *lines)


@action(Access.PLAY)
def inspect(scene: Scene, droid: str = "", by: str = "", quoted: int = 0) -> Card:
    found = check_whole(check_on_hand(scene, droid))
    job = work(scene, find_hands(scene, by, found), PROGRAMMING, _by_degree(scene, found))
    deed = f"inspect {found.name}'s life preservation"
    if job.price != quoted:
        return _fee_quote(scene, job, deed, inspect(found.id, job.hands.by, job.price))
    require_worker(scene, job.hands, deed)
    charge(scene, job.price)
    result = job.roll(scene)
    finding = (
        f"Its life preservation is {life_preservation(found)}."
        if result.passed
        else "You learn nothing."
    )
    return private(
        f"{scene.me} inspects {found.name}",
        finding,
        *job.result_lines(result),
        f"It takes {scene.die()} min.",
    )


def _by_degree(scene: Scene, droid: Droid) -> Difficulty:
    return at_level(scene.book, scene.book.level("override difficulties", degree_column(droid)))


def _hurried(hands: Hands) -> Hands:
    def pool_for(skill: str) -> pools.Pool | None:
        pool = hands.pool_for(skill)
        return pool and pool.plus(Code(dice=-1), "for two actions")

    return replace(hands, pool_for=pool_for)


def _fee_quote(scene: Scene, job: Work, deed: str, call: Call) -> Card:
    """These jobs cost nothing, and so need no confirming, unless a technician is hired."""
    return private(f"Quote: {deed}", *job.quote_lines(scene), buttons=[confirm("Hire", call)])


def _begin(scene: Scene, job: Work, droid: Droid, deed: str) -> None:
    require_keepers(scene, droid, deed)
    require_worker(scene, job.hands, deed)
    charge(scene, job.price)
