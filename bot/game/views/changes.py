"""What has changed and who is awaited, as the status post and the home screens tell it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from bot.engine.post_state import amend_post_state
from bot.engine.scene import Scene
from bot.engine.waits import is_awaited
from bot.game.common.entries import find_entries, headline
from bot.game.common.visibility import public_view
from bot.game.views import status
from bot.game.views.navigation import status_button
from bot.game.views.sheet import section
from bot.model.cards import Card, Tone, public
from bot.model.character import Character
from bot.model.kinds import BY_CLASS
from bot.model.records import Request, Vessel
from bot.model.text import command, digest, joined, plain, small
from bot.rules.damage import damage_level
from bot.rules.droid import Droid
from bot.rules.names import candidates
from bot.rules.values import replace
from bot.rules.wording import counted, first_few, listed, shortened
from db.ledger import Entry, Reader, Search

MOST_POSTED = 8
MOST_AWAITED = 10
HEADLINE = 110  # characters


def changes_since(scene: Scene, search: Search, number: int, *of: str) -> Search:
    """Narrow a search to later changes to some records, or else to the droids and vessels."""
    return replace(
        search,
        after=number,
        standing=True,
        not_actions=scene.registry.entry_names(lambda it: it.minor),
        changing=of or (BY_CLASS[Droid].table, BY_CLASS[Vessel].table),
    )


def change_lines(entries: Sequence[Entry], most: int) -> list[str]:
    """The first few, from the oldest to the newest."""
    shown = sorted(entries[:most], key=lambda entry: entry.number)
    more = [f"…and more in {command('log')}"] if len(entries) > most else []
    return [*map(brief, shown), *more]


def brief(entry: Entry) -> str:
    line = headline(entry)
    return line if len(plain(line)) <= HEADLINE else shortened(plain(line), HEADLINE)


def awaited_line(scene: Scene, requests: Iterable[Request]) -> str:
    """As in "mira: 2 rolls · GM: 1 approval"."""
    owed: dict[str | None, Counter[str]] = defaultdict(Counter)
    for request in (each for each in requests if is_awaited(scene, each)):
        kind = "roll" if request.for_roll else "answer" if request.addressee else "approval"
        owed[request.addressee][kind] += 1
    each = [
        f"{scene.get(Character, who) or 'GM'}: "
        + listed(counted(count, kind) for kind, count in kinds.items())
        for who, kinds in owed.items()
    ]
    return joined(*first_few(each, MOST_AWAITED))


async def status_post(scene: Scene, news: Sequence[str], *, always: bool = False) -> Card | None:
    """None if there is nothing that the last one didn't say. `news` isn't posted yet."""
    state = scene.campaign.post_state
    everyone = Search(reader=Reader("", open_rooms=(), shut_rooms=()))
    search = changes_since(scene, everyone, state.told_to)
    found = await find_entries(scene, search, MOST_POSTED + len(news) + 1)
    lines = change_lines([it for it in found if it.text not in news], MOST_POSTED)
    lines += section("Just now", news, bullet="")
    awaited = awaited_line(scene, (it for it in scene.all(Request) if it.is_public))
    waiting = digest([it.id for it in scene.all(Request) if it.is_public])
    amend_post_state(scene, told_to=scene.ledger.last_number, posted=waiting)
    if not (always or lines or (awaited and waiting != state.posted)):
        return None
    return public(
        f"Status of {scene.campaign.name}",
        *(lines or ["No droid has changed since the last post."]),
        *section("Waiting for", [awaited], bullet=""),
        small(*_tally(scene)),
        buttons=[status_button(scene)],
    )


def _tally(scene: Scene) -> list[str]:
    droids = [it for it in map(public_view, scene.all(Droid)) if it and not it.retired]
    running = [it for it in droids if status.tone_of(scene, it) is Tone.GOOD]
    damaged = [it.name for it in running if damage_level(scene.book, it)]
    fine, off = (
        len(running) - len(damaged),
        sum(status.tone_of(scene, it) is Tone.PLAIN for it in droids),
    )
    return [
        status.trouble_line(scene, droids),
        f"Damaged: {candidates(damaged, 'and')}" if damaged else "",
        f"{counted(fine, 'droid is', 'droids are')} fine" if fine else "",
        f"{off:,} off" if off else "",
        "The clock is paused" if scene.campaign.clock.paused else "",
    ]
