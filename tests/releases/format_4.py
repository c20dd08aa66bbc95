"""Opening the files that the release of format 4 made, and pressing their old buttons."""

import gzip
from contextlib import asynccontextmanager
from pathlib import Path

from tests.playing import playing

RELEASED = Path(__file__).with_name("fixtures")
VAULT = "general/private-vault"


def unpack(folder, name="table"):
    """Unpack a database and its table's state into the folder, and return the database's path."""
    for packed, target in (
        (f"{name}-4.sqlite.gz", "table.db"),
        (f"{name}-4.json.gz", "table.json"),
    ):
        (folder / target).write_bytes(gzip.decompress((RELEASED / packed).read_bytes()))
        (folder / target).chmod(0o600)
    return folder / "table.db"


@asynccontextmanager
async def playing_on(folder, name="table"):
    """Start the bot on an old database, and check at the end that its credits still add up."""
    unpack(folder, name)
    async with playing(folder, state=folder / "table.json") as play:
        await play("as gm")
        yield play
        assert await play.unbalanced() == []


async def campaign(play, name="Bespin"):
    """Return the world of the campaign with that name."""
    [found] = [world for world in await play.worlds() if world.campaign.name == name]
    return found


async def press_old(play, member, label, text, channel="general"):
    """Press a button on the newest message that has both that label and that text."""
    await play(f"in {channel}\nas {member}")
    seat = play.standin.seat(member, channel)
    messages = [
        message
        for shown, (message, _) in seat.buttons()
        if shown == label and text in play.table.reader.text(message).plain
    ]
    assert messages, f"No message with “{text}” has the button {label}"
    await seat.press(label, messages[0])
    return await play(f"as {member}")  # any line waits for the reply, and collects it
