"""Figures with their targets, printed as the rows of the table in docs/performance.md."""

from dataclasses import dataclass
from math import ceil
from statistics import median

HEADING = "| Measure | Result | Target | Reached |\n|---|---|---|---|"


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    detail: str = ""
    at_most: float | None = None
    at_least: float | None = None

    def __str__(self):
        result = shown(self.value, self.unit) + (f" ({self.detail})" if self.detail else "")
        target = verdict = ""
        if self.at_most is not None:
            target = f"≤ {shown(self.at_most, self.unit)}"
            verdict = "yes" if self.value <= self.at_most else "**no**"
        if self.at_least is not None:
            target = f"≥ {shown(self.at_least, self.unit)}"
            verdict = "yes" if self.value >= self.at_least else "**no**"
        return f"| {self.name} | {result} | {target} | {verdict} |"


def shown(value, unit):
    digits = f"{value:,.0f}" if value >= 100 else f"{value:.{3 if value >= 1 else 2}g}"
    return digits + unit if unit == "×" else f"{digits} {unit}"


def ratio(name, ours, theirs, unit, **target):
    """Return the median of each round's own ratio, so that a busy moment affects both sides."""
    value = median(one / other for one, other in zip(ours, theirs, strict=True))
    detail = f"{shown(median(ours), unit)} against {shown(median(theirs), unit)}"
    return Figure(name, value, "×", detail, **target)


def p99(samples):
    return sorted(samples)[ceil(len(samples) * 0.99) - 1]
