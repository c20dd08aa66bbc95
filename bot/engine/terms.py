"""What a command's request would have to keep: the yeses that it has, and whom it meant."""

from dataclasses import dataclass, field


@dataclass
class Terms:
    granted: set[str] = field(default_factory=set)  # the keys of the consents given so far
    named: dict[str, str] = field(default_factory=dict)  # each record's id, by what was typed
