"""One command, one transaction: settle the campaign's timers, run the action, save it all."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from cachetools import LRUCache
from pydantic import ValidationError

from bot.engine import buttons, limits
from bot.engine.actions import ACTIONS, Access
from bot.engine.origin import Chance, Origin
from bot.engine.saving import save
from bot.engine.scene import Question, Scene
from bot.engine.world import World, load_world
from bot.game import detours, settling
from bot.game.turns import take_turn
from bot.model.calls import Call
from bot.model.cards import Card, refusal
from bot.rules.refusal import Refusal
from bot.rules.values import limit_broken
from db import ledger, records, stored_buttons
from db.database import Connection, Database
from db.errors import Conflict, Repeat, StorageError

CACHED_CHANNELS = 5000


@dataclass(frozen=True)
class Outcome:
    card: Card
    notices: tuple[Card, ...] = ()
    refused: bool = False
    campaign_id: str | None = None
    entry: int | None = None
    offer: str | None = None  # the stored button that was pressed
    more_to_do: bool = False  # whether it left posts to send or timers to run


class Runner:
    def __init__(
        self, database: Database, clock: Callable[[], int], chance: Chance, board_delay: int
    ) -> None:
        self.database = database
        self.clock = clock
        self.chance = chance
        self._board_delay = board_delay
        # One process holds the file, so what is cached can't go stale.
        self._worlds: LRUCache[str, World] = LRUCache(
            limits.MAX_CAMPAIGN, lambda it: min(it.size, limits.MAX_CAMPAIGN)
        )
        self._homes: LRUCache[int, str] = LRUCache(CACHED_CHANNELS)
        self.importing = asyncio.Lock()  # one archive at a time is held in memory
        self._links: list[tuple[str, str, int]] = []

    async def run(self, origin: Origin, call: Call) -> Outcome:
        if call.action in ACTIONS and ACTIONS[call.action].access is Access.VIEW:
            await self.save_links()  # so that the history has them
        answers: dict[object, Any] = {}
        # The connection is given back between the steps of a catch-up, and to wait on Discord.
        while True:
            if origin.deadline.near:
                await origin.deadline.acknowledge()
            try:
                async with self.database.session() as connection:
                    world = await self._world_at(connection, origin)
                    if await self._settle(connection, world) or origin.deadline.near:
                        continue
                    scene = Scene(connection, world, self.clock(), self.chance, origin, answers)
                    outcome = await self._play(scene, call)
            except Question as question:
                answers[question.topic] = await question.ask()
            except Repeat:
                return _refused("That has already been done, so nothing more changed.")
            except Conflict:
                return _refused("That needs a name or a channel that is now taken. Free it first.")
            else:
                if scene.erased:
                    await self.database.clear_log()
                return outcome

    async def catch_up(self, campaign_id: str) -> None:
        while True:
            async with self.database.session() as connection:
                if not await self._settle(connection, await self._world(connection, campaign_id)):
                    return

    @asynccontextmanager
    async def looking(self, origin: Origin) -> AsyncIterator[Scene]:
        """A scene that is never saved."""
        async with self.database.session() as connection:
            world = await self._world_at(connection, origin)
            yield Scene(connection, world, self.clock(), self.chance, origin)

    @asynccontextmanager
    async def tending(self, campaign_id: str) -> AsyncIterator[Scene]:
        """A scene with nobody acting, for the bot's own bookkeeping."""
        async with self.database.session() as connection:
            world = await self._world(connection, campaign_id)
            yield (scene := Scene(connection, world, self.clock(), self.chance))
            await self._save(scene, [])

    def evict(self, campaign_id: str) -> None:
        self._worlds.pop(campaign_id, None)

    def link(self, campaign_id: str, entry: int, path: str) -> None:
        """Note where an entry was posted. Links are saved in batches: a crash loses only those."""
        self._links.append((path, campaign_id, entry))

    async def save_links(self) -> None:
        if self._links:
            links, self._links = self._links, []
            with suppress(StorageError):  # the next write that matters reports it
                async with self.database.writing() as connection:
                    await ledger.set_links(connection, links)

    async def _play(self, scene: Scene, pressed: Call) -> Outcome:
        call, saved = pressed, scene.saved
        try:
            call = await buttons.resolve(scene, pressed)
            outcome = await self._finish(scene, *await take_turn(scene, call))
        except ValidationError as error:
            return _refused(limit_broken(error))
        except Refusal as refused:
            card = detours.refusal_card(refused, call)
            if card.buttons or card.menu:
                scene = Scene(scene.connection, saved, scene.real_now, self.chance, scene.origin)
                card = (await self._finish(scene, card)).card
            return Outcome(card, refused=True)
        return outcome if call is pressed else replace(outcome, offer=pressed.arguments["offer"])

    async def _finish(self, scene: Scene, card: Card, notices: tuple[Card, ...] = ()) -> Outcome:
        made: list[stored_buttons.Offer] = []
        card = buttons.bind(scene, card, made)
        if scene.entries:
            scene.entries[-1] = scene.entries[-1]._replace(
                interaction_id=scene.origin.interaction_id
            )
        posted = await self._save(scene, made)
        outcome = Outcome(card, notices, entry=scene.replied_entry)
        if scene.working is None:
            return outcome
        behind = settling.behind(scene.world, scene.real_now)
        return replace(outcome, campaign_id=scene.campaign.id, more_to_do=posted or behind)

    async def _settle(self, connection: Connection, world: World | None) -> bool:
        """Run the next stretch of due timers. Returns whether there were any."""
        now = self.clock()
        if world is None or not settling.behind(world, now):
            return False
        scene = Scene(connection, world, now, self.chance)
        settling.settle(scene)
        await self._save(scene, [])
        return True

    async def _save(self, scene: Scene, made: list[stored_buttons.Offer]) -> bool:
        # Out of the cache first: if the write is cut short, only the file knows how it ended.
        if scene.saved:
            self.evict(scene.saved.campaign.id)
        if scene.discarded:
            self.evict(scene.discarded)
        posted = await save(scene, made, self._board_delay)
        if scene.working and scene.discarded != scene.campaign.id:
            self._worlds[scene.campaign.id] = scene.world
        return posted

    async def _world_at(self, connection: Connection, origin: Origin) -> World | None:
        world = self._worlds.get(self._homes.get(origin.home_id, ""))
        if world and origin.home_id in world.campaign.channels:
            return world
        campaign_id = await records.campaign_in(connection, origin.home_id)
        if campaign_id is None:
            return None
        self._homes[origin.home_id] = campaign_id
        return await self._world(connection, campaign_id)

    async def _world(self, connection: Connection, campaign_id: str) -> World | None:
        world = self._worlds.get(campaign_id)
        if world is None and (world := await load_world(connection, campaign_id)):
            self._worlds[campaign_id] = world
        return world


def _refused(reason: str) -> Outcome:
    return Outcome(refusal(reason), refused=True)
