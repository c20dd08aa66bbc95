"""The table's clock, which stands still until a script moves it."""

import time


class TableClock:
    def __init__(self) -> None:
        self.now = int(time.time())

    def __call__(self) -> int:
        return self.now
