"""What a command has settled so far. If it has to wait for approval, its request keeps a part."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.rules.actors.actor import Actor


class Mention(NamedTuple):
    """The actors that some typed text was taken to mean."""

    actors: Sequence[Actor]
    of_sheet: bool = False  # Whether it named something on their sheets, such as a weapon.


@dataclass
class Terms:
    """What a command has settled so far. A request stores the parts that it needs to run again."""

    granted: set[str] = field(default_factory=set)  # The keys of the approvals given so far.
    confirmed: dict[str, Any] | None = None  # The terms that the member saw in a preview.
    # Each record's id, by the text that was typed.
    named: dict[str, str] = field(default_factory=dict)
    is_minor: bool = False  # Whether the action is a roll, a post or a step in a fight.
    mentions: list[Mention] = field(default_factory=list)
