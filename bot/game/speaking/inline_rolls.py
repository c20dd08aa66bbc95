"""Rolls written in a post, as in [[sensors vs easy]]."""

import re
from collections.abc import Sequence

from bot.engine.actions import Access, action
from bot.engine.pipeline import check_access
from bot.engine.scene import Scene
from bot.game.common.lookup import ME, my_droids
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
_CODE_SPAN = re.compile(r"(?<![\\`])(`{1,3})(?!`).+?(?<!`)\1(?!`)", re.DOTALL)
_SPOILER = re.compile(r"\|\|.+?\|\|", re.DOTALL)


@action("roll_post", Access.ANYWHERE, minor=True)
def roll_post(
    scene: Scene, text: str, path: str, author: str = "", author_id: int = 0, droid: str = ""
) -> Card:
    """A post under the name of a droid or a character, as Tupperbox makes, rolls as it.

    `author_id` is how the removal of the author's data finds a button that holds their post.
    """
    if scene.has_campaign:
        check_access(scene, Access.PLAY)
        droid = droid or _called_so(scene, author)
    rolls = [made for each in roll_inline(scene, text, droid) for made in each]
    if not rolls:
        raise Refusal("That post has no roll in it. Write one like [[sensors vs easy]].")
    if any(in_spoilers(text)):
        raise Refusal(
            "That post has a roll in a spoiler, and a card can't hide one. Use /roll with its "
            "secret option, or /say."
        )
    card = card_for(scene, rolls)
    source = f"For {post_link(path, f'{author}’s post' if author else 'this post')}"
    return replace(card, lines=(*card.lines, source))


def _called_so(scene: Scene, author: str) -> str:
    me = scene.me
    if me.profile.name and name_key(author) == name_key(me.profile.name):
        return ME
    mine = (it for it in my_droids(scene) if name_key(author) in map(name_key, it.names))
    return next((it.id for it in mine if it.player == me.id), "")


def inline_rolls(text: str) -> list[str]:
    return [text[start + 2 : end - 2].strip() for start, end in _spans(text)]


def in_spoilers(text: str) -> list[bool]:
    """For each pair of brackets. Where a || in code leaves it in doubt, it counts as hidden."""
    readings = (text, _without_code(text).replace(r"\|", "  "))
    spoilers = [found.span() for each in readings for found in _SPOILER.finditer(each)]
    return [any(start < at < end for start, end in spoilers) for at, _ in _spans(text)]


def roll_inline(scene: Scene, text: str, droid: str) -> list[list[Roll]]:
    """The rolls of each pair of brackets."""
    wanted = inline_rolls(text)
    check_range("The rolls in one post", len(wanted), 0, MAX_ROLLS)
    ready = [make_ready(scene, choose_roller(scene, typed, droid)) for typed in wanted]
    check_range("The rolls in one post", sum(each.times for each in ready), 0, MAX_ROLLS)
    return [make_rolls(scene, each) for each in ready]


def with_results(text: str, results: Sequence[str]) -> str:
    for (start, end), result in reversed(list(zip(_spans(text), results, strict=True))):
        text = text[:start] + result + text[end:]
    return text


def _spans(text: str) -> list[tuple[int, int]]:
    """Brackets in backticks are shown as they are, and not rolled."""
    return [found.span() for found in _INLINE.finditer(_without_code(text))]


def _without_code(text: str) -> str:
    return _CODE_SPAN.sub(lambda code: " " * len(code[0]), text)
