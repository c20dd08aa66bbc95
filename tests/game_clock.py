from bot.frontend.clock import CheckedClock


class GameClock(CheckedClock):
    """The game keeps a time of its own, while commands age and posts are dated in the real one."""

    def __init__(self, game_time):
        super().__init__()
        self._game_time = game_time

    def __call__(self):
        return self._game_time()
