"""Checks the bot's requests against Discord's own schema, where DISCORD_OPENAPI names it."""

import json
import os
import re
from functools import cache, partial
from itertools import chain
from pathlib import Path

from jsonschema_rs import Draft202012Validator


def attach(standin):
    """Have the stand-in reject what the schema rejects. Without the variable, do nothing."""
    if schema_file := os.environ.get("DISCORD_OPENAPI"):
        standin.api.validators.append(partial(_problems, schema_file))


def _problems(schema_file, method, path, body):
    validator = _validator(schema_file, method.lower(), _shape(path))
    if validator is None:
        return [f"Discord's schema has no {method} {path}"]
    if validator.is_valid(body):
        return []
    error = max(_causes(validator.iter_errors(body)), key=lambda error: len(error.instance_path))
    where = ".".join(map(str, ("$", *error.instance_path)))
    return [f"by Discord's schema, {where}: {error.message[-300:]}"]


def _causes(errors):
    """Yield the errors, replacing each failed anyOf or oneOf with those of its alternatives."""
    for error in errors:
        if alternatives := getattr(error.kind, "context", None):
            yield from _causes(chain.from_iterable(alternatives))
        else:
            yield error


def _shape(path):
    """Return the path without its ids and tokens, so that like requests share a validator."""
    return re.sub(r"/[^/]*[0-9]{6}[^/]*", "/0", path)


@cache
def _validator(schema_file, method, path):
    """Return the validator for a route's body, or None if the schema has no such route."""
    operation = _operation(schema_file, method, path)
    if operation is None:
        return None
    if "requestBody" not in operation:
        return Draft202012Validator({})
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator(schema | {"components": _load(schema_file)["components"]})


def _operation(schema_file, method, path):
    paths = _load(schema_file)["paths"]
    # A literal such as `@original` wins over a parameter in the same place.
    for template in sorted(paths, key=lambda template: template.count("{")):
        if method in paths[template] and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), path):
            return paths[template][method]
    return None


@cache
def _load(schema_file):
    document = json.loads(Path(schema_file).read_bytes())
    # discord.py sends some ids as integers, which Discord accepts and its schema doesn't.
    document["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return document
