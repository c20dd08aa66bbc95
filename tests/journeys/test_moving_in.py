"""A running campaign moves in."""

from tests.sheets import ASTROMECH, RHEA, saved


async def test_four_players_with_a_droid_each_take_nine_commands(empty, tmp_path):
    players = {"ana": "Rhea", "ben": "Tam", "cy": "Oola", "dee": "Brin"}
    lines = ["as gm", "/gm setup"]
    for member, name in players.items():
        sheet = saved(tmp_path, RHEA.replace("Rhea", name), f"{name}.txt")
        droid = saved(tmp_path, ASTROMECH.format(name=f"R-{name}"), f"R-{name}.txt")
        for command in (f"/character import file:{sheet}", f"/droid import file:{droid}"):
            lines += [f"as {member}", command, "tap import", "as gm", "tap approve"]
    await empty("\n".join(lines))

    assert sum(line.startswith("/") for line in lines) == 9
    for member, name in players.items():
        said = await empty(f'as {member}\n/roll "space transports"')
        assert (said.public, f"{name} Voss" in said, "6D" in said) == (True, True, True)
        assert (await empty.droid(f"R-{name}")).player == (await empty.member(member)).id
    assert await empty.unbalanced() == []
