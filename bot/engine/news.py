"""Telling a campaign what its timers did: one post for a whole catch-up."""

import logging

from bot.engine.notices import notify_gm, pings, tell_gm
from bot.engine.post_state import amend_post_state
from bot.engine.scene import Scene
from bot.engine.timers import Event
from bot.model.cards import Card, secret
from bot.model.character import Character
from bot.model.text import digest
from bot.rules.values import replace
from bot.rules.wording import first_few

log = logging.getLogger(__name__)

NEWS_LINES = 12


def gather_news(scene: Scene, events: list[Event]) -> None:
    """Public news is saved up, since a long catch-up takes several transactions."""
    if secrets := [event.text for event in events if event.secret]:
        card = secret("Out of the players' sight", *first_few(secrets, NEWS_LINES))
        if scene.campaign.gm_channel:
            scene.post(card)
        else:
            notify_gm(scene, card.text)
    if public := [event for event in events if not event.secret]:
        state = scene.campaign.post_state
        lines = (*state.news, *(event.text for event in public))
        users = pings(*(scene.get(Character, each) for event in public for each in event.ping))
        amend_post_state(
            scene,
            news=lines[:NEWS_LINES],
            more_news=state.more_news + len(lines[NEWS_LINES:]),
            pings=tuple(dict.fromkeys((*state.pings, *users))),
        )


def post_news(scene: Scene) -> None:
    """With the scheduled status in the same post, if that is due too."""
    campaign, state = scene.campaign, scene.campaign.post_state
    title, lines = "Droid news", list(state.news)
    if state.more_news:
        lines.append(f"…and {state.more_news:,} more. /log has them.")
    slot = campaign.schedule.next_after(state.scheduled_to)
    if slot is not None and slot <= scene.real_now:
        status = _status_lines(scene)
        if status and digest(status) != state.posted:
            title, lines = f"Status: {campaign.name}", [*lines, "―", *status] if lines else status
        state = replace(state, scheduled_to=scene.real_now, posted=digest(status))
    if lines:
        scene.post(Card(title=title, lines=lines, pings=state.pings))
    state = replace(state, news=(), more_news=0, pings=(), timers_ran_at=scene.real_now)
    scene.put_untracked(replace(campaign, post_state=state))


def _status_lines(scene: Scene) -> list[str]:
    try:
        return scene.registry.hooks.status_lines(scene)
    except Exception:  # it would fail again before every command
        log.exception("Campaign %s: its status couldn't be drawn", scene.campaign.id)
        tell_gm(scene, "A status post was skipped\nIt failed, and the host's log has the error.")
        return []
