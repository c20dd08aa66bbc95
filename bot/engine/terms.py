"""What a command has settled so far. If it has to wait for approval, its request keeps a part."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.rules.actors.actor import Actor


class Mention(NamedTuple):
    """The actors that some typed text was taken to mean."""

    actors: Sequence[Actor]
    of_sheet: bool = False  # whether it named something on their sheets, such as a weapon


@dataclass
class Terms:
    granted: set[str] = field(default_factory=set)  # the keys of the approvals given so far
    confirmed: dict[str, Any] | None = None  # the terms that the member saw in a preview
    named: dict[str, str] = field(default_factory=dict)  # each record's id, by what was typed
    is_minor: bool = False  # whether the action is a roll, a post or a step in a fight
    mentions: list[Mention] = field(default_factory=list)
