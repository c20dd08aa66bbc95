"""What the workshop's jobs share: a quote with exact odds, then one roll."""

from dataclasses import dataclass

from bot.engine.scene import Scene
from bot.game.common.market import house_rules_note
from bot.game.common.money import balance_line, charge
from bot.game.common.rights import require_consent_of_keepers
from bot.game.common.workers import Worker, require_worker, technician_fee
from bot.game.views.rolls import result_line, show_exact_odds, test_lines
from bot.model.calls import Call
from bot.model.cards import Card, confirm, private
from bot.model.text import credits, joined
from bot.rules.difficulty import Difficulty
from bot.rules.droid import Droid
from bot.rules.jobs import Result, SkillTest, best_test, pass_chance, roll_against


@dataclass(frozen=True)
class WorkshopJob:
    worker: Worker
    test: SkillTest
    price: int  # with any technician's fee

    def quote_lines(self, scene: Scene, *notes: str) -> list[str]:
        return [
            *test_lines(self.worker.name, self.test),
            f"Success: {show_exact_odds(pass_chance(scene.book, self.test))}",
            *notes,
            *self.price_lines(scene),
        ]

    def price_lines(self, scene: Scene) -> list[str]:
        cost = self.price and f"It costs {credits(self.price)}. {balance_line(scene, self.price)}"
        return [cost or "", house_rules_note(scene)]

    def roll(self, scene: Scene) -> Result:
        return roll_against(scene.book, self.test.pool, self.test.difficulties[0], scene.die)

    def result_lines(self, result: Result) -> list[str]:
        pool = self.test.pool
        worker = f"{self.worker.name}: {pool.name} {pool.code}"
        return [
            result_line(result),
            joined(worker, *pool.sources, self.price and credits(self.price)),
        ]


def plan_job(
    scene: Scene, worker: Worker, skill: str, difficulty: Difficulty, price: int = 0
) -> WorkshopJob:
    test = best_test(scene.book, {skill: [difficulty]}, worker.name, worker.pool_for)
    return WorkshopJob(worker, test, price + technician_fee(scene, worker, price))


def hire_quote(scene: Scene, job: WorkshopJob, deed: str, call: Call) -> Card:
    """Confirm a technician's fee, for a job that would otherwise be free and need no quote."""
    return private(f"Quote: {deed}", *job.quote_lines(scene), buttons=[confirm("Hire", call)])


def agree_and_charge(scene: Scene, job: WorkshopJob, droid: Droid, deed: str) -> None:
    require_consent_of_keepers(scene, droid, deed)
    require_worker(scene, job.worker, deed)
    charge(scene, job.price)
