"""What a command has settled so far. If it has to wait for a yes, its request keeps both."""

from dataclasses import dataclass, field


@dataclass
class Terms:
    granted: set[str] = field(default_factory=set)  # the keys of the consents given so far
    named: dict[str, str] = field(default_factory=dict)  # each record's id, by what was typed
