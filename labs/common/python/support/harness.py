"""Talks to the grader, one line of JSON at a time. You need not read or change this file.

Your earlier stages are replaced by stand-ins that ask the grader, so that a bug in one stage cannot
spoil the next. If a stage fails with them, the grader tries it again with your own.
"""

import importlib
import inspect
import json
import os
import re
import runpy
import sys
import traceback
from types import ModuleType
from typing import Any

import numpy as np


def depth(value: Any) -> int:
    return 1 + depth(value[0]) if isinstance(value, list) and value else 0


def from_json(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    if value and depth(value[0]) != depth(value[-1]):  # such as (H, g)
        return tuple(from_json(part) for part in value)
    if depth(value) == 3 and len({len(part) for part in value}) > 1:  # scans of different sizes
        return [np.array(part) for part in value]
    return np.array(value)


def send(message: dict[str, Any]) -> None:
    text = json.dumps(message, default=lambda value: value.tolist())
    # It begins a new line, in case something was printed without ending one.
    print("\n" + text.replace("-Infinity", "null").replace("Infinity", "null")
          .replace("NaN", "null"), file=sys.__stdout__, flush=True)


def stand_in(name: str) -> ModuleType:
    def ask_grader(*arguments: Any, **named: Any) -> Any:
        if named:  # only your own function knows what its parameters are called
            arguments = signature().bind(*arguments, **named).args
        send({"call": name, "arguments": arguments})
        return from_json(json.loads(sys.stdin.readline())["answer"])

    def signature() -> inspect.Signature:
        try:
            return inspect.signature(own_helper(name))
        except Exception:  # a file that does not load has cost its own stage already
            with open(name + ".py", encoding="utf-8") as file:
                heading = re.search(rf"^def {name}\(.*?\)", file.read(), re.MULTILINE | re.DOTALL)
            if heading is None:
                raise
            names = re.findall(r"[(,]\s*(\w+)", re.sub(r"\[.*?\]", "", heading[0]))
            kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
            return inspect.Signature([inspect.Parameter(each, kind, default=0) for each in names])

    def own_helper(helper: str) -> Any:
        found = {} if helper.startswith("__") else runpy.run_path(name + ".py")
        if helper not in found:
            raise AttributeError(helper)
        return found[helper]

    module = ModuleType(name)
    module.__dict__.update({name: ask_grader, "__getattr__": own_helper})
    return module


def describe(error: BaseException) -> str:
    if isinstance(error, NotImplementedError):
        return "not written yet"
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if os.path.dirname(frame.filename) == os.getcwd()]
    lines = traceback.format_list(own) + traceback.format_exception_only(type(error), error)
    return "".join(lines).replace(os.getcwd() + os.sep, "")


def main() -> None:
    sys.path[0] = os.getcwd()
    for line in iter(sys.stdin.readline, ""):
        question = json.loads(line)
        name = question["function"]
        sys.modules.update({other: stand_in(other) for other in question["provided"]})
        try:
            function = getattr(importlib.import_module(name), name)
            send({"answer": function(*map(from_json, question["arguments"]))})
        except Exception as error:
            send({"error": describe(error)})


if __name__ == "__main__":
    main()
