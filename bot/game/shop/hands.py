"""Who does the work: you, another player, a droid, or a hired technician."""

from dataclasses import dataclass, replace

from bot.engine.consent import Consent, require
from bot.engine.scene import Scene
from bot.game.field.places import together
from bot.game.lookup import ME, find_someone
from bot.game.rights import check_in_the_open, check_on_hand, check_running
from bot.game.rolls.choosing import character_pool
from bot.model.records import Character
from bot.rules import pools
from bot.rules.damage import percent_of
from bot.rules.droid import Droid
from bot.rules.jobs import PoolFor
from bot.rules.names import Unknown, key, pick_word
from bot.rules.pools import Pool
from bot.rules.refusal import Refusal

TECHNICIAN = "technician"
HIRED = ("hiredtechnician", "hire", "hired")  # other words for one


@dataclass(frozen=True)
class Hands:
    name: str
    by: str  # what names them again in a button
    pool_for: PoolFor
    hired: bool = False
    agreement: Consent | None = None  # whom to ask, where it isn't up to the member


def named_technicians(scene: Scene) -> list[str]:
    return [name for name in scene.book.rows("technicians") if name != TECHNICIAN]


def for_hire(scene: Scene) -> list[str]:
    return [TECHNICIAN, *scene.campaign.market.technicians]


def find_hands(scene: Scene, typed: str, patient: Droid | None) -> Hands:
    typed = typed or ME
    # These come first, so that no member or droid can take a technician's jobs by their name.
    technicians = dict.fromkeys(HIRED, TECHNICIAN) | {key(name): name for name in for_hire(scene)}
    if key(typed) in technicians:
        return _technician(scene, technicians[key(typed)])
    try:
        found = find_someone(scene, typed)
    except Unknown:
        hint = "Name yourself (me), another player, a droid, or technician."
        names = scene.book.rows("technicians")
        return _technician(scene, pick_word(typed, names, "installer", hint))
    if isinstance(found, Droid):
        return _droid(scene, found, patient)

    def pool_for(skill: str) -> Pool | None:
        if not pools.meets_prerequisites(
            scene.book, skill, lambda other: found.skills.get(other, 0)
        ):
            return None
        return character_pool(scene, found, skill, patient)

    return Hands(str(found), found.id, pool_for, agreement=_agreement(scene, found))


def fee(scene: Scene, hands: Hands, price: int) -> int:
    if not hands.hired:
        return 0
    if not price:
        return scene.book.number("costs", "technician flat fee")
    return percent_of(price, scene.book.number("costs", "technician fee percent"))


def job_offer(scene: Scene, hands: Hands, job: str) -> Consent | None:
    """The request to put to the worker, unless they are the member's own or have said yes."""
    offer = hands.agreement and replace(
        hands.agreement, text=f"{scene.me} asks {hands.name} to {job}"
    )
    return offer if offer and offer.key not in scene.granted else None


def require_worker(scene: Scene, hands: Hands, job: str) -> None:
    if offer := job_offer(scene, hands, job):
        require(scene, offer)


def _agreement(scene: Scene, worker: Character | None) -> Consent | None:
    if scene.is_gm if worker is None else worker.id == scene.me.id:
        return None
    return Consent(text="", addressee=worker, label="Take the job", personal=True)


def _technician(scene: Scene, name: str) -> Hands:
    book = scene.book
    if name not in for_hire(scene):
        raise Refusal(f"{name.title()} isn't for hire here. Use by:technician, or ask the GM.")
    columns = book.printed.tables["technicians"].columns
    skills = {skill: pips for skill in columns if (pips := book.pips("technicians", name, skill))}
    label = "A hired technician" if name == TECHNICIAN else name.title()
    return Hands(label, name, lambda skill: pools.character_pool(book, skills, skill), hired=True)


def _droid(scene: Scene, droid: Droid, patient: Droid | None) -> Hands:
    sheet = check_running(scene, check_in_the_open(check_on_hand(scene, droid.id))).sheet
    if not together(scene, droid, patient or scene.me):
        raise Refusal(f"{droid.name} is somewhere else. /field travel brings it to the work.")

    def pool_for(skill: str) -> Pool | None:
        able = pools.meets_prerequisites(
            scene.book, skill, lambda other: pools.printed(sheet, other)
        )
        return (
            pools.droid_pool(scene.book, sheet, skill)
            if able and pools.has_dice(sheet, skill)
            else None
        )

    agreement = _agreement(scene, scene.get(Character, droid.player))
    return Hands(droid.name, droid.id, pool_for, agreement=agreement)
