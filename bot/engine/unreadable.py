"""Saved records that can't be read, and what becomes of the campaign that holds one.

Such a campaign isn't played at all, since a command that couldn't see one of its records could
save something that contradicts it. The host can still list, export and delete it.
"""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.rules.clock import HOUR
from bot.rules.refusal import Refusal
from db import outbox, records
from db.database import Database

log = logging.getLogger(__name__)

RETRY_AFTER = HOUR


@dataclass(frozen=True)
class UnreadableRecord:
    table: str
    id: str
    data: bytes  # The JSON as it is stored.
    problem: str  # It may quote the game's text, so it is never logged.

    def __str__(self) -> str:
        return f"record {self.id} in the table {self.table}"


class UnreadableCampaign(Refusal):
    def __init__(self, campaign_id: str, unreadable: Sequence[UnreadableRecord]) -> None:
        super().__init__(
            "I can't read part of this campaign's saved data, so it can't be played for now. "
            "Nothing has changed. Ask the bot's host to run “droidbay check”, and tell them that "
            f"the campaign's id is {campaign_id}."
        )
        self.campaign_id = campaign_id
        self.unreadable = unreadable


class Quarantine:
    """Keeps an unreadable campaign from filling the log, and from being tried at every tick."""

    def __init__(self, database: Database, clock: Callable[[], int]) -> None:
        self._database = database
        self._clock = clock
        self._logged: set[tuple[str, str, str]] = set()

    async def set_aside(self, error: UnreadableCampaign) -> None:
        """Log each unreadable record once, and postpone the campaign's timers and posts.

        They aren't dropped, so they go on once the campaign has been repaired.
        """
        campaign_id = error.campaign_id
        now = self._clock()
        for record in error.unreadable:
            if (key := (campaign_id, record.table, record.id)) not in self._logged:
                self._logged.add(key)
                log.error(
                    "Campaign %s can't be played, as %s can't be read. Run: droidbay check",
                    campaign_id,
                    record,
                )
        async with self._database.writing() as connection:
            await records.put_off_wake(connection, campaign_id, now, now + RETRY_AFTER)
            await outbox.put_off_due(connection, campaign_id, now, now + RETRY_AFTER)
