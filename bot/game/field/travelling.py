"""Journeys on foot, wheel or tread, and moving between places in the story."""

from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.context import Context
from bot.engine.origin import User
from bot.engine.pipeline import check_access
from bot.game.callers import released
from bot.game.consequences import km_left, stop_journey
from bot.game.deadlines import show_actor_deadline
from bot.game.lookup.actors import body_of, droid_character_of, find_droid
from bot.game.places import (
    are_together,
    bodies_of,
    casualties_on,
    escorted_droid,
    read_place,
    set_down,
    show_place,
    whereabouts,
    with_passengers,
)
from bot.game.rights import check_able, find_played_droid
from bot.model.cards import Card, Tone, once_only, public
from bot.model.member import Member
from bot.model.records import Vessel
from bot.model.text import joined
from bot.rules.actors.droid import BindingOrder, Droid, Journey
from bot.rules.clock import show_duration
from bot.rules.droids.movement import SPACE, journey_time, move_across
from bot.rules.names import pick_word, read_name
from bot.rules.refusal import Refusal
from bot.rules.wording import listed

MAX_KM = 1_000_000


@action("travel", Access.PLAY)
def travel(
    ctx: Context,
    destination: str,
    distance: float,
    terrain: str = "",
    droid: str = "",
    along: bool = False,
) -> Card:
    found = released(ctx, check_able(ctx, find_played_droid(ctx, droid)), BindingOrder.HALT)
    me = ctx.me
    if not 0 < distance <= MAX_KM:
        raise Refusal(
            f"The distance has to be more than 0 and at most {MAX_KM:,} km, but you gave "
            f"{distance:g}."
        )
    if found.journey:
        raise Refusal(
            f"{found.name} is already on its way to {found.journey.destination}. "
            "You can stop it with /field halt."
        )
    check_not_riding(ctx, found)
    if found.is_character and (player := ctx.get(Member, found.player)):
        check_free_to_move(ctx, player)
    if along and (
        found.concealed or escorted_droid(ctx, me) or not are_together(ctx, found, ctx.my_character)
    ):
        raise Refusal(
            f"You aren't standing beside {found.name}. Join it with /field place, or send it alone."
        )
    ground = pick_word(terrain or "grassland", ctx.book.rows("terrain"), "terrain")
    # The droid doesn't run if someone walks beside it.
    seconds = journey_time(ctx.book, found, distance, ground, may_run=not along)
    move, special = move_across(ctx.book, found, ground, may_run=not along)
    if ground == SPACE and (riders := casualties_on(ctx, with_passengers(ctx, [found]))):
        raise Refusal(
            f"{riders[0]} can't be carried through open space. "
            "Put them down first, with /field drop."
        )
    now = ctx.time_of(found)
    journey = Journey(
        destination=read_name(destination, "a place"),
        km=distance,
        terrain=ground,
        departed=now,
        arrives=now + seconds,
        escort=me.id if along else None,
    )
    if along:
        ctx.put_all([set_down(ctx, body) for body in bodies_of(ctx, me)])
    found = ctx.put(replace(set_down(ctx, found), journey=journey, supervisor=journey.escort))
    return public(
        f"{found.name} sets out for {journey.destination}",
        joined(
            f"{distance:g} km of {ground}",
            f"Move {move} {special}" if special else "",
            show_duration(seconds),
            f"with {me}" if along else "alone",
        ),
        f"It arrives {show_actor_deadline(ctx, found, journey.arrives)}.",
    )


@action("halt", Access.PLAY)
def halt(ctx: Context, droid: str = "") -> Card:
    beside = escorted_droid(ctx, ctx.me)
    found = find_droid(ctx, droid) if droid or not beside else beside
    # Whoever walks beside a droid can stop it, even if it is no longer theirs.
    if found != beside:
        found = find_played_droid(ctx, found.id)
    if found.journey is None:
        raise Refusal(f"{found.name} isn't on a journey of its own, so there is nothing to stop.")
    journey = found.journey
    left = max(0.1, round(km_left(journey, ctx.time_of(found)), 1))
    along = journey.escort is not None
    onward = travel(journey.destination, left, journey.terrain, found.id, along)
    where = f"It is {stop_journey(ctx, found).place}."
    return public(f"{found.name} halts", where, buttons=[once_only("Go on", onward, Tone.PLAIN)])


