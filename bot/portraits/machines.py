"""The bodies that roll, crawl or fly, which are drawn whole."""

from bot.portraits.looks import AMBER, GLASS, INK, JOINT, STEEL, WHITE
from bot.portraits.parts import Kit
from bot.portraits.shapes import SIDES, arc, box, oval, polygon, star, symmetric


def astromech(kit: Kit) -> None:
    look = kit.look
    kit.treads(27, 87, 15, 28)
    with kit.placed(0, 0, stretch=look.side):
        kit.rod(JOINT, 3.6, (20, 72), (33, 69), (36, 61))
        kit.claw(36, 61, 8, 0.85)
    kit.neck(56, 16)
    with kit.panel(symmetric(7, (17, 61), (28, 75), (19, 98)), look.shell):
        kit.flat(box(0, 98, 60, 14), look.trim)
    kit.solid(oval(0, 77, 22), GLASS)
    kit.flat(star(0, 77, 9.5, 4, 0.3), look.light)
    with kit.head(37):
        kit.antenna(-18)
        kit.ears(30, 1, 14)
        crown, chin = ((17, 22), (26, 16), (22, 24))[look.build]
        kit.skull(symmetric(8, (crown, -19), (32, 0), (chin, 19)))
        if look.mouth < 2:
            kit.visor(1, 45, 21)
        else:
            kit.screen(box(0, 1, 46, 17, 8), 1)
            kit.lens(look.side * -10, 1, 25)
            kit.lens(look.side * 13, 1, 15)


def utility(kit: Kit) -> None:
    look = kit.look
    kit.rod(JOINT, 4, (-16, 78), (16, 78))
    kit.treads(18, 78, 12, 22)
    with kit.placed(0, 0, stretch=look.side):
        kit.rod(JOINT, 3.4, (18, 58), (32, 62))
        kit.wrench(32, 60, 12)
        kit.rod(JOINT, 3.4, (-18, 56), (-29, 60), (-31, 67))
        kit.claw(-31, 67, 190, 0.75)
    kit.solid(box(0, 73, 20, 16, 4), look.trim)
    with kit.head(48):
        kit.antenna(-22)
        kit.skull(box(0, 0, 46, 44, (22, 15, 9)[look.build], 11))
        kit.visor(-1, 36, 20)
        kit.mouth(15.5)


def power(kit: Kit) -> None:
    look = kit.look
    kit.treads(26, 85, 16, 24)
    with kit.head(55):
        if kit.is_running:
            kit.line(look.light, 2, (-13, -39), (-5, -44), (-2, -36), (5, -43), (13, -39))
            kit.glow(0, -40, 15, look.light)
        for side in SIDES:
            kit.solid(box(side * 14, -33, 8, 10), kit.lit(STEEL))
            kit.solid(oval(side * 14, -39, 7), look.paint)
            for y in (-6, 1, 8):
                kit.solid(box(side * 27, y, 12, 5, 2.5), kit.lit((226, 140, 84)))
        kit.skull(box(0, 2, 50, 66, (19, 13, 8)[look.build], 12))
        kit.visor(-12, 39, 19)
        kit.solid(oval(0, 17, 27), GLASS)
        kit.flat([(3, 5), (-8, 19), (-1, 19), (-3, 29), (8, 14), (1, 14)], kit.lit(AMBER))


def probe(kit: Kit) -> None:
    look = kit.look
    with kit.head(48):
        kit.antenna(-25)
        kit.thruster(0, 27, 15)
        for side in SIDES:
            with kit.placed(0, 0, stretch=side):
                kit.rod(JOINT, 5, (20, 0), (34, 0))
                kit.solid(polygon(4, (30, -19), (41, -9), (41, 9), (30, 19)), look.trim)
                kit.line(look.light, 2, (36, -5), (36, 5))
        diamond = symmetric(15, (0, -33), (33, 0), (0, 33))
        kit.skull((oval(0, 0, 53), diamond, box(0, 0, 50, 50, 16))[look.build])
        kit.lens(0, 0, 33, JOINT)


def gunship(kit: Kit) -> None:
    look = kit.look
    with kit.head(50):
        kit.antenna(-21)
        for side in SIDES:
            kit.thruster(side * 11, 22, 13)
            kit.solid(box(side * 26, 5, 16, 10), look.trim)
            kit.cannon(side * 33, 6, side * 5)
        kit.skull(symmetric(5, ((12, 17, 22)[look.build], -22), (28, -3), (16, 22)))
        kit.screen(symmetric(3, (0, -5), (22, -10), (17, 9), (0, 12)), 0)
        kit.eyes(2, 10, 9.5, stern=True)


