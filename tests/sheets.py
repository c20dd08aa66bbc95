"""Character sheets of our own writing, and moving them in."""

RHEA = """\
Rhea Voss
Type: Freighter Captain
DEXTERITY 3D+1
Blaster 5D, dodge 4D, melee combat 4D+1
KNOWLEDGE 2D+1
Streetwise 3D+1
MECHANICAL 3D+2
Space transports 6D
PERCEPTION 3D
Con 4D
STRENGTH 3D
TECHNICAL 2D+2
Droid programming 3D+2, first aid 4D
Force Points: 1
Character Points: 6
Move: 10
Credits: 2,300
Equipment: Heavy blaster pistol (5D), blast vest (+1D physical, +1 energy), 2 medpacs
"""
ASTROMECH = """\
{name}
Type: Second-degree astromech droid
DEXTERITY 1D
KNOWLEDGE 1D
MECHANICAL 2D
Astrogation 5D, space transports 3D
PERCEPTION 1D
STRENGTH 1D
TECHNICAL 2D
Move: 5
Equipped With: blaster (3D)
"""


def saved(folder, text=RHEA, name="sheet.txt"):
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return path


async def move_in(play, folder, member="pilot", text=RHEA):
    """Import a sheet for a member, have the GM approve it, and leave that member acting."""
    path = saved(folder, text, f"{member}.txt")
    await play(f"as {member}\n/character import file:{path}\ntap import\nas gm\ntap approve")
    await play(f"as {member}")
