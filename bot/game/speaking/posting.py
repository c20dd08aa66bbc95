"""/say: a post as a droid, a character or an NPC, and editing or deleting one."""

from dataclasses import replace

from bot.engine.actions import Access, action
from bot.engine.confirming import confirm, is_confirmed
from bot.engine.context import Context
from bot.engine.entry_types import EntryType
from bot.game.fights.attack_cards import shots_result
from bot.game.images import check_image
from bot.game.lookup.actors import ME, batch_name, find_actors
from bot.game.revealing import bring_into_sight, who_sees
from bot.game.rights import check_can_post
from bot.game.rolls.outcomes import short_result, small_print
from bot.game.secrecy import is_out_of_sight
from bot.game.speaking.inline_rolls import InlineOutcome, inline_rolls, roll_inline, with_results
from bot.game.speaking.restrictions import check_may_edit, check_may_say, check_may_speak
from bot.game.speaking.results import Deed, outcome_of, with_deeds
from bot.game.speaking.speakers import (
    find_speaker,
    possible_speakers,
    signed_name,
    with_choice_of_speaker,
)
from bot.game.views.portraits import face_of
from bot.game.views.sheet import section
from bot.model.cards import (
    SPEECH,
    Audience,
    Card,
    Choice,
    Input,
    Reply,
    Speech,
    Tone,
    Upload,
    form_card,
    private,
    public,
)
from bot.model.member import Member
from bot.model.text import small, with_commands
from bot.rules.actors.actor import Actor
from bot.rules.refusal import Refusal, check_range
from bot.rules.wording import listed
from db import speeches

MAX_LENGTH = 4000
# A post's own entry is private, so this keeps its rolls in everyone's history.
POSTED_ROLLS = EntryType(
    "posted_rolls", minor=True, cannot_undo="That only records a post's rolls. Undo the post."
)


@action("say", Access.PLAY, in_character=True, minor=True)
async def say(
    ctx: Context,
    text: str = "",
    droid: str = "",
    image: Upload | None = None,
    reply_to: Reply | None = None,
    author_id: int = 0,
    target: str = "",
) -> Card:
    """Post in character, or open the form for it.

    `author_id` is the author of `reply_to`, so that removing their data finds a stored form.
    """
    await check_may_say(ctx, is_posting=bool(text or image))
    check_can_post(ctx)
    if not (text or image):
        return _form(ctx, droid, reply_to, author_id)
    speaker = find_speaker(ctx, droid)
    card = _post(ctx, speaker, signed_name(ctx, speaker), text, target, image, reply_to)
    # A form always sends a speaker, so that doesn't show that the member chose one.
    is_named = droid and "droid" not in ctx.origin.filled
    return card if is_named else with_choice_of_speaker(ctx, card, speaker)


@action("say_as_npc", Access.GM, in_character=True, minor=True)
async def say_as_npc(ctx: Context, who: str, text: str = "", target: str = "") -> Card:
    """Post as an NPC, or as a batch of them. A hidden NPC who speaks is seen from then on."""
    await check_may_speak(ctx, is_posting=bool(text))
    check_can_post(ctx)
    speaker, *others = find_actors(ctx, who)
    if not text:
        return form_card(f"Post as {speaker.plain_name}"[:45], say_as_npc(who), _text_input(""))
    batch = batch_name(speaker)
    if not all(batch and batch_name(other) == batch for other in others):
        raise Refusal("A post has one speaker. Name one NPC, or one group of NPCs.")
    appears = speaker.hidden and is_out_of_sight(ctx, speaker)
    if appears:
        [speaker] = bring_into_sight(ctx, [speaker])
    speaker = find_speaker(ctx, speaker.id)
    card = _post(ctx, speaker, batch_name(speaker) if others else speaker.plain_name, text, target)
    if not appears:
        return card
    notice = who_sees(ctx, [speaker]) or f"The players now see {speaker.name}, but not its sheet."
    return replace(card, lines=[notice])


def _post(
    ctx: Context,
    speaker: Actor,
    name: str,
    text: str,
    target: str,
    image: Upload | None = None,
    reply_to: Reply | None = None,
) -> Card:
    check_range("The length of a post", len(text), 0, MAX_LENGTH)
    ctx.show(speaker)
    image = image and check_image(ctx, image)
    outcomes = roll_inline(ctx, text, speaker.id, target)
    deeds = [outcome.deed for outcome in outcomes if outcome.deed]
    card = finish_post(ctx, speaker, name, text, outcomes, deeds)
    return replace(
        card, speech=card.speech and replace(card.speech, image=image, reply_to=reply_to)
    )


def finish_post(
    ctx: Context,
    speaker: Actor,
    name: str,
    text: str,
    outcomes: list[InlineOutcome],
    deeds: list[Deed],
) -> Card:
    """Return the card that posts the text, with its rolls in it and its deeds under it."""
    speech = with_deeds(ctx, _write_speech(ctx, speaker, name, text, outcomes), deeds)
    if deeds and not (text or speech.outcome):
        return private("Done", "What you did is posted.")
    if lines := _roll_lines(speech):
        summary = f"{speaker} rolls in a post: " + "\n".join(lines)
        ctx.ledger.copy_dice_to_entry(POSTED_ROLLS, summary)
    return _speech_card(ctx, speech, f"Posted as {name}", f"speaks as {speaker}")


