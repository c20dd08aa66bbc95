"""The table's clock, which stands still until a script moves it."""

import time


class TableClock:
    def __init__(self) -> None:
        self.set(int(time.time()))

    def __call__(self) -> int:
        """The true time, as Discord has it."""
        return self._true

    def set(self, moment: int) -> None:
        self._true = moment
        self.now = moment  # as the bot's host has it. Change this alone, and its clock is wrong

    def advance(self, seconds: int) -> None:
        self._true += seconds
        self.now += seconds
