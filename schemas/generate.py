"""Writes every schema. Those of parameters and case files come from the program's tables of fields.

usage: build/schemas/tables | python3 generate.py FOLDER
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

from notation import (BOOLEAN, NUMBER, TEXT, VECTOR, Schema, either, list_of, named, or_null,
                      record, word)
from results import results

Table = dict[str, Any]
TABLES = json.load(sys.stdin)

# What an OBJECT or a LIST holds, by its key. Any other holds the part of the same name.
CONTENTS = {"shapes": list_of(named("shape"), 1), "waypoints": list_of(VECTOR, 2),
            "parameters": {"type": "object"}, "remedy": {"type": "object"},
            "compare": either(named("icp"), named("odometry"))}


def choices_of(name: str, field: Table) -> list[Schema]:
    kinds = field["kinds"].split()
    if "WORDS" in kinds:
        pattern = "^[ ,]*(({})([ ,]+|$))*$".format("|".join(field["words"].split()))
        return [list_of(TEXT | {"pattern": pattern}), TEXT | {"pattern": pattern}]
    limits = {"minimum": field["low"], "maximum": field["high"]}
    inside = CONTENTS.get(name, named(name))
    by_kind = {"NUMBER": NUMBER | limits, "WHOLE": {"type": "integer"} | limits,
               "NUMBERS": list_of(NUMBER | limits, 1, TABLES["most_numbers"]), "BOOLEAN": BOOLEAN,
               "TEXT": TEXT | {"minLength": 1}, "PATH": TEXT | {"minLength": 1}, "VECTOR": VECTOR,
               "POINTS": list_of(VECTOR), "POSE": named("pose"), "OBJECT": inside, "LIST": inside}
    words = [word(field["words"])] if field["words"] else []
    return [by_kind[kind] for kind in kinds if kind not in ("REQUIRED", "WRITTEN")] + words


def schema_of_field(name: str, field: Table) -> Schema:
    schema = either(*choices_of(name, field))
    if field["default"] is not None:
        schema["default"] = json.loads(field["default"])
    elif "REQUIRED" not in field["kinds"]:
        schema = or_null(schema)
    unit = f" Unit: {field['unit']}." if field["unit"] else ""
    return ({"description": field["help"] + unit} if field["help"] else {}) | schema


def schema_of_table(table: Table) -> Schema:
    members = {name: schema_of_field(name, field) for name, field in table.items()}
    return record({name: members[name] for name in table if "REQUIRED" in table[name]["kinds"]},
                  members)


def parameters_of(command: str) -> Schema:
    others = [TABLES["commands"][name] for name in TABLES["extends"][command].split()] or [{}]
    return either(*(schema_of_table(other | TABLES["commands"][command]) for other in others))


def settings_of_case(table: Table) -> Schema:
    """A case cannot name a case, nor say where files are written."""
    allowed = {name: field for name, field in table.items()
               if name not in ("case", "remedy", "scans", "format")
               and "WRITTEN" not in field["kinds"]}
    return or_null(schema_of_table(allowed))


def case_file() -> Schema:
    return schema_of_table(TABLES["parts"]["case"]) | {
        "if": {"required": ["path"], "properties": {"path": {"type": "object"}}},
        "then": {"required": ["scene"],
                 "properties": dict.fromkeys(["parameters", "remedy"], named("sequence_settings"))},
        "else": {"properties": dict.fromkeys(["parameters", "remedy"], named("pair_settings"))}}


def shape(name: str, table: Table) -> Schema:
    schema = schema_of_table(table)
    schema["properties"]["shape"] = {"const": name}
    schema["required"].append("shape")
    return schema


def definitions() -> dict[str, Schema]:
    commands = TABLES["commands"]
    parts = {name: schema_of_table(table) for name, table in TABLES["parts"].items()}
    return parts | {name: parameters_of(name) for name in commands} | {
        "case": case_file(),
        "pair_settings": settings_of_case(commands["icp"]),
        "sequence_settings": settings_of_case(commands["simulate"] | commands["odometry"]),
        "shape": either(*(shape(name, table) for name, table in TABLES["shapes"].items())),
        "pose": either(parts["pose"], list_of(list_of(NUMBER, 3, 4), 2, 4)),
        "vary": {"type": "object", "minProperties": 1,
                 "additionalProperties": either(list_of({}, 1), named("range"), named("vary"))}}


def standalone(title: str, schema: Schema, known: dict[str, Schema]) -> Schema:
    """With the definitions that it uses, so that each file works by itself."""
    used: dict[str, Schema] = {}
    while missing := set(re.findall(r'"#/\$defs/(\w+)"', json.dumps([schema, used]))) - set(used):
        used |= {name: known[name] for name in sorted(missing)}
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"ICP Lab: {title}"}
    return head | schema | ({"$defs": used} if used else {})


def layout(value: Any, indent: str = "") -> str:
    """As JSON, with each short value on one line."""
    line = json.dumps(value)
    if len(indent + line) <= 100 or not isinstance(value, (dict, list)):
        return line
    inner = indent + "  "
    entries = ([f"{json.dumps(key)}: {layout(item, inner)}" for key, item in value.items()]
               if isinstance(value, dict) else [layout(item, inner) for item in value])
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(entries) + f"\n{indent}{line[-1]}"


def main(folder: Path) -> None:
    known = definitions()
    printed = results(TABLES["tracking"])
    files = {"case": ("a case file", known["case"]), "lab": ("lab.json", known["lab"])}
    for command in TABLES["commands"]:
        name = command.replace(" ", "_")
        files[f"{name}.parameters"] = (f"the parameters of {command}", known[command])
        files[f"{name}.result"] = (f"the result of {command}", printed[command])
    for name, (title, schema) in files.items():
        (folder / f"{name}.schema.json").write_text(layout(standalone(title, schema, known)) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
