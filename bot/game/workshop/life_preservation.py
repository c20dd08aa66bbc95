"""Inspecting and overriding life preservation. Both are private, since its true state is secret."""

from functools import partial

from bot.engine.actions import Access, action
from bot.engine.scene import Scene
from bot.game.common.money import charge, check_quote
from bot.game.common.rights import check_not_destroyed, find_droid_on_hand
from bot.game.common.workers import Worker, find_worker, require_worker
from bot.game.views.rolls import result_lines
from bot.game.workshop.jobs import (
    HARDER,
    WorkshopJob,
    after_setbacks,
    agree_and_charge,
    deed_quote,
    job_menu,
    note_try,
    plan_job,
    planned_menu,
)
from bot.model.cards import Card, private
from bot.model.text import small
from bot.rules import dice
from bot.rules.dice import Code
from bot.rules.difficulty import Difficulty
from bot.rules.droid import Droid, LifePreservation
from bot.rules.jobs import PROGRAMMING, Result
from bot.rules.odds import MOST_OPPOSED, chance_to_win
from bot.rules.pools import Pool
from bot.rules.refusal import check_range
from bot.rules.sheet import Attribute
from bot.rules.shop.ware import degree_column
from bot.rules.statutes import life_preservation
from bot.rules.values import replace
from bot.rules.wording import counted

COMMAND = "command"
OVERRIDE, INSPECTION = "override", "inspection"


@action("override", Access.PLAY, is_screen=True)
def override(
    scene: Scene,
    droid: str = "",
    rounds: int = 2,
    by: str = "",
    quoted: int | None = None,
    terms: str = "",
) -> Card:
    """It reads the same whether or not there was anything left to override."""
    found = check_not_destroyed(find_droid_on_hand(scene, droid))
    plan = partial(_plan_override, scene, found, check_range("The rounds", rounds, 1, 2))
    job, deed = plan(find_worker(scene, by, found)), f"override {found.name}'s life preservation"
    command, will = _command(scene, job.worker), _will(scene, found)
    if not job.is_as_quoted(scene, quoted, terms):
        call = override(found.id, rounds, job.worker.by, job.price, job.terms)
        menu = planned_menu(scene, job, found, plan, lambda it: override(found.id, rounds, it))
        both = f"That counts a second roll: {command.name} {command.code} "
        both += f"against {will.name} {will.code}"
        return deed_quote(scene, job, deed, call, menu, both, HARDER, stale=quoted is not None)
    check_quote(job.price, quoted or 0)
    agree_and_charge(scene, job, found, deed)
    lines = job.result_lines(result := job.roll(scene))
    if result.passed:
        result, contest = _contest_of_wills(scene, command, will)
        lines += [contest, *result_lines(result)]
    found = note_try(scene, found, OVERRIDE, passed=result.passed)
    if result.passed:
        secrets = replace(found.secrets, life_preservation=LifePreservation.REMOVED)
        scene.put(replace(found, secrets=secrets))
    return private(f"{scene.me} {'manages' if result.passed else 'fails'} to {deed}", *lines)


@action("inspect", Access.PLAY, is_screen=True)
def inspect(
    scene: Scene, droid: str = "", by: str = "", quoted: int | None = None, terms: str = ""
) -> Card:
    found = check_not_destroyed(find_droid_on_hand(scene, droid))
    difficulty = _by_degree(scene, found, INSPECTION)
    job = plan_job(scene, find_worker(scene, by, found), PROGRAMMING, difficulty)
    deed = f"inspect {found.name}'s life preservation"
    if not job.is_as_quoted(scene, quoted, terms):
        call = inspect(found.id, job.worker.by, job.price, job.terms)
        menu = job_menu(scene, job, found, lambda other: inspect(found.id, other))
        return deed_quote(scene, job, deed, call, menu, HARDER, stale=quoted is not None)
    check_quote(job.price, quoted or 0)
    require_worker(scene, job.worker, deed)
    charge(scene, job.price)
    result = job.roll(scene)
    note_try(scene, found, INSPECTION, passed=result.passed)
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


def _plan_override(scene: Scene, droid: Droid, rounds: int, worker: Worker) -> WorkshopJob:
    worker = _hurried(worker) if rounds == 1 else worker
    job = plan_job(scene, worker, PROGRAMMING, _by_degree(scene, droid, OVERRIDE))
    order, will = _command(scene, worker).code, _will(scene, droid).code
    # Dice past what the odds are worked out for only make the figure rough.
    order, will = (replace(it, dice=min(it.dice, MOST_OPPOSED)) for it in (order, will))
    wins = chance_to_win(order, will, one_counts=scene.book.settings.one_counts)
    return replace(job, follow_up=wins)


def _command(scene: Scene, worker: Worker) -> Pool:
    return plan_job(scene, worker, COMMAND, Difficulty(target=0)).test.pool


def _will(scene: Scene, droid: Droid) -> Pool:
    """It resists with willpower or Knowledge, whichever is higher."""
    both = (droid.pool(scene.book, it) for it in ("willpower", Attribute.KNOWLEDGE))
    return max(filter(None, both), key=lambda pool: (pool.code.dice, pool.code.flat))


def _contest_of_wills(scene: Scene, command: Pool, will: Pool) -> tuple[Result, str]:
    """The droid loses a tie."""
    order = scene.throw(command.code)
    defiance = scene.throw(will.code)
    told = (
        f"Command {command.code} against {will.name} {will.code} (🎲 {dice.show_faces(defiance)})"
    )
    return Result(throw=order, difficulty=Difficulty(target=defiance.total)), told


def _by_degree(scene: Scene, droid: Droid, job: str) -> Difficulty:
    level = scene.book.level("override difficulties", degree_column(droid))
    return after_setbacks(scene, droid, job, level)


def _hurried(worker: Worker) -> Worker:
    def pool_for(skill: str) -> Pool | None:
        pool = worker.pool_for(skill)
        return pool and pool.plus(Code(dice=-1), "for two actions")

    return replace(worker, pool_for=pool_for)
