"""The bodies that are drawn as a head and shoulders."""

from bot.portraits.looks import AMBER, INK, JOINT, RED, STEEL, WHITE, Colour, mix
from bot.portraits.parts import Kit
from bot.portraits.shapes import SIDES, arc, box, oval, polygon, star, symmetric


def protocol(kit: Kit) -> None:
    look = kit.look
    kit.bust(46, 16)
    for side in SIDES:
        kit.solid(polygon(2, (side * 8, 71), (side * 23, 66), (side * 19, 82), (0, 93)), look.trim)
    kit.lamp(0, 89, 7)
    with kit.head(42):
        kit.antenna(-25)
        for side in SIDES:
            fin = polygon(3, (side * 18, -6), (side * 32, -17), (side * 29, 4), (side * 17, 12))
            kit.solid(fin, look.trim)
        kit.skull(box(0, 0, 50, 51, 24, (25, 21, 17)[look.build], taper=5))
        kit.screen(symmetric(8, (0, -7), (21, -12), (19, 10), (0, 8)), 0)
        kit.eyes(0, 9.5, 9.5)
        kit.mouth(16.5)


def clerk(kit: Kit) -> None:
    look = kit.look
    kit.bust(46, 15)
    kit.solid(symmetric(1, (12, 73), (0, 98)), kit.lit(WHITE))
    kit.solid(symmetric(1, (4, 74), (2, 79), (5, 92), (0, 99)), mix(look.paint, INK, 0.25))
    with kit.head(42):
        kit.antenna(-22)
        kit.ears(29, height=13)
        kit.skull(box(0, 0, 58, 46, (12, 8, 5)[look.build]))
        kit.screen(box(0, 1, 48, 34, 6), 0)
        for side in SIDES:
            frame = box(side * 11.5, -3, 18, 16, (8, 5, 3)[look.antenna % 3])
            kit.line(kit.lit(WHITE), 1.6, *frame, frame[0])
        kit.line(kit.lit(WHITE), 1.6, (-2.5, -4), (2.5, -4))
        kit.eyes(-3, 11.5, 8)
        kit.mouth(11.5, look.light)


def scholar(kit: Kit) -> None:
    look = kit.look
    kit.bust(44, 15)
    with kit.head(41):
        dome = box(0, -15, 42, 32, (21, 17, 12)[look.build], 1)
        with kit.panel(dome, kit.lit((40, 96, 168))):
            for x, y in ((-12, -17), (0, -23), (12, -17)):
                kit.line(look.light, 1.5, (x / 3, -6), (x, y + 5), (x, y))
                kit.flat(oval(x, y, 5), look.light)
        kit.ears(25, 5, 12)
        kit.skull(box(0, 7, 48, 34, 4, 17, taper=2))
        kit.visor(4, 38, 16)
        kit.mouth(18)
    kit.solid(symmetric(1, (0, 84), (25, 79), (25, 101), (0, 104)), mix(look.paint, INK, 0.3))
    for side in SIDES:
        page = polygon(1, (0, 82), (side * 21, 76), (side * 21, 95), (0, 100))
        with kit.panel(page, kit.lit(WHITE)):
            for y in (86, 91):
                kit.line(STEEL, 1.6, (side * 5, y), (side * 16, y - 3))


def medic(kit: Kit) -> None:
    look, white, green = kit.look, kit.lit(WHITE), kit.lit((20, 176, 128))
    kit.bust(50, 17, white)
    kit.line(JOINT, 2.2, *arc(0, 73, 13, 0, 180, 1.1))
    kit.solid(oval(0, 88, 8), kit.lit(STEEL))
    with kit.head(46):
        kit.ears(26, 2)
        with kit.panel(box(0, 0, 50, 46, 18, 21), look.shell):
            kit.flat(box(0, 19, 60, 20), look.trim)
            for y in (14, 18):
                kit.line(mix(look.trim, INK, 0.4), 1.3, (-8, y), (8, y))
        kit.visor(-1, 41, 17)
        with kit.panel(box(0, -24, 50, 23, (14, 9, 4)[look.build], 2, taper=2), white):
            kit.scars(28, -30)
            kit.flat(box(0, -24, 17, 6, 1), green)
            kit.flat(box(0, -24, 6, 17, 1), green)


