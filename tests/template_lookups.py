"""A pytest plugin: a test fails if a template asks one of the app's objects for an attribute that it does not have.

Django would show a blank, so a renamed attribute would go unnoticed. A variable may be left out.
"""

import logging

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
def templates_find_their_attributes():
    logger, missing = logging.getLogger("django.template"), set()

    def note(record):
        if record.exc_info and (attribute := _missing_attribute(record.exc_info[1])):
            missing.add(attribute)
        return record.levelno > logging.DEBUG

    logger.setLevel(logging.DEBUG)
    logger.addFilter(note)
    yield
    logger.removeFilter(note)
    assert not missing, "a template asked for these"
