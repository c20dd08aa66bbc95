"""What a purchase or an install comes to: the item, who installs it, and the price."""

from dataclasses import dataclass

from bot.engine.context import Context
from bot.game.effort import with_effort
from bot.game.lookup.actors import ME, droid_character_of
from bot.game.lookup.models import stock_model
from bot.game.market import at_market_price
from bot.game.rights import check_not_destroyed, find_droid_on_hand
from bot.game.workers import Worker, find_worker, technician_fee
from bot.model.text import digest
from bot.rules.actors.droid import Droid
from bot.rules.book import Book
from bot.rules.dice.pips import show_code
from bot.rules.gear.item import Item, Order, WareKind
from bot.rules.jobs.effort import USUAL, Effort
from bot.rules.jobs.setbacks import failures_at
from bot.rules.law.statutes import added_to
from bot.rules.names import name_key
from bot.rules.refusal import Refusal
from bot.rules.shop import catalog, install, supplies
from bot.rules.shop.catalog import after_bench, with_item
from bot.rules.shop.hardware import is_upgrade
from bot.rules.shop.install import Plan
from bot.rules.shop.ware import Listing
from bot.rules.values import replace
from bot.rules.wording import counted


@dataclass(frozen=True)
class Job:
    """An item, about to go into a droid."""

    item: Item
    droid: Droid
    finished: Droid  # if every roll passes
    worker: Worker
    plan: Plan | None
    fee: int

    def waits_on_bench(self, book: Book) -> bool:
        """Extra time has to pass on the clock, or its dice would be free."""
        return book.settings.bench_time or self.worker.effort.doublings > 0

    @property
    def is_one_roll(self) -> bool:
        """A Force Point is for one roll."""
        return self.plan is not None and self.item.count * len(self.plan.test.difficulties) == 1

    @property
    def terms(self) -> str:
        """What a quote promised besides its price, so that a stale one is noticed."""
        test = self.plan.test if self.plan else None
        rolls = f"{test.pool.code} {test.difficulties}" if test else ""
        return digest([change(self.droid, self.finished, self.item), rolls])[:8]


@dataclass(frozen=True)
class Deal:
    listing: Listing
    order: Order
    item: Item
    job: Job | None = None  # None for what a character keeps

    def price(self, installed: bool) -> int:
        return self.item.price + (self.job.fee if installed and self.job else 0)


def make_deal(ctx: Context, order: Order, droid: str, by: str, effort: Effort = USUAL) -> Deal:
    listing, order = catalog.read_order(ctx.book, order)
    if listing.kind is WareKind.POSSESSION:
        catalog.check_options(listing, order)
        return Deal(listing, order, price_item(ctx, listing, order, None))
    found = find_customer(ctx, droid)
    worker = with_effort(ctx, find_worker(ctx, by, found), effort)
    item = price_item(ctx, listing, order, found, worker)
    return Deal(listing, order, item, make_job(ctx, found, item, worker))


def price_item(
    ctx: Context, listing: Listing, order: Order, droid: Droid | None, seller: Worker | None = None
) -> Item:
    if droid is None or listing.kind is WareKind.POSSESSION:
        return at_market_price(ctx, supplies.at_fixed_price(ctx.book, listing))
    if listing.kind is WareKind.PERMIT:  # a stock model's own rating covers what it came with
        droid = replace(droid, sheet=added_to(droid.sheet, stock_model(droid)))
    if is_upgrade(ctx.book, listing, order, droid):
        listing = listing._replace(kind=WareKind.UPGRADE)
    item = catalog.price_order(ctx.book, listing, order, droid)
    free = item.from_scratch or catalog.WARES[item.kind].free_with(droid, ctx.me.inventory)
    return replace(item, each=0) if free else at_market_price(ctx, item, seller)


def make_job(ctx: Context, droid: Droid, item: Item, worker: Worker) -> Job:
    finished = with_item(ctx.book, after_bench(ctx.book, droid), item)  # or it is refused
    job = with_worker(ctx, Job(item, droid, finished, worker, None, 0), worker)
    if worker.effort.force and not job.is_one_roll:
        return with_worker(ctx, job, worker.without_points())
    return job


def with_worker(ctx: Context, job: Job, worker: Worker) -> Job:
    failures = failures_at(job.droid, install.job_name(job.item), ctx.time_of(job.droid))
    plan = plan_install(ctx.book, job.droid, job.item, worker, failures)
    fee = technician_fee(ctx, worker, job.item.price) if plan else 0
    return Job(job.item, job.droid, job.finished, worker, plan, fee)


def plan_install(
    book: Book, droid: Droid, item: Item, worker: Worker, failures: int = 0
) -> Plan | None:
    pools, doublings = worker.pools(book), worker.effort.doublings
    careful = bool(worker.hired and worker.hired.careful)
    return install.plan(book, droid, item, worker.name, pools, failures, doublings, careful=careful)


def find_customer(ctx: Context, typed: str) -> Droid:
    """Anyone can pay for a job on a droid, with its player's yes."""
    itself = droid_character_of(ctx, ctx.me) if name_key(typed) == ME else None
    if name_key(typed) == ME and not itself:
        raise Refusal("That goes into a droid. Name one, or leave the droid option out.")
    return check_not_destroyed(find_droid_on_hand(ctx, itself.id if itself else typed))


def item_label(item: Item) -> str:
    if item.kind is WareKind.SKILLWARE:
        return f"{item.count}D of {item.name}"
    if item.kind is WareKind.TRAITWARE:
        return f"{counted(item.count, 'pip')} of {item.name}"
    return item.name


def change(before: Droid, after: Droid, item: Item, arrow: str = "→") -> str:
    """The figure that an item changes, as in 2D → 4D. Blank if there is none."""
    old, new = before.sheet, after.sheet
    if item.kind is WareKind.SKILLWARE and item.skill:
        skill = item.skill
        pair = [show_code(it.code(it.skill(skill.name) or skill)) for it in (old, new)]
    elif item.attribute:
        pair = [show_code(it.attribute(item.attribute)) for it in (old, new)]
    elif item.drive and new.move != old.move:
        pair = [f"Move {old.move}", str(new.move)]
    elif any(it.damage for it in item.upgrades):
        # Parts that wait on the bench come after these.
        parts = next((it for it in zip(old.parts, new.parts, strict=False) if it[0] != it[1]), ())
        pair = [show_code(it.weapon.damage or 0) for it in parts if it.weapon]
    else:
        return ""
    return f" {arrow} ".join(pair)
