"""A post in character as the body of a message. A long one goes in embeds."""

from io import BytesIO

import discord
from discord.utils import MISSING

from bot.frontend.markup import length, markdown, prose, split, without_open_spoiler
from bot.frontend.render import MAX_CONTENT, PAGE, Message
from bot.game.speaking.inline_rolls import in_spoilers
from bot.model.cards import File, Speech
from bot.model.text import bold, post_link
from bot.rules.refusal import Refusal

MAX_EMBEDDED = 6000


def new_body(speech: Speech, image: File | None, *, can_embed: bool) -> Message:
    """Links unfold only if the author's own would."""
    body = _body(_text(speech))
    files = [discord.File(BytesIO(image.data), image.name)] if image else MISSING
    return body | {"files": files, "suppress_embeds": not (can_embed or body["embeds"])}


def edited_body(speech: Speech, *, can_embed: bool, suppressed: bool) -> Message:
    """`suppressed` is the message's flag against embeds, which lasts through an edit."""
    text = _text(speech)
    if suppressed and length(text) > MAX_CONTENT:
        raise Refusal(
            f"That post has its embeds switched off, so it can't grow past {MAX_CONTENT:,} "
            "characters. Shorten it, or post the rest apart."
        )
    # No link unfolds inside an embed.
    return _body(text, embedded=not (can_embed or suppressed))


def is_long(speech: Speech) -> bool:
    return length(_text(speech)) > MAX_CONTENT


def _body(text: str, *, embedded: bool = False) -> Message:
    if length(text) > MAX_EMBEDDED:
        raise Refusal("With its rolls, that is too long for one post. Split it in two.")
    pages = split(text, PAGE) if embedded or length(text) > MAX_CONTENT else []
    return {
        "content": "" if pages else text,
        "embeds": [discord.Embed(description=page) for page in pages],
        "allowed_mentions": discord.AllowedMentions.none(),
    }


def _text(speech: Speech) -> str:
    reply = speech.reply_to
    answers = reply and post_link(reply.path, f"Replying to {reply.author or 'this post'}")
    hidden = in_spoilers(speech.typed)
    lines = (
        "" if speech.through_webhook else markdown(f"{bold(speech.droid)} (in character)"),
        f"-# ↪ {markdown(answers)}" if answers else "",
        prose(without_open_spoiler(speech.text) if any(hidden) else speech.text),
        *(
            f"-# ||{markdown(line)}||" if spoiler else f"-# {markdown(line)}"
            for lines, spoiler in zip(speech.dice, hidden, strict=False)
            for line in lines.split("\n")
        ),
    )
    return "\n".join(filter(None, lines))
