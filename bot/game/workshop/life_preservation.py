"""Inspecting and overriding life preservation. Both are private, since its true state is secret."""

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.money import charge
from bot.game.common.rights import check_not_destroyed, find_droid_on_hand
from bot.game.common.workers import Worker, find_worker, require_worker
from bot.game.views.rolls import result_lines
from bot.game.workshop.jobs import agree_and_charge, hire_quote, plan_job
from bot.model.cards import Card, private
from bot.model.text import small
from bot.rules import dice
from bot.rules.dice import Code
from bot.rules.difficulty import Difficulty, at_level
from bot.rules.droid import Droid, LifePreservation
from bot.rules.jobs import PROGRAMMING, Result
from bot.rules.pools import Pool
from bot.rules.refusal import check_range
from bot.rules.sheet import Attribute
from bot.rules.shop.ware import degree_column
from bot.rules.statutes import life_preservation
from bot.rules.values import replace
from bot.rules.wording import counted

COMMAND = "command"


@action("override", Access.PLAY)
def override(scene: Scene, droid: str = "", rounds: int = 2, by: str = "", quoted: int = 0) -> Card:
    """It reads the same whether or not there was anything left to override."""
    found = check_not_destroyed(find_droid_on_hand(scene, droid))
    worker = find_worker(scene, by, found)
    if check_range("The rounds", rounds, 1, 2) == 1:
        worker = _hurried(worker)
    job = plan_job(scene, worker, PROGRAMMING, _by_degree(scene, found))
    command = plan_job(scene, worker, COMMAND, Difficulty(target=0)).test.pool
    deed = f"override {found.name}'s life preservation"
    if job.price != quoted:
        return hire_quote(scene, job, deed, override(found.id, rounds, worker.by, job.price))
    agree_and_charge(scene, job, found, deed)
    lines = job.result_lines(result := job.roll(scene))
    if result.passed:
        result, contest = _contest_of_wills(scene, found, command)
        lines += [contest, *result_lines(result)]
    if result.passed:
        secrets = replace(found.secrets, life_preservation=LifePreservation.REMOVED)
        scene.put(replace(found, secrets=secrets))
    return private(f"{scene.me} {'manages' if result.passed else 'fails'} to {deed}", *lines)


@action("inspect", Access.PLAY)
def inspect(scene: Scene, droid: str = "", by: str = "", quoted: int = 0) -> Card:
    found = check_not_destroyed(find_droid_on_hand(scene, droid))
    job = plan_job(scene, find_worker(scene, by, found), PROGRAMMING, _by_degree(scene, found))
    deed = f"inspect {found.name}'s life preservation"
    if job.price != quoted:
        return hire_quote(scene, job, deed, inspect(found.id, job.worker.by, job.price))
    require_worker(scene, job.worker, deed)
    charge(scene, job.price)
    result = job.roll(scene)
    finding = (
        f"Its life preservation is {life_preservation(found)}."
        if result.passed
        else "You learn nothing."
    )
    return private(
        f"{scene.me} {'inspects' if result.passed else 'fails to inspect'} {found.name}",
        finding,
        *job.result_lines(result),
        small(f"It takes {counted(scene.die(), 'minute')}"),
    )


def _contest_of_wills(scene: Scene, droid: Droid, command: Pool) -> tuple[Result, str]:
    """The droid resists with willpower or Knowledge, whichever is higher. It loses a tie."""
    both = (droid.pool(scene.book, it) for it in ("willpower", Attribute.KNOWLEDGE))
    will = max(filter(None, both), key=lambda pool: (pool.code.dice, pool.code.flat))
    order = scene.throw(command.code)
    defiance = scene.throw(will.code)
    told = (
        f"Command {command.code} against {will.name} {will.code} (🎲 {dice.show_faces(defiance)})"
    )
    return Result(throw=order, difficulty=Difficulty(target=defiance.total)), told


def _by_degree(scene: Scene, droid: Droid) -> Difficulty:
    return at_level(scene.book, scene.book.level("override difficulties", degree_column(droid)))


def _hurried(worker: Worker) -> Worker:
    def pool_for(skill: str) -> Pool | None:
        pool = worker.pool_for(skill)
        return pool and pool.plus(Code(dice=-1), "for two actions")

    return replace(worker, pool_for=pool_for)
