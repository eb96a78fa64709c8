"""Prints what a program can rely on, one to a line: public names with their parameters, routes, commands and flags."""

import ast
import inspect
import os
import re
from enum import EnumType
from importlib import import_module
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

APPS = ("tournament", "registration", "games", "standings")


def parameters(value):
    """As in `(a, b=..., *, c)`, or None for what cannot be called or does not say how."""
    # An enum's parameters are Python's, and differ between its versions.
    if isinstance(value, EnumType) or not (inspect.isclass(value) or inspect.isfunction(inspect.unwrap(value))):
        return None
    try:
        listed = inspect.signature(value).parameters.values()
    except ValueError:
        return None
    bare = [p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...) for p in listed]
    return inspect.Signature(bare)


def _written(name, value):
    return f"name {name}{parameters(value) or ''}".replace("=Ellipsis", "=...")


def _defined_in(body):
    """The public names that these statements define, which leaves out what they import."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names = [node.name]
        else:
            targets = node.targets if isinstance(node, ast.Assign) else [getattr(node, "target", ast.Pass())]
            names = [part.id for target in targets for part in ast.walk(target) if isinstance(part, ast.Name)]
        yield from ((name, node) for name in names if not name.startswith("_"))


def names():
    for app in APPS:
        root = Path(import_module(app).__file__).parent
        for file in sorted(root.rglob("*.py")):
            parts = [app, *file.relative_to(root).with_suffix("").parts]
            if {"migrations", "asgi", "wsgi", "settings"} & set(parts):
                continue
            module = import_module(".".join(parts).removesuffix(".__init__"))
            for name, node in _defined_in(ast.parse(file.read_bytes()).body):
                value = getattr(module, name)
                if isinstance(node, ast.FunctionDef | ast.ClassDef):
                    yield _written(f"{module.__name__}:{name}", value)
                else:
                    yield f"name {module.__name__}:{name}"
                for member, inner in _defined_in(node.body if isinstance(node, ast.ClassDef) else ()):
                    # What a class overrides is offered by its base, and a form's fields are no attributes.
                    overrides = any(hasattr(base, member) for base in value.__mro__[1:])
                    if hasattr(value, member) and not overrides and not isinstance(inner, ast.ClassDef):
                        is_method = isinstance(inner, ast.FunctionDef)
                        yield _written(f"{module.__name__}:{name}.{member}", is_method and getattr(value, member))


def routes(patterns=None, prefix=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(entry.pattern).strip("^$")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, pattern)
        else:
            # Neither the name of a part nor the values that it takes: those may grow.
            yield f"route {entry.name} /" + re.sub(r"\(\?P<\w+>[^)]*\)|<[\w:]+>", "*", pattern)


def flags():
    for name, app in sorted(get_commands().items()):
        if app in APPS:
            yield f"command {name}"
            for action in load_command_class(app, name).create_parser("turniej", name)._actions:
                yield from (f"command {name} {flag}" for flag in action.option_strings or [action.dest.upper()])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tournament.settings"
    django.setup()
    print(*names(), *routes(), *flags(), sep="\n")
