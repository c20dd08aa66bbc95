"""Discord lets anyone read the options of a command that is answered in public.

This decides whether those would give a secret away. If so, the result is posted apart from the
command, and its author gets a private answer.
"""

from bot.engine.context import Context
from bot.engine.terms import Mention
from bot.model.calls import Call
from bot.rules.actors.actor import Actor

POSTED_APART = "It is posted apart, so that nobody can read your command's options."


def _options_are_secret(ctx: Context, call: Call) -> bool:
    """Return whether the typed options of a command would give a secret away.

    Discord lets anyone read the options of a command that is answered in public.
    """
    typed = {name for name, given in call.arguments.items() if given} - set(ctx.origin.filled)
    if not typed.isdisjoint(ctx.registry.action_for(call).private_options):
        return True
    return bool(typed) and any(_is_secret(ctx, mention) for mention in ctx.terms.mentions)


def _is_secret(ctx: Context, mention: Mention) -> bool:
    """Return whether every actor that the text names is secret.

    The name of a group of NPCs is no secret if the players know one of them by it.
    """
    return all(
        actor.concealed if mention.of_sheet else _stays_unknown(ctx, actor)
        for actor in mention.actors
    )


def _stays_unknown(ctx: Context, named: Actor) -> bool:
    """Return whether the typed name is still hidden from the room, or has been changed."""
    now, room = ctx.get(Actor, named.id), ctx.private_room
    if not (named.hidden and named.is_hidden_from(room)):
        return False
    return now is None or now.is_hidden_from(room) or now.name != named.name
