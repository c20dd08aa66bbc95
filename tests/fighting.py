"""What the tests of fights share."""

from unittest.mock import patch

from bot.model.fights import Fight, Hit
from bot.rules.book import Book


def faces(*groups):
    """Return a line that loads the dice. Each group is a face and how many dice show it."""
    return "dice " + " ".join(str(face) for face, count in groups for _ in range(count))


async def the_fight(play):
    [world] = await play.worlds()
    return next(iter(world.all(Fight)), None)


def fight_card(play):
    """Return the fight's card as it now stands in the channel."""
    shown = (each.text for turn in play.turns for each in turn.messages if not each.private_to)
    return [text for text in shown if "⚔️" in text][-1]


async def thrown(play, script):
    """Play a script, and return the codes that its last line threw, as in "3D 5D+1".

    An attack throws a reaction, itself, any scale and cover, and on a hit damage and resistance.
    """
    *first, last = script.strip().splitlines()
    if first:
        await play("\n".join(first))
    with patch.object(Book, "throw", autospec=True, side_effect=Book.throw) as throw:
        await play(last)
    return " ".join(str(call.args[1]) for call in throw.call_args_list)


async def waiting_hits(play):
    [world] = await play.worlds()
    return world.all(Hit)


async def conditions_of(play, actor):
    """Return the names of the conditions that are in effect on a combatant."""
    fight = await the_fight(play)
    return [condition.name for condition in actor.conditions_in(fight.round)]


async def turn_of(play, actor):
    return actor.turn_in((await the_fight(play)).round)
