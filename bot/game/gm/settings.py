"""A campaign's settings, its market, and when and where it posts."""

import re
from datetime import time
from functools import cache
from zoneinfo import available_timezones

from bot.engine.actions import Access, action
from bot.engine.post_state import amend_post_state, redirect, try_posts_again
from bot.engine.scene import Scene
from bot.game.common.gm_channel import accept_readers, gm_readers, name_readers
from bot.game.common.market import show_cap
from bot.game.common.rights import check_can_post
from bot.game.common.workers import named_technicians
from bot.game.views.board import roster
from bot.model import text
from bot.model.campaign import Campaign
from bot.model.cards import Card, Tone, confirm, private, public
from bot.model.character import Character
from bot.model.schedule import Every
from bot.model.text import digest
from bot.rules.cells import read_availability
from bot.rules.names import pick, pick_word, read_name
from bot.rules.refusal import Refusal, check_range
from bot.rules.values import replace
from bot.rules.wording import listed, quoted

_OFFSET = re.compile(r"[+-]\s*[0-9]")
# The zone database has EST and MST as fixed offsets, but whoever types one means the place.
_AMERICAN = {
    f"{letter}{ending}": f"America/{city}"
    for letter, city in zip("ECMP", ("New_York", "Chicago", "Denver", "Los_Angeles"), strict=True)
    for ending in ("ST", "DT", "T")
}


@action("change_settings", Access.GM)
def change_settings(
    scene: Scene,
    name: str = "",
    one_counts: bool | None = None,
    install_chart: bool | None = None,
    bench_time: bool | None = None,
    wear: int | None = None,
    gm_channel: int | None = None,
    no_gm_channel: bool = False,
    accepting: tuple[int, ...] = (),
) -> Card:
    """`accepting` are the GM channel's other readers, whom the GM has been shown."""
    campaign, old = scene.campaign, scene.campaign.settings
    settings = replace(
        old,
        one_counts=old.one_counts if one_counts is None else one_counts,
        install_chart=old.install_chart if install_chart is None else install_chart,
        bench_time=old.bench_time if bench_time is None else bench_time,
        wear=old.wear if wear is None else check_range("Wear", wear, 0, 100),
    )
    secrets_to = None if no_gm_channel else gm_channel or campaign.gm_channel
    if gm_channel:
        check_can_post(scene, gm_channel)
        found = scene.origin.server.channel(gm_channel)
        scene.members.look_up([it for it in scene.all(Character) if it.user_id in found.readers])
        others = found.readers - gm_readers(scene)
        if others - set(accepting):
            rules = (name, one_counts, install_chart, bench_time, wear)
            anyway = change_settings(*rules, gm_channel, accepting=tuple(sorted(others)))
            return private(
                "⚠️ Players can read that channel",
                f"Secrets posted in {text.channel(gm_channel)} would leak to "
                f"{name_readers(scene, others)}, so nothing has changed. "
                "Make it private, or name another channel.",
                buttons=[confirm("Use it anyway", anyway, Tone.BAD)],
            )
        accept_readers(scene, gm_channel, others | (found.administrators - gm_readers(scene)))
        campaign = scene.campaign
    changed = replace(
        campaign,
        name=read_name(name, "a campaign") if name else campaign.name,
        settings=settings,
        gm_channel=secrets_to,
    )
    return _save_and_show(
        scene,
        changed,
        f"Settings of {changed.name}",
        "A wild 1 "
        + (
            "counts, with a complication"
            if settings.one_counts
            else "removes itself and the highest die"
        ),
        "A part is destroyed by "
        + ("the optional chart" if settings.install_chart else "a wild 1"),
        "Installs take effect " + ("after their bench time" if settings.bench_time else "at once"),
        f"Wear: {f'{settings.wear} hull at each 48-hour check' if settings.wear else 'off'}",
        f"The GM's secrets go to {text.channel(secrets_to) if secrets_to else 'their /log only'}",
        "The server's owner and administrators can read any channel." if gm_channel else "",
    )


