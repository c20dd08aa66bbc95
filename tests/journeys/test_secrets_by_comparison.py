"""The same random commands in two campaigns, one with secrets planted. Players see the same."""

import re
from pathlib import Path
from random import Random

import pytest

from tests.playing import OPENING, playing
from tests.random_play import FIGHTER, GM, PLAYER, REFEREE, play_at_random
from tests.sheets import move_in

MARK = "xyzzy"
VAULT = "as gm\nin vault\nprivate\nin general\n/gm settings gm_channel:vault"
SECRETS = (
    f"/npc add model:k4 name:{MARK} count:2 timers:true",
    "/npc add model:ig name:Spare timers:true\n/hit droid:Spare (hidden) amount:36",
    f"/gm secret droid:{{droid}} part:{MARK} skill:astrogation dice:3D note:{MARK}",
    "/gm secret droid:{droid} part:scomp-link life_preservation:removed",
    f"/gm offence droid:{{droid}} text:{MARK}\n/gm scan droid:{{droid}}",
    f"/roll search droid:{{droid}} secret:true note:{MARK}",
    f"/droid edit droid:{{droid}} notes:{MARK}",
    f"/gm model name:{MARK} droid:{{droid}}",
    "/gm model name:Crate droid:{droid}",
    f"/gm secret droid:{{droid}} note:{MARK} again\n/undo entry:{MARK} again",
    f"as spy\n/roll 3D note:{MARK} secret:true",
    "as spy\n/workshop inspect droid:{droid}",
    f"as spy\nin general/private den\n/roll 3D note:{MARK}\nin general",
    "as spy\nin general/private den\n/oppose 3D against:gm droid:me\ntap decline\nin general",
)
PRYING = (
    "/undo",
    "/undo entry:joins",
    "/undo entry:{droid}",
    "? /undo entry:a",
    "? /status droid:",
    "? /droid add model:x",
    "? /roll droid:{droid} what:a",
    "/log",
    "/log droid:{droid}",
    "/log show:timers",
    "/log show:rolls",
    "/log show:GM edits",
    "/log show:credits",
    "/log player:spy",
    "/me",
    "/status",
    "/status droid:{droid}",
    "/droid sheet droid:{droid}",
    "/odds astrogation droid:{droid}",
    "/oppose search against:{member} droid:{droid}",
    "/droid export droid:{droid}",
    "/privacy export",
    "/datalog degree:2",
    "/datalog name:Crate",
    "/droid add model:mouse name:Spare",
    "/workshop build name:Crate degree:5",
)
GM_TOO = (
    "/gm ask who:everyone what:search",
    "/undo entry:climate",
    "/undo entry:Kay joins",
    "/gm post",
    "/gm climate harsh:false",
)


IN_A_FIGHT = (
    f"/npc add model:thug name:{MARK} count:2",
    f"/npc add model:k4 name:{MARK} count:2",
    f"/fight add who:{MARK} ambush:true",
    f"/fight add who:{MARK} ambush:true side:crew",
    f"/hit droid:{MARK} 1 amount:13",
    f"/npc roll who:{MARK} what:search",
    f"/fight remove who:{MARK} 2",
    # What is on a seen one's sheet is a secret too.
    "/gm set target:Trooper 1 field:streetwise value:9D",
    f"/character edit who:Trooper 2 notes:{MARK}",
)
PRYING_IN_A_FIGHT = (
    "? /attack target:",
    "? /attack target:Trooper who:",
    "? /oppose what:con against:",
    "? /heal who:",
    "? /character sheet who:",
    "/attack target:everyone",
    "/attack target:xyz",
    "/character sheet who:Trooper 1",
    "/log",
    "/log show:GM edits",
)


async def seen_by_players(folder, seed, *, secrets, fights=False):
    planted, player, gm = SECRETS, (*PLAYER, *PRYING), (*GM, *GM_TOO)
    if fights:
        planted, player, gm = IN_A_FIGHT, (*FIGHTER, *PRYING_IN_A_FIGHT), REFEREE
    planter, step = Random(seed), iter(range(10**6))
    async with playing(folder) as play:

        async def after_each():
            if secrets and planter.random() < 0.3:
                droid = planter.choice(("Box", "Box", "Kay", "Mouse"))
                said = await play(f"as gm\n{planter.choice(planted)}".format(droid=droid))
                for name in {"undo", "inspect"} & set(said.taps):
                    await play(f"tap {name}")
            # Whatever the secrets used up, the next command gets the same dice and ids.
            for source in (play.host.dice.source, play.host.dice.ids):
                source.seed(f"{seed} {next(step)}")

        await play(f"{OPENING}\nas spy\n/me\nas gm\n/gm schedule every:daily\n{VAULT * (seed % 2)}")
        if fights:
            await move_in(play, folder)
            await play("as gm\n/npc add model:stormtrooper name:Trooper count:2")
            await play("/fight start foes:Trooper")
        await play_at_random(play, seed, 150, after_each, player, gm)
        return list(_seen(play.turns)), sum(MARK in entry.text for entry in await play.entries())


def _seen(turns):
    for turn in turns:
        yield from turn.choices
        for message in turn.messages:
            if message.channel == "general" and message.private_to not in ("gm", "spy"):
                files = [Path(each).read_text() for each in message.files]
                text = re.sub(r"https://\S+", "", "\n".join((message.text, *files)))
                yield (
                    re.sub(r"file:\S+", "", turn.line),
                    message.private_to,
                    text,
                    message.buttons,
                    message.menus,
                    message.pings,
                )


@pytest.mark.parametrize(("seed", "fights"), [(0, False), (1, False), (1, True)])
async def test_players_see_the_same_with_secrets_as_without(tmp_path, seed, fights):
    seen, marked = await seen_by_players(tmp_path / "secrets", seed, secrets=True, fights=fights)
    plain, none = await seen_by_players(tmp_path / "plain", seed, secrets=False, fights=fights)
    assert (marked > 8, none, len(plain) > 150) == (True, 0, True)
    assert next((it for it in zip(seen, plain, strict=True) if it[0] != it[1]), None) is None
