"""Who does the work: you, another player, a droid, or a hired technician."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from bot.engine.approvals import Approval, is_approved, require_approval
from bot.engine.context import Context
from bot.game.lookup.actors import ME, droid_character_of, find_actor
from bot.game.places import are_together
from bot.game.rights import check_not_concealed, check_running, find_droid_on_hand
from bot.model.character import Character
from bot.rules.actors.actor import Actor
from bot.rules.actors.droid import Droid
from bot.rules.actors.person import Person
from bot.rules.book import Book
from bot.rules.dice.pips import DIE
from bot.rules.dice.throws import Code
from bot.rules.droids.damage import percent_of
from bot.rules.jobs.effort import USUAL, Effort
from bot.rules.jobs.skill_tests import ENGINEERING, PROGRAMMING, REPAIR, PoolFor, Unskilled
from bot.rules.jobs.specializations import covering
from bot.rules.jobs.technicians import HireTerms, terms_of
from bot.rules.names import Unknown, name_key, pick_word
from bot.rules.refusal import Refusal
from bot.rules.rolls import pools
from bot.rules.rolls.pools import Pool
from bot.rules.sheet import Attribute
from bot.rules.values import replace

TECHNICIAN = "technician"
MOST_OFFERED = 6  # of the droids, and of the other players
HIRED = ("hiredtechnician", "hire", "hired")  # other words for one


@dataclass(frozen=True)
class Worker:
    name: str
    by: str  # what names them again in a button
    pool_for: PoolFor
    hired: HireTerms | None = None
    actor: str | None = None  # whose dice and Character Points these are
    agreement: Approval | None = None  # whom to ask, where it isn't up to the member
    effort: Effort = USUAL

    def pools(self, book: Book) -> PoolFor:
        """Their dice for the job's own roll, with their effort."""
        if self.effort == USUAL:
            return self.pool_for
        return lambda skill: (pool := self.pool_for(skill)) and self.effort.applied(book, pool)

    def with_time(self, doublings: int) -> "Worker":
        return replace(self, effort=replace(self.effort, doublings=doublings))

    def without_points(self) -> "Worker":
        """A retry takes as long, but spends no point unless it is chosen again."""
        return replace(self, effort=Effort(doublings=self.effort.doublings))


def named_technicians(ctx: Context) -> list[str]:
    return [name for name in ctx.book.rows("technicians") if name != TECHNICIAN]


def for_hire(ctx: Context) -> list[str]:
    return [TECHNICIAN, *ctx.campaign.market.technicians]


def find_worker(ctx: Context, typed: str, subject: Droid | None) -> Worker:
    typed = typed or ME
    # These come first, so that no member or droid can take a technician's jobs by their name.
    technicians = dict.fromkeys(HIRED, TECHNICIAN) | {
        name_key(name): name for name in for_hire(ctx)
    }
    if name_key(typed) in technicians:
        return _technician(ctx, technicians[name_key(typed)])
    try:
        found = find_actor(ctx, typed)
    except Unknown:
        hint = "Name yourself (me), another player, a droid, or technician."
        names = ctx.book.rows("technicians")
        return _technician(ctx, pick_word(typed, names, "installer", hint))
    if isinstance(found, Droid):
        _check_able(ctx, found, subject)
    check_not_concealed(found)

    itself = droid_character_of(ctx, found) or found

    def pool_for(skill: str) -> Pool | None:
        names = (skill, *covering(skill, itself.skill_codes, subject))
        each = filter(None, map(pool_in, names))
        return max(each, key=lambda it: it.code.dice * DIE + it.code.flat, default=None)

    def pool_in(skill: str) -> Pool | None:
        # A droid can do only the work that it has been given dice in.
        untrained = isinstance(found, Droid) and not pools.has_dice(found.sheet, skill)
        if isinstance(found, Person) and found.is_out and not droid_character_of(ctx, found):
            raise Unskilled(f"{found} is {found.health}, and can't work. Name someone else.")
        if untrained or not itself.qualifies_for(ctx.book, skill.partition(":")[0]):
            return None
        pool, helper = own_pool(ctx, found, skill), find_helper(ctx, found, skill, subject)
        if pool is None or helper is None:
            return pool
        return pool.plus(Code.of(help_pips(ctx)), f"help from {ctx.involve(helper).name}")

    return Worker(
        str(found), found.id, pool_for, agreement=agreement_of(ctx, found), actor=itself.id
    )


