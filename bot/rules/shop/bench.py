"""Work that waits on a droid's bench, and what it does when its time has passed."""

from dataclasses import replace

from bot.rules.actors.droid import BenchJob, BenchWork, Droid, JobKind
from bot.rules.book import Book
from bot.rules.droids import growth
from bot.rules.gear.item import Item
from bot.rules.refusal import Refusal
from bot.rules.shop.catalog import with_item


def on_bench(droid: Droid, work: Item | BenchJob, done: int) -> Droid:
    return replace(droid, bench=(*droid.bench, BenchWork(item=work, done=done)))


def waiting(droid: Droid, kind: JobKind, skill: str = "") -> BenchWork | None:
    for work in droid.bench:
        if isinstance(work.item, BenchJob) and (work.item.kind, work.item.skill) == (kind, skill):
            return work
    return None


def with_work(book: Book, droid: Droid, work: Item | BenchJob, now: int) -> Droid:
    """Return the droid with the work done. Raise Refusal if it no longer can be."""
    if isinstance(work, Item):
        return with_item(book, droid, work)
    rebuilds = work.hull >= droid.max_hull
    if droid.destroyed and not rebuilds:
        raise Refusal(f"{droid.name} is destroyed.")
    sheet = droid.sheet
    if work.kind is JobKind.WIPE:
        return growth.wiped(droid)
    if work.kind is JobKind.HARDWIRING:
        skill = sheet.skill(work.skill)
        if skill is None or skill.pips == skill.hardwired:
            raise Refusal(f"{droid.name} has no dice in {work.skill} to hardwire.")
        return replace(droid, sheet=growth.with_skill(sheet, growth.hardwired(skill)))
    left = {attribute: pips - work.lost.get(attribute, 0) for attribute, pips in sheet.lost.items()}
    return droid.with_lost_pips(left).with_wear(0).with_hull(book, droid.hull + work.hull, now)