@action("move", Access.PLAY)
def move_to_place(ctx: Context, place: str, droid: str = "", member: User | None = None) -> Card:
    """Move the member, or as a GM another `member`, with their followers and `droid` as cargo.

    A GM who names a droid and no member moves only the droid.
    """
    place = read_place(place)
    cargo = find_played_droid(ctx, droid) if droid else None
    if cargo and ctx.is_gm and member is None:
        cargo = stop_journey(ctx, cargo) if cargo.journey else cargo
        ctx.put(set_down(ctx, cargo, place))
        return public(f"{cargo.name} is now {_at(place)}")
    if member and member.user_id != ctx.me.user_id:
        check_access(ctx, Access.GM)
    mover = ctx.members.join(member) if member else ctx.me
    check_free_to_move(ctx, mover)
    if cargo and (cargo.journey or not are_together(ctx, cargo, body_of(ctx, mover))):
        raise Refusal(
            f"{cargo.name} isn't with you, so you can't take it. "
            "It can make its own way, with /field travel."
        )
    halted = [
        droid.name
        for droid in ctx.linked(Droid, "supervisor", mover)
        if droid.binding_order and droid != cargo and ctx.is_known_here(droid)
    ]
    names = listed(droid.name for droid in _move_player(ctx, mover, cargo, place))
    return public(
        f"{body_of(ctx, mover)} is now {_at(place)}",
        f"They take {names} with them." if names else "",
        f"They leave {listed(halted)} behind, halted by a caller." if halted else "",
    )


def _move_player(ctx: Context, mover: Member, cargo: Droid | None, place: str) -> list[Droid]:
    """Move a player with their cargo and followers. Return the droids that are seen to go too."""
    own_body = droid_character_of(ctx, mover)
    following = [droid for droid in _followers(ctx, mover) if not _is_unknown_here(ctx, droid)]
    with ctx.private_scenes.behind_the_scenes():
        for droid in _followers(ctx, mover):
            if _is_unknown_here(ctx, droid) and droid != cargo:
                ctx.put(set_down(ctx, droid, place))
    taken = {droid.id: droid for droid in (*following, cargo) if droid and droid != own_body}
    for droid in filter(None, (*taken.values(), own_body)):
        ctx.put(set_down(ctx, droid, place))
    character = ctx.character_of(mover)
    carrier = character.carrier if character.carrier in taken else None
    ctx.put(replace(character, place=place, aboard=None, carrier=carrier))
    for vessel in ctx.linked(Vessel, "pilot", mover):
        if vessel.at_controls:
            ctx.put(replace(vessel, at_controls=False))
    return list(taken.values())


def _followers(ctx: Context, mover: Member) -> list[Droid]:
    return [
        droid
        for droid in ctx.all(Droid)
        if droid.supervisor == mover.id and droid.sheet.move
        if not (droid.carrier or droid.in_cockpit or droid.binding_order)
    ]


def _is_unknown_here(ctx: Context, droid: Droid) -> bool:
    return droid.last_seen is None and droid.is_private_from(ctx.private_room)


def check_not_riding(ctx: Context, droid: Droid) -> None:
    """Refuse a droid whose carrier or vessel is on a journey."""
    location = whereabouts(ctx, droid)
    if location.moving_with and location.moving_with != droid.id:
        raise Refusal(f"{droid.name} is riding {location.name}. Wait until it gets there.")


def check_free_to_move(ctx: Context, mover: Member) -> None:
    if (own_body := droid_character_of(ctx, mover)) and own_body.binding_order:
        released(ctx, own_body, own_body.binding_order)
    if escorted := escorted_droid(ctx, mover):
        raise Refusal(
            f"{mover} is on the road with {escorted.name}. "
            "Stop the journey first, with /field halt."
        )
    if (body := body_of(ctx, mover)).destination:
        raise Refusal(
            f"{body} is on its way to {body.destination}. Stop the journey first, with /field halt."
        )
    for vessel in ctx.linked(Vessel, "pilot", mover):
        if vessel.at_controls and vessel.journey:
            raise Refusal(
                f"{mover} is at the controls of {vessel.name}. Leave them first, with /field leave."
            )


def _at(place: str) -> str:
    return f"{'at' if place else 'with'} {show_place(place)}"
