"""Short names for the pieces of a JSON Schema."""

from typing import Any

Schema = dict[str, Any]

NUMBER: Schema = {"type": "number"}
COUNT: Schema = {"type": "integer", "minimum": 0}
TEXT: Schema = {"type": "string"}
BOOLEAN: Schema = {"type": "boolean"}
NULL: Schema = {"type": "null"}


def either(*choices: Schema) -> Schema:
    return dict(choices[0]) if len(choices) == 1 else {"anyOf": list(choices)}


def or_null(schema: Schema) -> Schema:
    if isinstance(schema.get("type"), str):
        return schema | {"type": [schema["type"], "null"]}
    return either(*schema.get("anyOf", [schema]), NULL)


def word(words: str) -> Schema:
    return {"enum": words.split()}


def list_of(item: Schema, least: int = 0, most: int = 0) -> Schema:
    limits = {"minItems": least, "maxItems": most}
    return {"type": "array", "items": item} | {key: n for key, n in limits.items() if n}


def record(always: Schema, sometimes: Schema | None = None) -> Schema:
    """An object with no other keys. Keys that share a schema can be given in one string."""
    members = {key: value for keys, value in (always | (sometimes or {})).items()
               for key in keys.split()}
    required = list(dict.fromkeys(" ".join(always).split()))
    return ({"type": "object", "properties": members, "additionalProperties": False}
            | ({"required": required} if required else {}))


def named(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


VECTOR = list_of(NUMBER, 2, 3)