def likely_workers(ctx: Context, subject: Droid | None) -> list[Worker]:
    """Those worth offering for a job: the member, their droids, skilled players, technicians."""
    me, trades = ctx.me, {PROGRAMMING, REPAIR, ENGINEERING}

    def has_a_trade(actor: Actor) -> bool:
        return any(name.partition(":")[0] in trades for name in actor.skill_codes)

    droids = (
        droid
        for droid in ctx.linked(Droid, "player", me)
        if droid.on and not (droid.concealed or droid.is_character)
        if has_a_trade(droid)
    )
    others = (it for it in ctx.all(Character) if it.user_id and it.id != me.id and has_a_trade(it))
    ids = [each.id for each in (me, *islice(droids, MOST_OFFERED), *islice(others, MOST_OFFERED))]
    found = []
    for by in (*ids, *for_hire(ctx)):
        with suppress(Refusal):  # a droid may be elsewhere
            found.append(find_worker(ctx, by, subject))
    return found


def technician_fee(ctx: Context, worker: Worker, price: int) -> int:
    if not worker.hired:
        return 0
    if not price:
        usual = ctx.book.number("costs", "technician flat fee")
    else:
        usual = percent_of(price, ctx.book.number("costs", "technician fee percent"))
    return percent_of(usual, worker.hired.fee_percent)


def check_not_activist(worker: Worker) -> Worker:
    if worker.hired and worker.hired.activist:
        raise Refusal(
            f"{worker.name} stands for droids' rights, and neither wipes one nor pairs a bolt. "
            "Name someone else."
        )
    return worker


def job_offer(ctx: Context, worker: Worker, job: str) -> Approval | None:
    """The request to put to the worker, unless they are the member's own or have said yes."""
    if worker.agreement is None:
        return None
    effort = worker.effort
    spent = "a Force Point" if effort.force else effort.points and f"{effort.points} CP"
    text = f"{ctx.me} asks {worker.name} to {job}" + (f", spending {spent}" if spent else "")
    offer = replace(worker.agreement, text=text)
    return None if is_approved(ctx, offer) else offer


def require_worker(ctx: Context, worker: Worker, job: str) -> None:
    if offer := job_offer(ctx, worker, job):
        require_approval(ctx, offer)


def agreement_of(ctx: Context, actor: Actor) -> Approval | None:
    worker = ctx.get(Character, actor.played_by)
    if ctx.is_gm if worker is None else worker.id == ctx.me.id:
        return None
    return Approval(topic="worker", text="", addressee=worker, button="Take the job", personal=True)


def _technician(ctx: Context, name: str) -> Worker:
    book = ctx.book
    if name not in for_hire(ctx):
        raise Refusal(f"{name.title()} isn't for hire here. Ask the GM.")
    columns = book.printed.tables["technicians"].columns
    skills = {skill: pips for skill in columns if (pips := book.pips("technicians", name, skill))}
    label = name.title()

    def pool_for(skill: str) -> Pool | None:
        # The plain technician's codes are all that he rolls: his engineering adds nothing to them.
        apart = name == TECHNICIAN and skill != ENGINEERING
        held = {it: pips for it, pips in skills.items() if not (apart and it == ENGINEERING)}
        return pools.person_pool(book, held, skill, book.untrained(skill))

    return Worker(label, name, pool_for, terms_of(book, name))


def own_pool(ctx: Context, actor: Actor, name: str) -> Pool | None:
    """A player whose character is a droid has that droid's dice."""
    return ctx.involve(droid_character_of(ctx, actor) or actor).pool(ctx.book, name)


def find_helper(
    ctx: Context, actor: Actor, name: str, subject: Droid | None = None
) -> Droid | None:
    """A droid that the actor supervises, other than `subject`, with dice in the skill."""
    listed = ctx.book.untrained(name)
    bodily = listed and listed.attribute in (Attribute.DEXTERITY, Attribute.STRENGTH)
    helpers = (
        droid
        for droid in ctx.linked(Droid, "supervisor", actor)
        if pools.has_dice(droid.sheet, name)
        if (subject is None or droid.id != subject.id) and are_together(ctx, droid, actor)
    )
    helper = None if bodily or droid_character_of(ctx, actor) else next(helpers, None)
    return helper if helper and help_pips(ctx) > 0 else None


def help_pips(ctx: Context) -> int:
    return ctx.book.pips("figures", "supervision bonus")


def _check_able(ctx: Context, droid: Droid, subject: Droid | None) -> None:
    check_running(ctx, check_not_concealed(find_droid_on_hand(ctx, droid.id)))
    if not are_together(ctx, droid, subject or ctx.me):
        raise Refusal(f"{droid.name} is somewhere else. /field travel brings it to the work.")