@action("change_market", Access.GM)
def change_market(
    scene: Scene,
    is_open: bool | None = None,
    cap: str = "",
    percent: int | None = None,
    technician: str = "",
) -> Card:
    market = scene.campaign.market
    if cap:
        codes = read_availability("4,X" if cap.lower() in ("any", "none") else cap).split(",")
        rarity = int(codes[0]) if codes[0].isdigit() else 4
        market = replace(market, rarity=rarity, legality=codes[-1] * codes[-1].isalpha())
    if technician:
        named = named_technicians(scene)
        toggled = {*market.technicians} ^ {pick_word(technician, named, "technician")}
        market = replace(market, technicians=tuple(sorted(toggled)))
    market = replace(
        market,
        open=market.open if is_open is None else is_open,
        percent=market.percent
        if percent is None
        else check_range("The percentage", percent, 1, 1000),
    )
    return _save_and_show(
        scene,
        replace(scene.campaign, market=market),
        f"The market is {'open' if market.open else 'closed'}",
        f"It sells up to availability {show_cap(market)}, at {market.percent}% of list price.",
        f"For hire: {listed(['a technician', *(each.title() for each in market.technicians)])}.",
    )


@action("change_schedule", Access.GM)
def change_schedule(
    scene: Scene,
    every: Every | None = None,
    at: str = "",
    zone: str = "",
    weekday: int | None = None,
    channel: int | None = None,
    board: int | None = None,
) -> Card:
    for aimed_at in filter(None, (channel, board)):
        check_can_post(scene, aimed_at)
    try_posts_again(scene)
    campaign, old = scene.campaign, scene.campaign.schedule
    schedule = replace(
        old,
        every=every or (old.every if weekday is None else Every.WEEKLY),
        at=_read_time(at) if at else old.at,
        zone=_read_zone(zone) if zone else old.zone,
        weekday=old.weekday if weekday is None else weekday,
    )
    changed = replace(
        campaign,
        schedule=schedule,
        status_channel=channel or campaign.status_channel,
        board_channel=board or campaign.board_channel,
        pin_board=_may_pin(scene, board) if board else campaign.pin_board,
        post_state=replace(campaign.post_state, scheduled_to=scene.real_now),
    )
    redirect(scene, campaign.status_channel, changed.status_channel)
    slot = schedule.next_after(scene.real_now)
    return _save_and_show(
        scene,
        changed,
        f"Status posts are {schedule}",
        f"The next is {text.moment(slot)}, if anything has changed." if slot else "",
        f"Posts and timers go to {text.channel(changed.status_channel)}, "
        f"and the board to {text.channel(changed.board_channel)}.",
        "" if changed.pin_board else "It stays unpinned, as the GM who put it there can't pin.",
    )


@action("post_status", Access.GM, recorded=False)
def post_status(scene: Scene) -> Card:
    campaign, lines = scene.campaign, roster(scene)
    if not lines:
        raise Refusal("There are no droids to post about yet. Players start with /droid add.")
    amend_post_state(scene, posted=digest(lines))
    try_posts_again(scene)
    card = public(f"Status: {campaign.name}", *lines)
    if scene.origin.channel_id == campaign.status_channel:
        return card
    scene.post(card)
    return private("Status posted", f"It is on its way to {text.channel(campaign.status_channel)}.")


@cache
def zones() -> list[str]:
    """Named time zones, without the fixed offsets that ignore clock changes."""
    offered = available_timezones() - {"localtime", "Factory", *_AMERICAN}
    return sorted(zone for zone in offered if not _OFFSET.search(zone))


def _save_and_show(scene: Scene, changed: Campaign, title: str, *lines: str) -> Card:
    """In public if something changed, and otherwise only to the GM who looked."""
    if replace(changed, post_state=scene.campaign.post_state) == scene.campaign:
        return private(title, *lines)
    scene.put(changed)
    return public(title, *lines)


def _may_pin(scene: Scene, channel_id: int) -> bool:
    """In the campaign's own channels, the manager who added them has allowed it."""
    own = channel_id in (*scene.campaign.channels, scene.origin.channel_id)
    return own or scene.origin.server.channel(channel_id).member_pins


def _read_time(typed: str) -> time:
    match = re.fullmatch(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))?\s*(?:([ap])\.?m\.?)?", typed.lower())
    if not match or not (1 <= int(match[1]) <= 12 if match[3] else int(match[1]) < 24):
        raise Refusal(f"{quoted(typed)} isn't a time of day. Write it like 09:00 or 6:30pm.")
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    return time(hour, int(match[2] or 0))


def _read_zone(typed: str) -> str:
    # UTC+2 is refused, since the zone database's Etc/GMT+2 lies on the other side of UTC.
    if _OFFSET.search(typed):
        raise Refusal(
            "Name the zone by a city, such as Europe/Berlin, so that it follows clock changes."
        )
    typed = _AMERICAN.get(typed.upper(), typed)
    choices = [((zone, zone.rpartition("/")[2]), zone) for zone in zones()]
    return pick(typed, choices, "time zone", "Name it by a city, such as Europe/Berlin.")