def _write_speech(
    ctx: Context, speaker: Actor, name: str, text: str, outcomes: list[InlineOutcome]
) -> Speech:
    results = [
        shots_result(outcome.shots) if outcome.shots else short_result(outcome.rolls)
        for outcome in outcomes
    ]
    return Speech(
        droid=name,
        portrait=speaker.portrait,
        face=None if speaker.portrait else face_of(speaker, ctx.book),
        author=ctx.me.id,
        typed=text,
        rolls=list(zip(inline_rolls(text), results, strict=True)),
        text=with_results(text, results),
        dice=[
            "\n".join(small_print(roll, speaker.plain_name) for roll in outcome.rolls)
            for outcome in outcomes
        ],
    )


@action("edit_speech", Access.PLAY, in_character=True, minor=True)
async def edit_speech(ctx: Context, message_id: int, text: str = "") -> Card:
    speech = await _find_speech(ctx, message_id)
    if speech.author != ctx.me.id:
        raise Refusal("Only its author can edit that post.")
    check_may_edit(ctx)
    check_can_post(ctx)
    if not text:
        field = _text_input(speech.typed)
        return form_card(f"Edit {speech.droid}'s post", edit_speech(message_id), field)
    check_range("The length of a post", len(text), 1, MAX_LENGTH)
    if inline_rolls(text) != [typed for typed, _ in speech.rolls]:
        kept = listed(f"[[{typed}]]" for typed, _ in speech.rolls) or "none"
        raise Refusal(f"An edit can't add, remove or change a roll. The post's rolls are: {kept}.")
    results = [result for _, result in speech.rolls]
    outcome = await outcome_of(ctx, speech)
    edited = replace(speech, typed=text, text=with_results(text, results), outcome=outcome)
    return _speech_card(ctx, edited, "Edited the post", "edits a post")


@action("delete_speech", Access.PLAY, is_screen=True, in_character=True, minor=True)
async def delete_speech(ctx: Context, message_id: int) -> Card:
    speech = await _find_speech(ctx, message_id)
    if not (ctx.is_gm or speech.author == ctx.me.id):
        raise Refusal("Only its author or the GM can delete that post.")
    if not is_confirmed(ctx):
        button = confirm("Delete", delete_speech(message_id), Tone.BAD)
        note = with_commands("Its author and the GM can still read it in /log.")
        return private(f"Delete {speech.droid}'s post?", note, buttons=[button])
    if lines := [*_roll_lines(speech), *await outcome_of(ctx, speech)]:
        title = f"A post as {speech.droid} was deleted, but its rolls still count"
        ctx.post(public(title, *lines), ctx.origin.channel_id)
    deleted = replace(speech, text="", dice=(), deleted=True)
    return _speech_card(ctx, deleted, "Deleted the post", "deletes a post")


@action("name_speaker", Access.VIEW)
async def name_speaker(ctx: Context, message_id: int) -> Card:
    """Say who wrote a post, and what it really rolled, since anyone can type a fake roll."""
    speech = await _find_speech(ctx, message_id)
    rolls = [f"{typed}: {result}" for typed, result in speech.rolls]
    return private(
        f"{ctx.get(Member, speech.author)} posted that as {speech.droid}",
        *(
            section("Rolled in it", [*rolls, *await outcome_of(ctx, speech)])
            or ["No dice were rolled in it."]
        ),
    )


def _roll_lines(speech: Speech) -> list[str]:
    """Describe a post's rolls. An attack has no line, as it has an entry of its own."""
    rolls = zip(speech.rolls, speech.dice, strict=False)
    return [f"{typed}: {result}" for (typed, result), dice in rolls if dice]


def _form(ctx: Context, droid: str, reply_to: Reply | None, author_id: int) -> Card:
    named = [find_speaker(ctx, droid)] if droid else []
    speakers = {actor.id: actor for actor in (*named, *possible_speakers(ctx))}
    choices = [
        Choice(label=actor.plain_name, value=ME if actor.id == ctx.me.character_id else actor.id)
        for actor in speakers.values()
    ]
    inputs = [_text_input("")]
    if len(choices) > 1:
        inputs.append(Input(name="droid", label="Speaker", text=choices[0].value, choices=choices))
    if ctx.origin.can_attach:
        inputs.append(Input(name="image", label="Image", upload=True))
    call = say(droid=choices[0].value, reply_to=reply_to, author_id=author_id)
    return form_card("Reply in character" if reply_to else "Post in character", call, *inputs)


def _speech_card(ctx: Context, speech: Speech, reply: str, logged_as: str) -> Card:
    # The entry is private, so that a post that is edited or deleted doesn't live on in public.
    logged = "\n".join((f"{ctx.me} {logged_as}", speech.text, *map(small, speech.dice)))
    return Card(title=reply, audience=Audience.PRIVATE, speech=speech, logged=logged)


async def _find_speech(ctx: Context, message_id: int) -> Speech:
    data = await ctx.storage.read(speeches.find, ctx.campaign.id, message_id)
    if data is None:
        raise Refusal("That message wasn't posted with /say in this campaign.")
    return SPEECH.validate_json(data)


def _text_input(text: str) -> Input:
    label = "Post (write [[sensors]] to make a roll)"
    return Input(name="text", label=label, text=text, length=MAX_LENGTH, long=True, required=True)
