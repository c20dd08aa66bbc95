"""What the workshop's jobs share: a quote with exact odds, then one roll."""

from dataclasses import dataclass

from bot.engine.scene import Scene
from bot.game.common.market import house_note
from bot.game.common.money import balance_line, charge
from bot.game.common.rights import require_keepers
from bot.game.common.workers import Hands, fee, require_worker
from bot.game.views.rolls import exact, result_line, test_lines
from bot.model.calls import Call
from bot.model.cards import Card, confirm, private
from bot.model.text import credits, joined
from bot.rules.difficulty import Difficulty
from bot.rules.droid import Droid
from bot.rules.jobs import Result, Test, best_test, pass_chance, roll_against


@dataclass(frozen=True)
class Work:
    hands: Hands
    test: Test
    price: int  # with any technician's fee

    def quote_lines(self, scene: Scene, *notes: str) -> list[str]:
        return [
            *test_lines(self.hands.name, self.test),
            f"Success: {exact(pass_chance(scene.book, self.test))}",
            *notes,
            *self.price_lines(scene),
        ]

    def price_lines(self, scene: Scene) -> list[str]:
        cost = self.price and f"It costs {credits(self.price)}. {balance_line(scene, self.price)}"
        return [cost or "", house_note(scene)]

    def roll(self, scene: Scene) -> Result:
        return roll_against(scene.book, self.test.pool, self.test.difficulties[0], scene.die)

    def result_lines(self, result: Result) -> list[str]:
        pool = self.test.pool
        worker = f"{self.hands.name}: {pool.name} {pool.code}"
        return [
            result_line(result),
            joined(worker, *pool.sources, self.price and credits(self.price)),
        ]


def work(scene: Scene, hands: Hands, skill: str, difficulty: Difficulty, price: int = 0) -> Work:
    test = best_test(scene.book, {skill: [difficulty]}, hands.name, hands.pool_for)
    return Work(hands, test, price + fee(scene, hands, price))


def hire_quote(scene: Scene, job: Work, deed: str, call: Call) -> Card:
    """For a job that costs nothing, and so needs no confirming, unless a technician is hired."""
    return private(f"Quote: {deed}", *job.quote_lines(scene), buttons=[confirm("Hire", call)])


def begin_meddling(scene: Scene, job: Work, droid: Droid, deed: str) -> None:
    require_keepers(scene, droid, deed)
    require_worker(scene, job.hands, deed)
    charge(scene, job.price)
