"""The baseline, as its own process: discord.py, one durable transaction and a line of text."""

import asyncio
import sys

import aiosqlite
import discord
from discord import app_commands

from bot.simulator.standin import TOKEN, point_client_at


async def serve(database):
    client = discord.Client(intents=discord.Intents(guilds=True), guild_ready_timeout=0.1)
    tree, lock = app_commands.CommandTree(client), asyncio.Lock()

    @tree.command()
    async def roll(interaction: discord.Interaction, what: str):
        async with lock:
            await connection.execute("INSERT INTO entries VALUES (?, ?)", (interaction.id, what))
            await connection.commit()
        await interaction.response.send_message(what)

    async with aiosqlite.connect(database) as connection, client:
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
            "CREATE TABLE entries (id INTEGER PRIMARY KEY, text TEXT)"
        )
        await client.login(TOKEN)
        await tree.sync()
        connected = asyncio.create_task(client.connect())
        await client.wait_for("ready")
        print("ready", flush=True)
        await asyncio.to_thread(sys.stdin.read)
    await connected


if __name__ == "__main__":
    address, database, _ = sys.argv[1:]
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    point_client_at(address)
    asyncio.run(serve(database))
