"""A program written against the release keeps working: its names, routes and flags remain."""

import inspect
from pathlib import Path
from pkgutil import resolve_name

import pytest

from tests.released import offers

OFFERED = (Path(__file__).parent / "15c2bb9" / "offers.txt").read_text(encoding="utf-8").splitlines()


def offered(kind):
    lines = [line for line in OFFERED if line.startswith(f"{kind} ")]
    assert lines
    return lines


def signature(written):
    return inspect.signature(eval(f"lambda {written}: None"))


def takes_the_same_calls(old, new):
    """Tries the shortest and the longest call, by position and by name: each value must land where it did."""
    named = [p for p in old.parameters.values() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    kinds = {p.kind for p in old.parameters.values()} - {p.kind for p in new.parameters.values()}
    if kinds & {inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD}:
        return False
    for passed in (named, [p for p in named if p.default is p.empty]):
        for last_by_position in (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD):
            by_position = [p.name for p in passed if p.kind <= last_by_position]
            try:
                bound = new.bind(*by_position, **{p.name: p.name for p in passed if p.name not in by_position})
            except TypeError:
                return False
            if any(isinstance(value, str) and value != name for name, value in bound.arguments.items()):
                return False
    return True


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ("a, b=1, *, c", True),
        ("a, b=1, d=1, *, c=1, e=1", True),
        ("a, d=1, b=1, *, c", False),
        ("a, b, *, c", False),
        ("a, b=1, *, c, d", False),
        ("a, *, b=1, c", False),
        ("z, b=1, *, c", False),
        ("a, b=1", False),
    ],
)
def test_what_counts_as_a_break(new, is_kept):
    assert takes_the_same_calls(signature("a, b=1, *, c"), signature(new)) == is_kept


def test_public_names_remain_and_take_the_same_calls():
    faults = []
    for line in offered("name"):
        name, is_callable, written = line.removeprefix("name ").partition("(")
        try:
            value = resolve_name(name)
        except (ImportError, AttributeError):
            faults.append(f"{name} is gone")
            continue
        now = offers.parameters(value) if is_callable else None
        if is_callable and not (now and takes_the_same_calls(signature(written[:-1]), now)):
            faults.append(f"{name}({written} is now {now}")
    assert not faults, "\n".join(faults)


def test_routes_remain():
    assert not set(offered("route")).difference(offers.routes())


def test_commands_and_their_flags_remain():
    assert not set(offered("command")).difference(offers.flags())