def servant(kit: Kit) -> None:
    look, white = kit.look, kit.lit(WHITE)
    kit.bust(46, 16)
    kit.solid(box(0, 94, 22, 36, taper=3), white)
    kit.solid(symmetric(1.5, (0, 79), (12, 74), (12, 88), (0, 83)), look.paint)
    kit.solid(oval(0, 81, 5), look.paint)
    with kit.head(52):
        kit.ears(25, height=12)
        kit.skull(box(0, 0, 48, 40, 12, 20))
        kit.visor(-2, 38, 16)
        for side in SIDES:
            curl = polygon(3, (0, 8), (side * 8, 11), (side * 17, 8), (side * 10, 17), (0, 13))
            kit.flat(curl, INK)
        for x, y in ((-14, -30), (14, -30), (0, -34)):
            kit.solid(oval(x, y, 22, 19), white)
        kit.solid(box(0, -20, 38, 11), white)


def security(kit: Kit) -> None:
    look = kit.look
    kit.bust(52, 24, JOINT)
    kit.solid(symmetric(2, (0, 77), (9, 80), (8, 91), (0, 97)), kit.lit(AMBER))
    kit.flat(star(0, 86.5, 5.5, 5, 0.45), JOINT)
    with kit.head(45):
        for side, colour in zip(SIDES, (RED, (80, 170, 255)), strict=True):
            kit.solid(box(side * 9, -26, 16, 13, 4), kit.lit(colour))
            if kit.is_running:
                kit.glow(side * 10, -28, 15, mix(colour, WHITE, 0.4))
        kit.ears(27, 3, 20)
        kit.skull(box(0, 1, 52, 46, 10, (18, 12, 7)[look.build], taper=3))
        kit.screen(box(0, 1, 44, 18, 2, 8), 0)
        kit.eyes(2, 10.5, 9, stern=True)
        kit.solid(symmetric(1.5, (29, -13), (24, -7), (0, -4)), look.trim)
        kit.mouth(17)


def soldier(kit: Kit) -> None:
    look = kit.look
    armor = mix(look.shell, JOINT, 0.3)
    kit.cannon(look.side * 34, 66, look.side * 8)
    kit.bust(50, 28, armor)
    for y in (82, 89):
        kit.line(look.trim, 3.4, (-9, y), (0, y + 5), (9, y))
    with kit.head(43):
        kit.antenna(-23)
        jaw = (10, 14, 18)[look.build]
        kit.skull(symmetric(3, (15, -24), (27, -11), (26, 9), (jaw, 26)), armor)
        kit.screen(symmetric(2, (0, -5), (23, -11), (21, 6), (0, 10)), 0)
        kit.eyes(0.5, 11, 9.5, stern=True)
        for side in SIDES:
            kit.solid(polygon(1, (side * 26, 8), (side * 9, 15), (side * jaw, 28)), look.trim)
        kit.line(INK, 2, (-4, 19), (4, 19))


def mechanic(kit: Kit) -> None:
    look = kit.look
    kit.bust(46, 18)
    for side in SIDES:
        kit.rod(JOINT, 4, (side * 13, 75), (side * 11, 90))
    kit.solid(box(0, 97, 32, 20), JOINT)
    kit.flat(star(0, 94, 5.5, 8, 0.7), look.paint)
    with kit.head(44, look.side * -3):
        kit.antenna(-23)
        kit.skull(box(0, -1, 46, 44, (22, 15, 9)[look.build], 6))
        kit.solid(box(0, 17, 50, 15, 3, 8), look.trim)
        kit.mouth(17)
        kit.solid(box(0, -2, 52, 9), JOINT)
        for side in SIDES:
            kit.lens(side * 11.5, -2, 21, kit.lit(STEEL))
    kit.wrench(look.side * 31, 73, look.side * 12)


