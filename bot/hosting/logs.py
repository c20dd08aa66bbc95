"""The log, on standard error. It holds no token and no secret of the game."""

import logging

from bot.frontend import faults

FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"


def log_from(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setLevel(level)
    handler.addFilter(_redact)
    logging.basicConfig(level=min(level, logging.WARNING), handlers=[handler], format=FORMAT)
    for chatty in ("apscheduler", "discord"):
        logging.getLogger(chatty).setLevel(logging.WARNING)


def _redact(record: logging.LogRecord) -> bool:
    """Give a logged exception an id, and strip what may quote a secret. No record is dropped."""
    if record.exc_info and (error := record.exc_info[1]):
        headline = record.getMessage().partition("\n")[0]
        record.msg = f"Error {faults.new_id()} ({headline}): {faults.details(error)}"
        record.args = record.exc_info = record.exc_text = None
    return True
