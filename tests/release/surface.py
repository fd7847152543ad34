"""The public surface as lines of text. `python -m tests.release.surface` records what has been added to it."""

import importlib
import inspect
import json
import os
from pathlib import Path
from typing import is_typeddict

SNAPSHOT = Path(__file__).with_name("surface.txt")
SCHEMA = Path(__file__).with_name("openapi.json")
MODULES = [
    "bots.environment",
    "engine",
    "engine.botkit",
    "engine.evaluation",
    "engine.finder",
    "engine.players",
    "engine.policy",
    "engine.records",
    "engine.search",
]
COMMANDS = [
    "adduser",
    "backup",
    "changepassword",
    "connect",
    "demo",
    "match",
    "newbot",
    "rerate",
    "rerun",
    "restore",
    "roster",
    "submit",
    "up",
    "upgrade",
    "verify",
    "web",
    "worker",
]


def _arguments(name, function):
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        yield f"{name}({place}: {argument.name}{'' if argument.default is argument.empty else '=…'})"


def python_names():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path
            if inspect.isfunction(thing):
                yield from _arguments(path, thing)
            elif is_typeddict(thing):
                yield from (f"{path}[{key}]" for key in thing.__annotations__)
            elif inspect.isclass(thing) and thing.__module__.startswith("engine"):
                if not issubclass(thing, Exception):
                    yield from _arguments(path, thing)
                for member in (member for member in vars(thing) if not member.startswith("_")):
                    yield f"{path}.{member}"
                    if inspect.isroutine(getattr(thing, member)) and callable(getattr(thing, member)):
                        yield from _arguments(f"{path}.{member}", getattr(thing, member))


def command_flags():
    from django.core.management import BaseCommand, get_commands, load_command_class

    def flags(command):
        return {
            flag
            for action in command.create_parser("", "")._actions
            for flag in action.option_strings or [action.dest]
        }

    for name in COMMANDS:
        yield f"pushtable {name}"
        yield from (
            f"pushtable {name} {flag}"
            for flag in flags(load_command_class(get_commands()[name], name)) - flags(BaseCommand())
        )


def schema():
    from drf_spectacular.generators import SchemaGenerator
    from drf_spectacular.renderers import OpenApiJsonRenderer

    return json.loads(
        OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True), renderer_context={})
    )


def breaks(old, new):
    """Anything taken out or changed, and any field newly required of a request.

    Wording may change, a request may require less, and an answer may take a new type that has all that the old one had.
    """

    def component(schema, reference):
        return schema["components"]["schemas"][reference.rpartition("/")[2]]

    def compare(was, now, where):
        if where.endswith(("Request/required", "/requestBody/required")):
            return
        if where.endswith("/$ref") and "/responses/" in where and now and was != now:
            yield from compare(component(old, was), component(new, now), f"{where} as {now}")
        elif isinstance(was, dict) and isinstance(now, dict):
            for key, value in was.items():
                if key not in ("description", "summary", "title") or isinstance(value, dict):
                    yield from compare(value, now.get(key), f"{where}/{key}")
            if where.endswith("Request") and set(now.get("required", [])) - set(was.get("required", [])):
                yield f"{where} requires more"
            if where.endswith("/requestBody") and now.get("required") and not was.get("required"):
                yield f"{where} is now required"
        elif isinstance(was, list) and isinstance(now, list):
            for item in was:
                if all(any(compare(item, other, "")) for other in now):
                    yield f"{where} lost {item}"
        elif was != now:
            yield f"{where}: {was!r} became {now!r}"

    return compare(old, new, "")


def lines():
    return {*python_names(), *command_flags()}


if __name__ == "__main__":
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    if broken := list(breaks(json.loads(SCHEMA.read_text()), schema())):
        raise SystemExit(
            "\n".join(["Nothing was recorded, because the API breaks what is recorded now:", *broken])
        )
    SNAPSHOT.write_text("\n".join(sorted(lines())) + "\n", encoding="utf-8")
    SCHEMA.write_text(
        json.dumps(schema(), separators=(",", ":"), sort_keys=True).replace('},"/api', '},\n"/api') + "\n"
    )