def messenger(kit: Kit) -> None:
    look = kit.look
    with kit.head(43):
        kit.antenna(-20)
        for side in SIDES:
            for reach, y in ((35, 8), (40, -3), (42, -16)):
                feather = (side * 14, 10), (side * 16, -5), (side * reach, y - 5)
                kit.solid(polygon(4, *feather, (side * (reach - 3), y + 5)), look.trim)
        kit.thruster(0, 36, 13)
        kit.skull(box(0, 3, 45, 47, (22, 18, 13)[look.build], 22))
        kit.visor(-1, 35, 19)
        with kit.panel(box(0, 26, 30, 19), kit.lit(WHITE)):
            kit.line(JOINT, 1.6, (-15, 17), (0, 28), (15, 17))
            kit.flat(oval(0, 28, 6), look.paint)
        for side in SIDES:
            kit.solid(oval(side * 16, 24, 7), JOINT)


def crawler(kit: Kit) -> None:
    look = kit.look
    for side in SIDES:
        for x, knee, foot in ((36, 36, 62), (33, 54, 80), (20, 68, 90)):
            kit.rod(JOINT, 4, (side * 12, 58), (side * x, knee))
            with kit.placed(side * x, knee, stretch=side):
                kit.solid(polygon(3, (-5, -3), (5, -5), (8, 8), (5, foot - knee)), look.trim)
    with kit.head(47):
        kit.antenna(-21)
        for side in SIDES:
            kit.solid(polygon(1, (side * 3, 16), (side * 12, 16), (side * 5, 30)), kit.lit(STEEL))
        kit.skull(box(0, 0, 54, 42, (21, 17, 12)[look.build], 18, taper=3))
        for side in SIDES:
            kit.lens(side * 11, 4, 20, JOINT)
            kit.lamp(side * 5, -11, 4.5)


def hound(kit: Kit) -> None:
    look = kit.look
    kit.solid(box(0, 92, 50, 48, 18, taper=-5), look.shell)
    for side in SIDES:
        kit.solid(box(side * 21, 99, 15, 30, 7), look.trim)
    kit.solid(box(0, 73, 40, 9, 4), JOINT)
    kit.lamp(0, 82, 8)
    with kit.head(45):
        for side in SIDES:
            with kit.placed(side * 17, -14, side * (8, 26, 48)[look.build]):
                kit.solid(symmetric(3, (0, -26), (10, -4), (7, 6)), look.trim)
                kit.flat(symmetric(1, (0, -17), (4, -4)), JOINT)
        kit.skull(symmetric(10, (22, -21), (29, 8), (13, 24)))
        kit.visor(-3, 42, 17)
        kit.solid(box(0, 17, 27, 20, 8), look.trim)
        kit.line(INK, 1.6, *arc(0, 18, 8, 20, 160, 0.55))
        kit.flat(box(0, 12.5, 11, 7, 3, taper=2), INK)


def rover(kit: Kit) -> None:
    look = kit.look
    with kit.placed(look.side * 29, 50, look.side * 35):
        kit.rod(JOINT, 2.6, (0, 22), (0, -9))
        kit.solid(arc(0, -4, 12, 0, 180, 0.7), look.trim)
        kit.lamp(0, -10, 4)
    kit.rod(JOINT, 6, (0, 68), (look.side * -10, 56), (look.side * -5, 44))
    kit.solid(box(0, 71, 54, 18, 7, taper=-5), look.shell)
    kit.solid(box(0, 83, 66, 17, 8.5), JOINT)
    for x in (-24, -8, 8, 24):
        kit.solid(oval(x, 83, 10), look.trim)
    with kit.head(35, look.side * -6):
        kit.antenna(-16)
        kit.skull(box(0, 0, 50, 32, (16, 11, 6)[look.build]))
        kit.lens(-8, 0, 24, JOINT)
        kit.lens(14, 3, 13, JOINT)


def craft(kit: Kit) -> None:
    look = kit.look
    with kit.placed(0, 50, look.side * 38 + look.tilt, stretch=look.width):
        tip = (24, 8, -6)[look.build]
        for side in SIDES:
            kit.thruster(side * 10, 28, 13)
        kit.solid(symmetric(2, (8, -14), (32, tip - 4), (32, tip + 6), (12, 25)), look.trim)
        for side in SIDES:
            kit.solid(box(side * 32, tip - 2, 7, 25, 3.5, 1), look.shell)
        with kit.panel(symmetric(3, (5, -41), (15, -12), (19, 14), (14, 27)), look.shell):
            kit.flat(box(0, -40, 40, 16), look.trim)
            for y in (13, 18):
                kit.line(JOINT, 2.2, (-7, y), (7, y))
            kit.scars(16, 6)
        kit.lens(0, -5, 21, JOINT)
