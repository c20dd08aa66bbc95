"""What the tests of fights share."""

from bot.model.fights import Fight


def faces(*groups):
    """A dice line. Each group is a face and how many dice show it."""
    return "dice " + " ".join(str(face) for face, count in groups for _ in range(count))


async def the_fight(play):
    [world] = await play.worlds()
    return next(iter(world.all(Fight)), None)


def fight_card(play):
    """As it now stands in the channel."""
    shown = (each.text for turn in play.turns for each in turn.messages if not each.private_to)
    return [text for text in shown if "⚔️" in text][-1]
