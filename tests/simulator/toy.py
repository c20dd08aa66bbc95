"""A small bot that uses each feature of Discord that the table stands in for."""

import asyncio
import io
from typing import Literal

import discord
import pytest
from discord import app_commands, ui
from discord.ext import commands

from bot.simulator.standin import TOKEN

DROIDS = ["Box", "Box Two", "Kay"]


def view(*items):
    made = ui.View(timeout=None)
    for item in items:
        made.add_item(item)
    made.stop()
    return made


def buttons(*labels):
    return view(*(ui.Button(label=label, custom_id=label) for label in labels))


def form():
    made = ui.Modal(title="Paste a droid", custom_id="paste")
    made.add_item(ui.TextInput(label="Stat block", custom_id="block", max_length=40))
    name = ui.TextInput(custom_id="name", default="Box", required=False)
    made.add_item(ui.Label(text="Name", component=name))
    made.stop()
    return made


@app_commands.command(description="Repeat the options")
async def echo(
    interaction: discord.Interaction,
    text: str,
    count: app_commands.Range[int, 1, 9] | None = None,
    share: float | None = None,
    secret: bool = False,
    kind: Literal["Hull", "Ion"] | None = None,
):
    given = [repr(value) for value in (count, share, kind) if value is not None]
    await interaction.response.send_message(" ".join([text, *given]), ephemeral=secret)


@app_commands.command(description="Name things")
async def name(
    interaction: discord.Interaction,
    who: discord.User | None = None,
    role: discord.Role | None = None,
    where: discord.TextChannel | None = None,
):
    things = [thing for thing in (who, role, where) if thing]
    words = [f"{type(thing).__name__} {thing.mention}" for thing in things]
    await interaction.response.send_message(", ".join(words))


@app_commands.command(description="Send a file back, reversed")
async def mirror(interaction: discord.Interaction, file: discord.Attachment, called: str = "out"):
    await interaction.response.defer(ephemeral=True)
    reversed_file = discord.File(io.BytesIO((await file.read())[::-1]), called)
    await interaction.edit_original_response(content=file.filename, attachments=[reversed_file])


@app_commands.command(description="Offer buttons and a select")
async def offer(interaction: discord.Interaction, labels: str, secret: bool = False):
    parts = buttons(*labels.split(","))
    options = [discord.SelectOption(label=droid, value=droid.upper()) for droid in DROIDS]
    parts.add_item(ui.Select(custom_id="droid", placeholder="Which droid?", options=options))
    await interaction.response.send_message(f"Offer of {labels}", view=parts, ephemeral=secret)


@app_commands.command(description="Open a form")
async def paste(interaction: discord.Interaction):
    await interaction.response.send_modal(form())


@app_commands.command(description="Do what the test says")
async def act(interaction: discord.Interaction):
    await interaction.client.action(interaction)


@app_commands.command(description="For managers")
@app_commands.default_permissions(manage_guild=True)
async def manage(interaction: discord.Interaction):
    await interaction.response.send_message("Managed")


droid = app_commands.Group(name="droid", description="Droids")
parts = app_commands.Group(name="parts", description="Parts", parent=droid)


@parts.command(description="Show a droid's parts")
async def show(interaction: discord.Interaction, droid: str, owner: str = ""):
    await interaction.response.send_message(f"Parts of {droid}")


@show.autocomplete("droid")
async def suggest(interaction, typed):
    owner = interaction.namespace.owner or "anyone"
    found = [name for name in DROIDS if typed.casefold() in name.casefold()]
    return [app_commands.Choice(name=f"{name} ({owner})", value=name) for name in found]


@app_commands.context_menu(name="Who said this")
async def who_said(interaction: discord.Interaction, message: discord.Message):
    answer = f"{message.author.name} said {message.content}"
    await interaction.response.send_message(answer, ephemeral=True)


class ToyBot(commands.AutoShardedBot):
    def __init__(self):
        intents = discord.Intents(guilds=True)
        super().__init__(commands.when_mentioned, intents=intents, guild_ready_timeout=0.002)
        self.action = None
        self.events = []

    async def setup_hook(self):
        for command in (echo, name, mirror, offer, paste, act, manage, droid, who_said):
            self.tree.add_command(command)
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """The stand-in needs no pause between shards."""

    def dispatch(self, event, /, *args, **kwargs):
        self.events.append(event)
        super().dispatch(event, *args, **kwargs)

    async def on_interaction(self, interaction):
        data, response = interaction.data, interaction.response
        if interaction.type is discord.InteractionType.modal_submit:
            row, label = data["components"]
            values = row["components"][0]["value"], label["component"]["value"]
            await response.send_message(" / ".join(values))
        elif interaction.type is not discord.InteractionType.component:
            return
        elif data["custom_id"] == "Act":
            await self.action(interaction)
        elif "values" in data:
            await response.send_message(f"Chose {data['values'][0]}")
        else:
            text = f"{interaction.user.name} pressed {data['custom_id']}"
            await response.edit_message(content=text, view=None)


class ToyHost:
    def __init__(self, clock):
        self.clock = clock
        self.faces = []
        self.started_at = []

    async def start(self):
        self.started_at.append(self.clock())
        self.bot = ToyBot()
        await self.bot.login(TOKEN)
        self.connection = asyncio.create_task(self.bot.connect())
        await self.bot.wait_until_ready()

    async def stop(self):
        await self.bot.close()
        await self.connection

    async def idle(self):
        prefixes = "CommandTree-invoker", "discord.py: "
        while busy := [t for t in asyncio.all_tasks() if t.get_name().startswith(prefixes)]:
            await asyncio.wait(busy)

    async def wait(self, seconds):
        self.clock.advance(seconds)

    def load_dice(self, faces):
        self.faces += faces


async def play(table, *lines):
    """The last line's turn. None of the lines may have a fault."""
    for line in lines:
        turn = await table.play(line)
        assert turn.faults == []
    return turn


async def said(table, *lines):
    """The text of the one message that the last line brings."""
    [message] = (await play(table, *lines)).messages
    return message.text


async def error_code(request):
    """The code of the error that Discord answers a request with."""
    with pytest.raises(discord.HTTPException) as caught:
        await request
    return caught.value.code
