"""Five rounds with seven players and their droids, played by posts."""

from tests.fighting import the_fight, waiting_hits
from tests.sheets import RHEA, move_in

CREW = ("Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus")
AWAY = "Gus"
PROSE = (
    "{name} ducks round the ramp and fires.",
    '"Keep their heads down!" {name} shouts, and shoots again.',
    "{name} swears, wipes the soot off, and takes aim.",
    "Sparks rain from the gantry as {name} lines up a shot.",
    "{name} steps out of the smoke, blaster first.",
)


async def set_the_scene(play, folder):
    await play("as gm\n/gm setup name:Kessel\n/gm schedule every:off")
    for name in CREW:
        sheet = RHEA.replace("Rhea Voss", f"{name} Voss").replace("STRENGTH 3D", "STRENGTH 6D")
        await move_in(play, folder, name, sheet)
        await play(f"/droid add model:r2 name:{name}bot")
    await play(f"as {AWAY}\n/me away:true\nas gm\n/gm grant droid:Bo item:frag grenade")
    foes = 'foes:"16 stormtroopers" ambush:"a veteran bounty hunter"'
    await play(f'/fight start name:"Bay 12" {foes} first:crew range:medium')


async def take_turn(play, member, fields):
    """Play a turn, and return how many public messages it added that weren't about a harm."""
    before = len(play.standin.channel("general").messages)
    await play(f"as {member}\ntap take_turn\nfill {fields}")
    added = list(play.standin.channel("general").messages.values())[before:]
    return [message for message in added if not message.private_to]


async def settle_hits(play):
    players = {(await play.character(name)).id: name for name in CREW}
    while hits := await waiting_hits(play):
        player = players[hits[0].target]
        await play(f"as {'gm' if player == AWAY else player}\n/status\ntap resist\ntap take_hit")


async def crews_turn(play, number):
    for name in CREW[:-1]:
        character = await play.character(name)
        turn = character.turn_in(number)
        if character.is_out or turn.lost:
            await play(f"as {name}\ntap done")
            continue
        fields = f'"Your post":{PROSE[number - 1].format(name=name)}'
        if (name, number) == ("Bo", 2):
            fields = '"Your post":Bo pulls the pin. Target:All of them Weapon:Frag'
        [post] = await take_turn(play, name, fields)
        assert post.author == f"{name} Voss"
    deed = "Take cover" if number == 1 else "Nothing"
    await take_turn(play, "gm", f'"Your post":Gus keeps his head down. Target:{deed}')


async def foes_turn(play, number):
    if number == 2:
        await play('as gm\n/attack who:Veteran target:"Ann Voss"')
    if number == 3:
        await play('as gm\n/fight condition who:"Cy Voss" name:blinded rounds:1 mod:-2D')
    posts = await take_turn(play, "gm", '"Your post":White armor advances through the smoke.')
    assert len(posts) == 1


async def test_five_rounds_take_one_post_for_each_turn(empty, tmp_path):
    await set_the_scene(empty, tmp_path)
    while (fight := await the_fight(empty)).round <= 5:
        await settle_hits(empty)
        if fight.side:
            await (crews_turn if fight.side == "crew" else foes_turn)(empty, fight.round)
    story = empty.read_in("general", "Ann")
    for event in ("The throw is", "by surprise", "is blinded", "no longer blinded"):
        assert event in story
    assert "Veteran" not in story
    droids = [await empty.droid(f"{name}bot") for name in CREW]
    assert all(droid.hull == droid.max_hull for droid in droids)
