"""What a command has settled so far. If it has to wait for a yes, its request keeps some of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.actors.actor import Actor


class Mention(NamedTuple):
    """Those whom some typed text was taken to mean."""

    actors: Sequence[Actor]
    of_sheet: bool = False  # whether it named something on their sheets, such as a weapon


@dataclass
class Terms:
    granted: set[str] = field(default_factory=set)  # the keys of the consents given so far
    named: dict[str, str] = field(default_factory=dict)  # each record's id, by what was typed
    accepted: str = ""  # a digest of what they have been warned will leave a private scene
    is_minor: bool = False  # whether the action is a roll, a post or a step in a fight
    mentions: list[Mention] = field(default_factory=list)
