import pytest

from bot.simulator.standin.errors import Rejection
from bot.simulator.standin.limits import CommandsBody, FormBody, MessageBody, SuggestionsBody


def x(length):
    return "x" * length


def row(*parts):
    return {"type": 1, "components": list(parts)}


def button(key=0, **fields):
    return {"type": 2, "style": 1, "label": "Go", "custom_id": str(key)} | fields


def select(count):
    options = [{"label": "a", "value": str(n)} for n in range(count)]
    return {"type": 3, "custom_id": "s", "options": options}


def message(*rows, **fields):
    return MessageBody, {"components": list(rows)} | fields


def embed(**fields):
    return message(embeds=[fields])


def form(count=1, title="T", **fields):
    part = {"type": 4, "style": 1, "label": "L"} | fields
    rows = [row(part | {"custom_id": str(n)}) for n in range(count)]
    return FormBody, {"custom_id": "f", "title": title, "components": rows}


def option(name="o", kind=3, *nested, **fields):
    return {"type": kind, "name": name, "description": "d", "options": list(nested)} | fields


def commands(*options, count=1, **fields):
    command = {"description": "d", "options": list(options)}
    return CommandsBody, {"commands": [{"name": f"c{n}"} | command | fields for n in range(count)]}


def long_command(length):
    """Its name, its description and two options take 7 characters; choices take the rest."""
    sizes = [200] * 39 + [length - 7 - 200 * 39]
    choices = [{"name": x(100), "value": x(size - 100)} for size in sizes]
    return commands(option("a", choices=choices[:20]), option("b", choices=choices[20:]))


LIMITS = {
    "content": (2000, lambda n: message(content=x(n))),
    "nonce": (25, lambda n: message(nonce=x(n))),
    "webhook name": (80, lambda n: message(username=x(n))),
    "embeds": (10, lambda n: message(embeds=[{"title": "t"}] * n)),
    "all embeds": (
        6000,
        lambda n: message(embeds=[{"description": x(k)} for k in (3000, n - 3000)]),
    ),
    "title": (256, lambda n: embed(title=x(n))),
    "description": (4096, lambda n: embed(description=x(n))),
    "fields": (25, lambda n: embed(fields=[{"name": "n", "value": "v"}] * n)),
    "field name": (256, lambda n: embed(fields=[{"name": x(n), "value": "v"}])),
    "field value": (1024, lambda n: embed(fields=[{"name": "n", "value": x(n)}])),
    "footer": (2048, lambda n: embed(footer={"text": x(n)})),
    "rows": (5, lambda n: message(*(row(button(key)) for key in range(n)))),
    "buttons": (5, lambda n: message(row(*map(button, range(n))))),
    "label": (80, lambda n: message(row(button(label=x(n))))),
    "custom_id": (100, lambda n: message(row(button(x(n))))),
    "select options": (25, lambda n: message(row(select(n)))),
    "inputs": (5, form),
    "form title": (45, lambda n: form(title=x(n))),
    "input label": (45, lambda n: form(label=x(n))),
    "input value": (4000, lambda n: form(value=x(n))),
    "suggestions": (25, lambda n: (SuggestionsBody, {"choices": [{"name": "n", "value": 1}] * n})),
    "suggestion": (100, lambda n: (SuggestionsBody, {"choices": [{"name": "n", "value": x(n)}]})),
    "commands": (100, lambda n: commands(count=n)),
    "options": (25, lambda n: commands(*(option(f"o{key}") for key in range(n)))),
    "command description": (100, lambda n: commands(description=x(n))),
    "whole command": (8000, long_command),
}


@pytest.mark.parametrize(("limit", "make"), LIMITS.values(), ids=LIMITS)
def test_a_limit_can_be_reached_but_not_passed(limit, make):
    model, body = make(limit)
    model.check(body)
    with pytest.raises(Rejection) as caught:
        model.check(make(limit + 1)[1])
    assert (caught.value.status, caught.value.code) == (400, 50035)


@pytest.mark.parametrize(
    ("case", "rule"),
    [
        (message(row(button()), row(button())), "custom_id must be unique"),
        (message(row(button(), select(1))), "whole row"),
        (message(row(button(label=""))), "label or an emoji"),
        (message(row(button(style=5))), "link buttons"),
        (message(username="My Discord droid"), "can't contain 'discord'"),
        (message(avatar_url="portrait.png"), "avatar_url"),
        (message(allowed_mentions={"parse": ["users"], "users": [1]}), "not both"),
        (embed(color=1), "can't be empty"),
        (commands(name="Roll"), "lower case"),
        (commands(option("a"), option("b", required=True)), "required options come first"),
        (commands(option("a"), option("b", 1)), "side by side"),
        (commands(option("a", 2, option("b", 2))), "only subcommands"),
    ],
)
def test_a_malformed_body_is_rejected_by_name(case, rule):
    model, body = case
    with pytest.raises(Rejection, match=rule):
        model.check(body)
