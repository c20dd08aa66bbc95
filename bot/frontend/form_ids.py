"""A form's custom_id: its call, and then a tag for this one opening.

A phone shows a form's first contents again whenever its custom_id repeats, and submitting those
would overwrite whatever has been saved since.
"""

from base64 import urlsafe_b64encode

from bot.model.calls import Call


def form_id(call: Call, interaction_id: int) -> str:
    """Return the call with 11 more characters, for which `button_calls` has left room."""
    return call.encode() + urlsafe_b64encode(interaction_id.to_bytes(8)).decode().rstrip("=")


def call_in(custom_id: str) -> Call:
    """Return the call in a form's id, with or without a tag."""
    encoded, brace, _ = custom_id.rpartition("}")
    return Call.decode(encoded + brace)
