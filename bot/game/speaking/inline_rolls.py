"""Rolls written in a post, as in [[sensors vs easy]]."""

import re
from collections.abc import Sequence

from bot.engine.actions import Access, action
from bot.engine.pipeline import check_access
from bot.engine.scene import Scene
from bot.game.common.lookup import my_droids
from bot.game.rolls.modifiers import make_ready
from bot.game.rolls.outcomes import Roll
from bot.game.rolls.roller import choose_roller
from bot.game.rolls.rolling import card_for, make_rolls
from bot.model.cards import Card
from bot.model.text import post_link
from bot.rules.names import name_key
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import replace

MAX_ROLLS = 10
_INLINE = re.compile(r"\[\[([^\[\]\n]+)\]\]")


@action("roll_post", Access.ANYWHERE, minor=True)
def roll_post(scene: Scene, text: str, path: str, author: str = "") -> Card:
    """A post under the name of one of the member's droids, as Tupperbox makes, rolls as it."""
    droid = ""
    if scene.has_campaign:
        check_access(scene, Access.PLAY)
        mine = (it for it in my_droids(scene) if name_key(author) in map(name_key, it.names))
        droid = next((it.id for it in mine if it.player == scene.me.id), "")
    rolls = [made for each in roll_inline(scene, text, droid) for made in each]
    if not rolls:
        raise Refusal("That post has no roll in it. Write one like [[sensors vs easy]].")
    card = card_for(scene, rolls)
    source = f"For {post_link(path, f'{author}’s post' if author else 'this post')}"
    return replace(card, lines=(*card.lines, source))


def inline_rolls(text: str) -> list[str]:
    return [typed.strip() for typed in _INLINE.findall(text)]


def roll_inline(scene: Scene, text: str, droid: str) -> list[list[Roll]]:
    """The rolls of each pair of brackets."""
    wanted = inline_rolls(text)
    check_range("The rolls in one post", len(wanted), 0, MAX_ROLLS)
    ready = [make_ready(scene, choose_roller(scene, typed, droid)) for typed in wanted]
    check_range("The rolls in one post", sum(each.times for each in ready), 0, MAX_ROLLS)
    return [make_rolls(scene, each) for each in ready]


def with_results(text: str, results: Sequence[str]) -> str:
    remaining = iter(results)
    return _INLINE.sub(lambda _: next(remaining), text)
