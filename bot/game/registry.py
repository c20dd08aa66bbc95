"""The game's features, and what the engine needs from them."""

from bot.engine.registry import Hooks, Registry, declarations_in
from bot.engine.scene import Scene
from bot.game import (
    characters,
    clock,
    droids,
    field,
    gm,
    help,
    history,
    requests,
    rolls,
    shop,
    speaking,
    transfer,
    workshop,
)
from bot.game.common.consequences import apply_consequences, note_attention
from bot.game.droids.showing import show_status
from bot.game.requests.answering import request_card
from bot.game.views.board import roster

FEATURES = (
    *(characters, clock, droids, field, gm, help, history),
    *(requests, rolls, shop, speaking, transfer, workshop),
)


def build_registry() -> Registry[Scene]:
    hooks = Hooks[Scene](
        apply_consequences=apply_consequences,
        after_command=note_attention,
        request_card=request_card,
        status_lines=roster,
        home=show_status(),
    )
    return Registry(declarations_in(*FEATURES), hooks)
