"""Who may read the GMs' channel, and where a secret goes when somebody else can."""

from collections.abc import Set

from bot.engine.context import Context
from bot.engine.notices import gms_to_tell, notify, tell_gm
from bot.engine.post_state import amend_post_state
from bot.model import text
from bot.model.cards import CARD
from bot.rules.names import candidates
from bot.rules.wording import counted
from db import ledger, outbox
from db.outbox import Post


def gm_readers(ctx: Context) -> set[int]:
    """Return the ids of the GM role and of the GMs.

    Look the GMs up before calling this, since one of them may have lost the role.
    """
    return set(filter(None, (ctx.campaign.gm_role, *(gm.user_id for gm in ctx.members.gms))))


def accept_readers(ctx: Context, channel_id: int, readers: Set[int]) -> None:
    blocked = tuple(other for other in ctx.campaign.post_state.blocked if other != channel_id)
    amend_post_state(ctx, accepted_in=channel_id, accepted=tuple(sorted(readers)), blocked=blocked)


def unaccepted_readers(ctx: Context, readers: Set[int]) -> set[int]:
    """Return the GM channel's readers who aren't accepted, the GM role, or named as GMs."""
    campaign = ctx.campaign
    state = campaign.post_state
    accepted = set(state.accepted if state.accepted_in == campaign.gm_channel else ())
    named = {gm.user_id for gm in ctx.members.gms if gm.id in campaign.gms}
    everyone = campaign.guild_id  # The role that all members have shares the server's id.
    return set() if everyone in accepted else set(readers) - accepted - named - {campaign.gm_role}


def name_readers(ctx: Context, readers: Set[int]) -> str:
    """Name readers without their ids, which would outlast a removal of their data."""
    if ctx.campaign.guild_id in readers:
        return "everyone"
    known = [str(member) for member in map(ctx.members.character_of, sorted(readers)) if member]
    rest = len(readers) - len(known)
    others = [counted(rest, "other role or member", "other roles or members")] if rest else []
    return candidates([*known, *others], "and")


async def divert_secret(ctx: Context, post: Post, trouble: str = "") -> None:
    """Send a post for the GM channel to a GM privately, and report the trouble once."""
    assert post.card
    state = ctx.campaign.post_state
    why = f"I keep secrets out of {text.channel(post.channel_id)}: {trouble}." if trouble else ""
    if trouble and post.channel_id not in state.blocked:
        amend_post_state(ctx, blocked=(*state.blocked, post.channel_id))
        remedy = text.with_commands("They come privately until you mend that, or use /gm settings.")
        tell_gm(ctx, f"Secrets are held back\n{why}\n{remedy}")
    entries = await ctx.storage.read(ledger.numbered, post.campaign_id, filter(None, [post.entry]))
    # A GM has already been shown what they did themselves.
    for gm in gms_to_tell(ctx):
        if not any(entry.actor == gm.id for entry in entries):
            notify(ctx, gm, f"{CARD.validate_json(post.card).text}\n{why}".strip(), as_gm=True)
    ctx.storage.write(outbox.remove, post)
