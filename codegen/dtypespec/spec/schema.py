"""Checks a document against its JSON Schema, and words each fault for the person who typed it."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry, Resource

from ..errors import unknown
from ..resources import shipped
from .document import Map, Text
from .problems import Problem

FORMAT = 1

_SHAPES = {"object": "a map of keys", "array": "a list", "string": "a single value"}


@cache
def _resource(name: str) -> Resource[Any]:
    return Resource.from_contents(json.loads((shipped("schema") / name).read_bytes()))


@cache
def validator(kind: str) -> Draft202012Validator:
    """The validator for schema/<kind>.schema.json."""
    definitions = "definitions.schema.json"
    registry = Registry[Any]().with_resource(definitions, _resource(definitions)).crawl()
    return Draft202012Validator(_resource(f"{kind}.schema.json").contents, registry=registry)


def schema_problems(document: Map, kind: str) -> list[Problem]:
    version = document.get("format")
    if isinstance(version, str) and version.isdecimal() and version != str(FORMAT):
        message = (
            f"this file has format {version}, but this dtypespec reads format {FORMAT}; upgrade dtypespec"
        )
        return [Problem(document["format"].at, message)]
    return [problem for error in validator(kind).iter_errors(document) for problem in _worded(error)]


def _worded(error: ValidationError) -> Iterator[Problem]:
    node: Any = error.instance
    schema: Any = error.schema
    rule: Any = error.validator_value
    match error.validator:
        case "additionalProperties":
            known = schema.get("properties", {})
            for key in node:
                if key not in known:
                    yield Problem(key.at, unknown("key", key, known))
        case "required":
            yield from (Problem(node.at, f"missing key {key!r}") for key in rule if key not in node)
        case "enum" if isinstance(node, Text):
            yield Problem(node.at, unknown("choice", node, {str(choice) for choice in rule}))
        case "type" | "enum":
            shapes = [text for name, text in _SHAPES.items() if name in rule] or [_SHAPES["string"]]
            yield Problem(node.at, f"expected {' or '.join(shapes)} here")
        case "pattern":
            yield Problem(node.at, f"{node[:80]!r} is not {schema['title']}")
        case "minItems" | "minProperties":
            yield Problem(node.at, "this must not be empty")
        case _:
            yield Problem(node.at, error.message[:300])
