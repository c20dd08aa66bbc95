"""What the workshop's jobs share: a quote with the odds, then one roll."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.engine.scene import Scene
from bot.game.common.market import house_rules_note
from bot.game.common.money import balance_line, can_afford, charge
from bot.game.common.rights import require_consent_of_keepers
from bot.game.common.workers import Worker, require_worker, technician_fee
from bot.game.views.navigation import shown_again
from bot.game.views.rolls import needs_line, pool_line, result_lines
from bot.game.views.workers import prospects, worker_menu
from bot.model.calls import Call
from bot.model.cards import Button, Card, Menu, Tone, confirm, private
from bot.model.text import bold, credits, small
from bot.rules.difficulty import Difficulty, at_level
from bot.rules.droid import Droid
from bot.rules.jobs import Result, SkillTest, best_test, roll_against
from bot.rules.odds import show_rough_chance
from bot.rules.setbacks import failures_at, with_failures

HARDER = "After a miss, the next try is harder"


@dataclass(frozen=True)
class WorkshopJob:
    worker: Worker
    test: SkillTest
    price: int  # with any technician's fee
    fee: int
    slack: int = 0  # a miss by this much or less works too
    follow_up: Fraction = Fraction(1)  # the chance of a second roll that it also takes

    @property
    def terms(self) -> str:
        """The dice and difficulty that a quote showed, so that a stale one is noticed."""
        return f"{self.test.pool.code} {self.test.difficulties[0].target}"

    def is_as_quoted(self, scene: Scene, price: int | None, terms: str) -> bool:
        """A job that waited for a yes goes ahead, and only its price is checked."""
        return bool(scene.terms.granted) or (price == self.price and terms in ("", self.terms))

    def chance(self, scene: Scene) -> Fraction:
        """The one figure for its quote, its menu and its retry."""
        target = self.test.difficulties[0].target - self.slack
        return scene.book.chance(self.test.pool.code, target) * self.follow_up

    def success(self, scene: Scene) -> str:
        return show_rough_chance(self.chance(scene))

    def quote_lines(self, scene: Scene, *notes: str) -> list[str]:
        cost = self.price and f"for {credits(self.price)}"
        return [
            " ".join(filter(None, (f"{bold(self.success(scene))} to succeed", cost or ""))),
            *notes,
            small(pool_line(self.worker.name, self.test.pool)),
            small(needs_line(self.test)),
            balance_line(scene, self.price),
            house_rules_note(scene),
        ]

    def button(self, scene: Scene, label: str, call: Call, tone: Tone = Tone.GOOD) -> list[Button]:
        return [confirm(label, call, tone)] if can_afford(scene, self.price) else []

    def roll(self, scene: Scene) -> Result:
        return roll_against(scene.book, self.test.pool, self.test.difficulties[0], scene.die)

    def result_lines(self, result: Result) -> list[str]:
        done_by = small(
            pool_line(self.worker.name, self.test.pool), self.price and credits(self.price)
        )
        return [*result_lines(result), done_by]


def plan_job(
    scene: Scene, worker: Worker, skill: str, difficulty: Difficulty, price: int = 0
) -> WorkshopJob:
    test = best_test(scene.book, {skill: [difficulty]}, worker.name, worker.pool_for)
    fee = technician_fee(scene, worker, price)
    return WorkshopJob(worker, test, price + fee, fee)


def job_menu(scene: Scene, job: WorkshopJob, droid: Droid, again: Callable[[str], Call]) -> Menu:
    """Who else could do a job that differs only in their dice and fee."""

    def plan(worker: Worker) -> WorkshopJob:
        test = job.test
        skill = test.pool.name.partition(":")[0]  # the specialization is the worker's own
        other = plan_job(scene, worker, skill, test.difficulties[0], job.price - job.fee)
        return replace(other, slack=job.slack)

    return planned_menu(scene, job, droid, plan, again)


def planned_menu(
    scene: Scene,
    job: WorkshopJob,
    droid: Droid,
    plan: Callable[[Worker], WorkshopJob],
    again: Callable[[str], Call],
) -> Menu:
    """Who else could do it. `plan` gives the job as theirs, or refuses."""

    def assess(worker: Worker) -> str:
        other = plan(worker)
        return prospects(other.test, other.chance(scene), other.fee)

    return worker_menu(scene, droid, job.worker, assess, again)


def deed_quote(
    scene: Scene, job: WorkshopJob, deed: str, call: Call, menu: Menu, *notes: str, stale: bool
) -> Card:
    """For a job that costs nothing but a technician's fee. The deed's verb is on its button."""
    title = f"Hire a technician to {deed}?" if job.price else f"{deed[0].upper()}{deed[1:]}?"
    label = "Hire" if job.price else deed.split()[0].capitalize()
    card = private(
        title, *job.quote_lines(scene, *notes), menus=[menu], buttons=job.button(scene, label, call)
    )
    return shown_again(card) if stale else card


def agree_and_charge(scene: Scene, job: WorkshopJob, droid: Droid, deed: str) -> None:
    require_consent_of_keepers(scene, droid, deed)
    require_worker(scene, job.worker, deed)
    charge(scene, job.price)


def after_setbacks(scene: Scene, droid: Droid, job: str, level: int) -> Difficulty:
    """For a job that costs nothing, which could otherwise be tried until it passed."""
    return at_level(scene.book, level + failures_at(droid, job, scene.time_of(droid)))


def note_try(scene: Scene, droid: Droid, job: str, *, passed: bool) -> Droid:
    droid = scene.get(Droid, droid.id) or droid
    now = scene.time_of(droid)
    failures = 0 if passed else failures_at(droid, job, now) + 1
    return scene.put(with_failures(scene.book, droid, job, failures, now))
