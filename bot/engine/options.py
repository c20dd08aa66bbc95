"""Discord lets anyone read the options of a command that is answered in public.

This decides whether those would give a secret away. If so, the result is posted apart from the
command, and its author gets a private answer.
"""

from bot.engine.scene import Scene
from bot.engine.terms import Mention
from bot.model.calls import Call
from bot.rules.actor import Actor

POSTED_APART = "It is posted apart, so that nobody can read your command's options."


def options_are_secret(scene: Scene, call: Call) -> bool:
    typed = {name for name, given in call.arguments.items() if given} - set(scene.origin.filled)
    if not typed.isdisjoint(scene.registry.action_for(call).private_options):
        return True
    return bool(typed) and any(_is_secret(scene, mention) for mention in scene.terms.mentions)


def _is_secret(scene: Scene, mention: Mention) -> bool:
    """A batch's name is no secret as long as the players know one of them by it."""
    return all(
        actor.concealed if mention.of_sheet else _stays_unknown(scene, actor)
        for actor in mention.actors
    )


def _stays_unknown(scene: Scene, named: Actor) -> bool:
    """Return whether the players can't know the name, as it is still hidden or has been changed."""
    now, room = scene.get(Actor, named.id), scene.private_room
    if not (named.hidden and named.is_hidden_from(room)):
        return False
    return now is None or now.is_hidden_from(room) or now.name != named.name
