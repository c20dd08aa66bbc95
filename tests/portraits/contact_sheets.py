"""Draws the portraits for a look by eye: `python -m tests.portraits.contact_sheets FOLDER`."""

import sys
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw

from bot.data.datalog import crafts, models
from bot.data.npcs import npc_models
from bot.portraits.drawing import draw
from bot.portraits.faces import Body, Face, State, body_for

CELL_WIDTH, CELL_HEIGHT = 168, 270
DARK, LIGHT = "#313338", "#ffffff"


def contact_sheet(faces: list[Face], columns: int) -> Image.Image:
    """Show each face at 160 px, at 80 px, and as a 40 px avatar on both of Discord's themes."""
    rows = -(-len(faces) // columns)
    sheet = Image.new("RGB", (columns * CELL_WIDTH, rows * CELL_HEIGHT), DARK)
    pen = ImageDraw.Draw(sheet)
    circle = Image.new("L", (160, 160))
    ImageDraw.Draw(circle).ellipse((0, 0, 159, 159), 255)
    circle = circle.reduce(4)
    for index, face in enumerate(faces):
        x, y = index % columns * CELL_WIDTH + 4, index // columns * CELL_HEIGHT + 4
        portrait = Image.open(BytesIO(draw(face)))
        sheet.paste(portrait, (x, y))
        sheet.paste(portrait.reduce(2), (x, y + 165))
        pen.rectangle((x + 90, y + 204, x + 159, y + 247), LIGHT)
        for top in (162, 206):
            sheet.paste(portrait.reduce(4), (x + 105, y + top), circle)
        pen.text((x, y + 250), face.seed[:30], LIGHT)
    return sheet


def main(folder: Path) -> None:
    droids = [Face(body=body_for(it.sheet), seed=it.name) for it in models() + npc_models()]
    ships = [Face(body=Body.CRAFT, seed=craft.name) for craft in crafts()]
    shown = (Body.ASTROMECH, Body.MEDIC, Body.PROBE, Body.SOLDIER, Body.CRAFT, Body.PERSON)
    sheets = {
        "models": (droids + ships, 10),
        "bodies": ([Face(body=body, seed=body) for body in Body], 7),
        "seeds": ([Face(body=Body.ASTROMECH, seed=f"R2 {n}") for n in range(12)], 6),
        "states": ([Face(body=b, seed=b, state=state) for b in shown for state in State], 10),
        "people": ([Face(body=Body.PERSON, seed=f"Person {n}") for n in range(16)], 8),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, (faces, columns) in sheets.items():
        contact_sheet(faces, columns).save(folder / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