def loader(kit: Kit) -> None:
    look = kit.look
    with kit.panel(box(0, 79, 64, 56, 12, taper=6), look.shell):
        kit.flat(box(0, 83, 70, 14), kit.lit(AMBER))
        for x in range(-36, 40, 13):
            kit.flat([(x, 90), (x + 6, 90), (x + 14, 76), (x + 8, 76)], INK)
    for side in SIDES:
        kit.rod(JOINT, 9, (side * 38, 70), (side * 39, 82))
        kit.claw(side * 39, 84, 180 + side * 15, 1.25)
        kit.solid(box(side * 36, 62, 24, 26, (12, 8, 4)[look.build], 4), look.trim)
        kit.solid(oval(side * 36, 63, 8), JOINT)
    kit.solid(box(0, 60, 42, 14, 6), JOINT)
    with kit.head(42):
        kit.antenna(-19)
        kit.skull(box(0, 0, 46, 38, 10, 4, taper=-3))
        kit.visor(-2, 35, 16)
        kit.solid(box(0, 16, 48, 12, 2, 5), look.trim)
        kit.mouth(16)


def miner(kit: Kit) -> None:
    look = kit.look
    kit.bust(52, 22)
    with kit.head(49, look.side * -4):
        kit.ears(24, 4)
        kit.skull(box(0, 2, 46, 40, 6, (16, 11, 7)[look.build]))
        kit.visor(1, 37, 16)
        kit.mouth(15.5)
        with kit.panel(arc(0, -10, 26, 180, 360, 0.95), look.paint):
            kit.scars(24, -28)
        kit.solid(box(0, -10, 60, 6, 3), look.paint)
        kit.solid(oval(0, -23, 16), JOINT)
        kit.lamp(0, -23, 10, (255, 246, 200))
    with kit.placed(look.side * 26, 82, look.side * 20):
        with kit.panel(symmetric(1, (0, -36), (10, -3)), kit.lit(STEEL)):
            for y in range(-26, 0, 7):
                kit.line(INK, 1.5, (-11, y + 3), (11, y - 3))
        kit.solid(box(0, 3, 22, 13, 3), look.trim)


def person(kit: Kit) -> None:
    """Draw a figure whose face is in shadow, so that it suggests no species, sex or mood."""
    look = kit.look
    shadow, cloth = mix(look.backdrop, INK, 0.5), mix(look.paint, look.backdrop, 0.12)
    pale = kit.lit(mix(STEEL if look.mouth % 2 else cloth, WHITE, 0.55))
    kit.flat(oval(0, 48, 78), mix(look.backdrop, WHITE, 0.45 if kit.is_running else 0.25))
    with kit.panel(box(0, 98, 78, 50, 22, taper=-3), cloth):
        kit.flat(symmetric(1, (12, 70), (7, 110)), shadow)
        if look.marking < 2:
            kit.rod(pale, 5, (look.side * 28, 72), (look.side * -8, 108))
    kit.solid(box(0, 68, 17, 20, 5), shadow)
    if look.build == 0:
        kit.solid(symmetric(5, (19, 68), (23, 77), (0, 90)), pale)
    else:
        for side in SIDES:
            lapel = (side * 10, 65), (side * 24, 72), (side * 9, 78 + look.build * 7)
            kit.solid(polygon(2, *lapel), pale)
    with kit.head(43), kit.placed(0, 0, stretch=look.side):
        if look.antenna == 0:
            kit.solid(symmetric(20, (0, -40), (29, -14), (30, 23), (0, 35)), cloth)
        kit.solid(box(0, 0, 39, 48, 19, 20, taper=1.5), shadow)
        _headwear(kit, cloth, pale)


def _headwear(kit: Kit, cloth: Colour, pale: Colour) -> None:
    match kit.look.antenna:
        case 1:  # a cap
            kit.solid(box(0, -20, 46, 17, 9, 1, taper=3), cloth)
            kit.solid(box(0, -10, 43, 6, 1, 5), JOINT)
            kit.flat(oval(0, -20, 6), pale)
        case 2:  # a headset
            kit.rod(pale, 3, *arc(0, -3, 21, 180, 360, 1.05))
            kit.rod(pale, 1.8, (20, 6), (16, 15), (6, 16))
            for side in SIDES:
                kit.solid(box(side * 21, 1, 9, 17, 4), cloth)
        case 3:  # a visor
            kit.solid(box(0, -4, 44, 7), cloth)
            with kit.panel(symmetric(4, (18, -10), (16, 4), (0, 1)), pale):
                kit.line(kit.lit(WHITE), 3, (-4, -12), (-11, 6))
        case 4:  # an open helmet
            brow = (16, -9), (16, 18), (26, 13), (27, -17), (12, -30)
            with kit.panel(symmetric(8, *brow), pale):
                kit.flat(box(0, -22, 10, 30), cloth)
