"""`make pictures`: cards from real play, drawn at a phone's width by simcord and Chromium.

`python -m tests.pictures SCRIPT FOLDER` draws from another script. In one, the comment
`# picture SHEET…` puts the last line's newest card on those sheets. `# tall` marks a rare card,
and `# reply` takes the private one where a public card changed too.
"""

import asyncio
import json
import re
import shutil
import sys
from collections import defaultdict
from datetime import UTC, datetime
from functools import partialmethod
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import discord
import simcord
from discord.ext import commands
from discord.http import Route
from PIL import Image
from playwright.async_api import BrowserType, async_playwright

from bot.demo.serving import open_demo
from tests.browser.tapping import tap_in_page
from tests.demo.tour import SEED, TOUR, Tap
from tests.docs import DOCS
from tests.playing import playing
from tests.sheets import saved

SCRIPT = Path(__file__).with_suffix(".txt")
PHONE = 390
MOST_HIGH = 450  # for an everyday card, with its buttons
THUMBNAIL = 96
MARGIN = 10
ACROSS = 3
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


class Wanted(NamedTuple):
    sheets: list
    everyday: bool
    author: str
    body: dict
    now: int
    files: dict  # The bytes of each attachment, by its name.


async def play_for_cards(script):
    """Play the script. Return the cards that it marks, and the name of each member by their id."""
    wanted, said = [], None
    with TemporaryDirectory() as folder:
        async with playing(Path(folder)) as play:
            for line in script.replace("{sheet}", str(saved(Path(folder)))).splitlines():
                if mark := re.fullmatch(r"# (picture|tall|reply) ([\w ]+)", line):
                    reply = mark[1] == "reply"
                    shown = max(
                        said.messages,
                        key=lambda message: (bool(message.private_to) == reply, message.id),
                    )
                    message = play.standin.channel(shown.channel).messages[shown.id]
                    body = {
                        name: getattr(message, name) for name in ("content", "embeds", "components")
                    }
                    now = play.table.clock.now
                    uploads = play.standin.world.uploads
                    files = {file.filename: uploads[file.id].data for file in message.attachments}
                    sheets, everyday = mark[2].split(), mark[1] != "tall"
                    wanted.append(Wanted(sheets, everyday, shown.author, body, now, files))
                elif line and not line.startswith("#"):
                    said = await play(line)
            guild = play.table.player.guild
            return wanted, {member.id: member.name for member in guild.people()}


def request_for(body, files):
    if not files:
        return {"json": body}
    attached = [discord.File(BytesIO(data), name) for name, data in files.items()]
    listed = [file.to_dict(index) for index, file in enumerate(attached)]
    form = [{"name": "payload_json", "value": json.dumps(body | {"attachments": listed})}]
    form += (
        {"name": f"files[{index}]", "value": file.fp, "filename": file.filename}
        for index, file in enumerate(attached)
    )
    return {"files": attached, "form": form}


async def draw(wanted, members):
    bot = commands.Bot("!", intents=discord.Intents.default())
    async with simcord.run(bot) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("general")
        viewers = {old: guild.add_member(env.create_user(name)) for old, name in members.items()}
        ids = {old: viewer.id for old, viewer in viewers.items()}
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel.id)
        for card in wanted:
            env.backend.bot_user.name = card.author
            body = json.dumps(card.body)
            for old, new in ids.items():
                body = body.replace(f"{old}>", f"{new}>")
            # The preview draws neither of these mentions inside an embed.
            body = re.sub(r"<(/[a-z -]+):[0-9]+>", r"\1", re.sub("<#[0-9]+>", "#general", body))
            sent = await bot.http.request(route, **request_for(json.loads(body), card.files))
            async with env.preview(
                channel,
                viewers=list(viewers.values())[:1],
                display="fixed",
                width=PHONE,
                height=1600,
                presentation_time=datetime.fromtimestamp(card.now, UTC),
            ) as preview:
                shot = await preview.screenshot(target=int(sent["id"]), allow_incomplete=True)
            yield card, Image.open(BytesIO(shot.png))


def side_by_side(pictures):
    """Lay the pictures out in rows, so that they read in the order of play."""
    rows = [pictures[at : at + ACROSS] for at in range(0, len(pictures), ACROSS)]
    heights = [max(picture.height for picture in row) + MARGIN for row in rows]
    size = (len(rows[0]) * (PHONE + MARGIN) + MARGIN, sum(heights) + MARGIN)
    sheet = Image.new("RGB", size, pictures[0].convert("RGB").getpixel((0, 0)))
    for down, row in enumerate(rows):
        for across, picture in enumerate(row):
            sheet.paste(picture, (MARGIN + across * (PHONE + MARGIN), MARGIN + sum(heights[:down])))
    return sheet


async def draw_demo(path):
    """Photograph the demo's channel, once Mira has a droid and a day has passed."""
    async with open_demo(SEED) as demo, async_playwright() as playwright:
        browser = await playwright.chromium.launch()
        page = await browser.new_page(viewport={"width": 900, "height": 1120})
        await page.goto(demo.page.url)
        for tap in TOUR[:3]:
            await tap_in_page(page, tap)
        await tap_in_page(page, Tap("Mira", "Let a day pass", "Peep can be switched on again"))
        await page.mouse.move(0, 0)
        await page.wait_for_timeout(1000)
        await page.get_by_role("region", name="Conversation").screenshot(path=path)


async def main(script=SCRIPT, folder=DOCS / "pictures"):
    browser = shutil.which("chromium") or sys.exit("This needs Debian's package chromium.")
    launch = partialmethod(BrowserType.launch, executable_path=browser, args=[OFFLINE])
    sheets, too_high = defaultdict(list), []
    with patch.object(BrowserType, "launch", launch):
        async for card, picture in draw(*await play_for_cards(script.read_text())):
            title = card.body["embeds"][0].get("title", "") if card.body["embeds"] else card.author
            print(f"{picture.height:5} px  {title}")
            for name in card.sheets:
                sheets[name].append(picture)
            # At this width the preview puts a thumbnail under the text, which Discord doesn't.
            has_thumbnail = any("thumbnail" in embed for embed in card.body["embeds"])
            if card.everyday and picture.height > MOST_HIGH + THUMBNAIL * has_thumbnail:
                too_high.append(title)
        folder.mkdir(exist_ok=True)
        if script == SCRIPT:
            await draw_demo(folder / "demo.png")
    for name, pictures in sheets.items():
        side_by_side(pictures).quantize().save(folder / f"{name}.png", optimize=True)
    if too_high:
        sys.exit(f"Over {MOST_HIGH} px: {', '.join(too_high)}")


if __name__ == "__main__":
    asyncio.run(main(*map(Path, sys.argv[1:])))
