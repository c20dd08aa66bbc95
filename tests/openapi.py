"""Checks the bot's requests against Discord's own schema, where DISCORD_OPENAPI names it."""

import json
import os
import re
from functools import cache, lru_cache
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match


def attach(standin):
    """Have the stand-in reject what the schema rejects. Without the variable, do nothing."""
    if schema_file := os.environ.get("DISCORD_OPENAPI"):
        standin.api.validators.append(
            lambda method, path, body: _problems(
                schema_file, method, _shape(path), json.dumps(body)
            )
        )


def _shape(path):
    """A path without its ids and tokens, so that like requests share a cache entry."""
    return re.sub(r"/[^/]*[0-9]{6}[^/]*", "/0", path)


@lru_cache(maxsize=4096)
def _problems(schema_file, method, path, body):
    operation = _operation(schema_file, method.lower(), path)
    if operation is None:
        return (f"Discord's schema has no {method} {path}",)
    if "requestBody" not in operation:
        return ()
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(schema | {"components": _load(schema_file)["components"]})
    error = best_match(validator.iter_errors(json.loads(body)))
    return (f"by Discord's schema, {error.json_path}: {error.message[-300:]}",) if error else ()


@cache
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
