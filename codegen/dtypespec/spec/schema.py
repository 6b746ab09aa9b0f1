"""Checks a document against its JSON Schema, and words each fault for the person who typed it."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry, Resource

from dtypespec.errors import unknown
from dtypespec.resources import shipped
from dtypespec.spec.document import MAX_PROBLEMS, Map
from dtypespec.spec.location import Text
from dtypespec.spec.problems import Problem

FORMAT = 1

_SHAPES = {"object": "a map of keys", "array": "a list", "string": "a single value"}


def _read(name: str) -> Any:
    return json.loads((shipped("schema") / name).read_bytes())


def _link(node: Any, definitions: dict[str, Any]) -> None:
    """Puts each shared definition where it is named, since looking one up costs more than applying it."""
    for child in list(node.values() if isinstance(node, dict) else node if isinstance(node, list) else ()):
        _link(child, definitions)
    while (
        isinstance(node, dict) and node.keys() <= {"$ref", "description"} and node.get("$ref") in definitions
    ):
        node.update(definitions[node.pop("$ref")])


@cache
def validator(kind: str) -> Draft202012Validator:
    """The validator for schema/<kind>.schema.json."""
    name = "definitions.schema.json"
    schema, shared = _read(f"{kind}.schema.json"), _read(name)
    registry = Registry[Any]().with_resource(name, Resource.from_contents(shared)).crawl()
    _link([schema, shared], {f"{name}#/$defs/{key}": each for key, each in shared["$defs"].items()})
    return Draft202012Validator(schema, registry=registry)


def newer_format(version: str) -> str:
    return f"has format {version[:20]}, but this dtypespec reads format {FORMAT}; upgrade dtypespec"


def schema_problems(document: Map, kind: str) -> list[Problem]:
    version = document.get("format")
    if isinstance(version, str) and version.isdecimal() and version != str(FORMAT):
        return [Problem(document["format"].at, f"this file {newer_format(version)}")]
    problems: list[Problem] = []
    for error in validator(kind).iter_errors(document):
        problems += islice(_worded(error), MAX_PROBLEMS - len(problems))
        if len(problems) == MAX_PROBLEMS or error.validator == "maxProperties":
            break
    return problems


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
        case "maxItems" | "maxProperties":
            yield Problem(node.at, f"this has {len(node):,} entries, which is over the limit of {rule}")
        case _:
            yield Problem(node.at, error.message[:300])
