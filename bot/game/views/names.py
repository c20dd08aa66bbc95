"""Many actors in a few words."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from bot.game.lookup.actors import batch_name
from bot.rules.actors.actor import Actor
from bot.rules.names import candidates


def names_of(actors: Iterable[Actor]) -> str:
    """A batch is told by its numbers, as in Trooper 1–3, 5."""
    groups: dict[str, list[int]] = defaultdict(list)
    for actor in actors:
        base = batch_name(actor)
        groups[base or str(actor)] += [int(actor.name.removeprefix(base))] if base else []
    return candidates(
        (f"{name} {_runs(numbers)}".strip() for name, numbers in groups.items()), "and"
    )


def _runs(numbers: list[int]) -> str:
    runs = (
        [number for _, number in run]
        for _, run in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    )
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
