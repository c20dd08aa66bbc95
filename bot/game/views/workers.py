"""The menu of who does a job."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from bot.engine.scene import Scene
from bot.game.common.workers import Worker, likely_workers
from bot.model.calls import Call
from bot.model.cards import Menu, link
from bot.model.text import credits, joined
from bot.rules.droid import Droid
from bot.rules.jobs import SkillTest
from bot.rules.odds import show_rough_chance
from bot.rules.refusal import Refusal


def worker_menu(
    scene: Scene,
    subject: Droid | None,
    chosen: Worker,
    assess: Callable[[Worker], str],
    again: Callable[[str], Call],
) -> Menu:
    """`assess` says how one would fare, or refuses. `again` is the screen with them in it."""
    options = []
    for worker in likely_workers(scene, subject):
        with suppress(Refusal):
            about = joined(assess(worker), worker.agreement and "if they agree")
            options.append(link(worker.name, again(worker.by), about))
    return Menu(hint=f"Who does it: {chosen.name}", options=options if len(options) > 1 else ())


def prospects(test: SkillTest, success: Fraction, fee: int) -> str:
    """A worker's dice, odds and fee."""
    pool = f"{test.pool.name} {test.pool.code}"
    return joined(pool, show_rough_chance(success), fee and f"{credits(fee)} more")
