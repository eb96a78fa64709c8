"""A format is named in a few places beside its module. Each test here says which was forgotten."""

from pathlib import Path
from typing import get_args

import pytest

from games.engine.formats import AT_TABLES, FORMATS
from games.engine.formats.knock_out import KnockOut
from tournament.rules import RULEBOOK, Pairing, Rules, Trait

ROOT = Path(__file__).parents[3]
each_format = pytest.mark.parametrize("name", FORMATS)


def is_in(text, *files):
    return any(text in (ROOT / file).read_text("utf-8") for file in files)


def test_the_settings_allow_just_the_formats_that_there_are():
    assert {*get_args(Pairing), *AT_TABLES} <= set(FORMATS), "add it to FORMATS in games/engine/formats/__init__.py"
    assert set(FORMATS) <= set(get_args(Pairing)), "add it to Pairing in tournament/rules.py"


@pytest.mark.parametrize("trait", get_args(Trait))
def test_the_stylesheet_knows_all_that_a_setting_may_need(trait):
    assert is_in(f".for-{trait}", "static/css/setup.css"), "hide the boxes that need it in static/css/setup.css"


@each_format
def test_the_rules_know_which_formats_are_brackets(name):
    is_bracket = isinstance(FORMATS[name], KnockOut)
    assert Rules(pairing=name).is_bracket == is_bracket, "add it to _Bracket in tournament/rules.py"


@each_format
def test_a_format_is_described(name):
    assert is_in(f"`{name}`", "docs/formats.md"), "describe it in docs/formats.md"


@pytest.mark.parametrize("name", sorted(FORMATS.keys() - {RULEBOOK.pairing}))
def test_a_format_is_played_in_the_random_evenings(name):
    files = ("tests/formats.py", "tests/test_any_evening.py")
    assert is_in(f'"pairing": "{name}"', *files), "give it an evening in tests/test_any_evening.py"
