"""Databases to measure on: one campaign is played through the runner, and its rows are copied."""

import sqlite3
from contextlib import closing
from itertools import cycle
from random import Random

from bot.engine.origin import Origin, Randomness, User
from bot.engine.runner import Runner
from bot.game.characters import screens
from bot.game.droids import acquiring, switching
from bot.game.gm import campaigns, moderating
from bot.game.harm import hitting
from bot.game.registry import build_registry
from bot.game.rolls import rolling
from bot.game.shop import buying
from bot.rules.clock import HOUR
from bot.rules.sheet import Harm
from bot.simulator.standin import FIRST_CHANNEL
from bot.simulator.standin.model import stable_id
from db.database import open_database

NOW = 1_799_064_000  # a Monday noon, when every campaign was last played
GM = "gm"
PLAYERS = ("pilot", "hunter", "medic", "slicer")
MODELS = ("r2", "r5", "2-1b", "3po", "le")
SKILLS = ("search", "dodge", "languages", "hide", "sneak", "value", "survival", "bargain")
HURT = 2  # the first droids, which end damaged and stunned so that their timers bring news


def server_name(number):
    return f"server {number}"


def droid_name(number):
    return f"Unit {number}"


def player_of(droid):
    return PLAYERS[droid % len(PLAYERS)]


def user_id(name, server):
    """Return an id that differs by server, since one member's commands wait for each other."""
    return stable_id("user", name) + server


async def make(path, *, campaigns=1, droids=10, entries=100):
    """Make a database whose campaigns each have a server, and that many droids and entries."""
    played = min(entries, droids + 500)
    async with open_database(path, NOW) as database:
        opening = await Template(database, droids).play(played)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA cache_size = -1000000; DELETE FROM outbox"
        )
        if entries > played:
            _lengthen(connection, opening, entries)
        _multiply(connection, campaigns)
        connection.commit()
    return path


def count(path, table, where="true"):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"SELECT count(*) FROM {table} WHERE {where}").fetchone()[0]


def checks_passed(path):
    with closing(sqlite3.connect(path)) as connection:
        query = "SELECT total(json_extract(data, '$.checks.passed')) FROM droids"
        return int(connection.execute(query).fetchone()[0])


class Template:
    def __init__(self, database, droids, server=0):
        self.droids, self.server = droids, server
        self.now = NOW - 72 * HOUR
        self.runner = Runner(
            database,
            build_registry(),
            lambda: self.now,
            Randomness(Random(1), Random(2 + server)),
            board_delay=10,
        )
        self.entries = 0

    async def play(self, entries):
        """Three days of play. Returns how many of the entries only set it up."""
        await self.run(GM, campaigns.set_up("Kessel"))
        for player in PLAYERS:
            await self.run(player, screens.show_me("droid programming", "5D"))
        for number in range(self.droids):
            model, owner = MODELS[number % len(MODELS)], self.member(player_of(number))
            await self.run(GM, acquiring.add_droid(model, droid_name(number), owner))
        opening = self.entries
        await self.run(GM, moderating.award(moderating.EVERYONE, 1_000_000))
        for turn, droid in enumerate(cycle(range(self.droids))):
            if self.entries >= entries - HURT:
                break
            self.now = min(NOW, self.now + HOUR)
            await self._take_turn(turn, player_of(droid), droid_name(droid))
        self.now = NOW
        await self.run(GM, hitting.hit(droid_name(0), "27"))
        await self.run(GM, hitting.hit(droid_name(1), "8", Harm.ION))
        return opening

    async def _take_turn(self, turn, player, droid):
        if turn % 7 == 0:
            skill = SKILLS[turn % len(SKILLS)]
            quote = await self.run(player, buying.quote(skill, 1, droid=droid))
            await self.run(player, quote.buttons[0].call)
        elif turn % 7 == 1:
            await self.run(player, switching.set_task(f"Watching door {turn}", droid))
        else:
            await self.run(player, rolling.roll("search", "moderate", droid=droid))

    async def run(self, name, call):
        guild_id, channel_id = _place(self.server)
        origin = Origin(
            user=self.member(name),
            guild_id=guild_id,
            channel_id=channel_id,
            base_channel_id=channel_id,
            interaction_id=self.server * 100_000 + self.entries + 1,
        )
        outcome = await self.runner.run(origin, call)
        assert not outcome.refused, outcome.card.text
        self.entries = outcome.entry or self.entries
        return outcome.card

    def member(self, name):
        return User(user_id=user_id(name, self.server), name=name, manages=name == GM)


def _place(number):
    """Return the ids that the stand-in gives a server and its first channel."""
    guild_id = stable_id("server", server_name(number))
    return guild_id, stable_id("channel", guild_id, FIRST_CHANNEL, 0)


def _lengthen(connection, opening, entries):
    """Repeat the play after the opening, and give each character the credits that it adds up to."""
    (last,) = connection.execute("SELECT max(number) FROM entries").fetchone()
    connection.execute("CREATE TEMP TABLE repeats (shift)")
    shifts = range(last - opening, entries, last - opening)
    connection.executemany("INSERT INTO repeats VALUES (?)", zip(shifts))
    repeated = f"number BETWEEN {opening + 1} AND {last} AND number + shift <= {entries}"
    for table in ("entries", "changes"):
        source = f"repeats CROSS JOIN {table} WHERE {repeated}"
        _copy(connection, table, source, number="number + shift", interaction_id="NULL", ref=_TOKEN)
    connection.execute(
        "UPDATE members SET data = json_set(data, '$.credits', "
        "(SELECT sum(credits) FROM changes WHERE record_id = members.id))"
    )


_TOKEN = "lower(hex(randomblob(6)))"


def _multiply(connection, campaigns):
    """Copy the campaign, interleaving the rows as when many campaigns are played at once."""
    (first,) = connection.execute("SELECT id FROM campaigns").fetchone()
    guild_id, channel_id = _place(0)
    connection.execute("CREATE TEMP TABLE copies (serial, campaign, guild, channel)")
    randomness = Randomness(Random(2))
    rows = [(number, randomness.new_id(), *_place(number)) for number in range(1, campaigns)]
    connection.executemany("INSERT INTO copies VALUES (?, ?, ?, ?)", rows)

    def moved(column):
        renamed = f"replace({column}, '{first}', campaign)"
        return f"replace(replace({renamed}, {guild_id}, guild), {channel_id}, channel)"

    for table, columns in {
        "campaigns": {"id": "campaign", "data": moved("data")},
        "channels": {"id": "channel"},
        "characters": {},
        "members": {"data": "json_set(data, '$.user_id', user_id + serial)"},
        "droids": {},
        "entries": {"interaction_id": f"interaction_id * {campaigns} + serial + 1000000"},
        "changes": {"record_id": f"iif(record_id = '{first}', campaign, record_id)"},
        "offers": {"id": _TOKEN, "user_id": "user_id + serial"},
    }.items():
        _copy(connection, table, f"{table} CROSS JOIN copies", campaign_id="campaign", **columns)


def _copy(connection, table, source, **changed):
    columns = [row[1] for row in connection.execute(f"PRAGMA table_info({table})")]
    values = ", ".join(changed.get(column, column) for column in columns)
    connection.execute(f"INSERT INTO {table} ({', '.join(columns)}) SELECT {values} FROM {source}")
