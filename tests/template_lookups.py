"""A pytest plugin: a test fails if a template asks one of the app's objects for an attribute that it does not have.

Django would show a blank, so a renamed attribute would go unnoticed. A variable may be left out.
"""

import logging
import sys

import pytest
from django.template import VariableDoesNotExist

_APPS = ("tournament.", "registration.", "games.", "standings.")


def _missing_attribute(error):
    """Such as "Person.subject", or None if something else was wanted."""
    if not isinstance(error, VariableDoesNotExist):
        return None
    name, owner = error.params
    # A form's boxes differ with the event.
    is_ours = owner.__class__.__module__.startswith(_APPS) and not hasattr(owner, "base_fields")
    return f"{owner.__class__.__name__}.{name}" if is_ours else None


@pytest.fixture(autouse=True)
def templates_find_their_attributes(monkeypatch):
    missing = set()
    # Django logs each failed lookup while it handles the error. Making real records would slow every page.
    monkeypatch.setattr(
        logging.getLogger("django.template"), "debug", lambda *_, **__: missing.add(_missing_attribute(sys.exception()))
    )
    yield
    assert not missing - {None}, "a template asked for these"
