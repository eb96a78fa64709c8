import re

import polib
import pytest

from scripts.messages import CATALOGUE, Message, message_of, source_messages


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(str(CATALOGUE))


def test_every_message_has_its_polish_and_none_is_left_over(catalogue):
    translated = {message_of(entry) for entry in catalogue if entry.translated()}
    assert translated == set(source_messages()), "run `python -m scripts.messages`, then translate what it adds"


def test_messages_are_found_in_code_and_in_templates():
    assert {
        Message("Dice"),
        Message("%(count)d free seat", "%(count)d free seats"),
        Message("Opponents' points"),
        Message("Already here: %(count)s"),
        Message("R", context="short for round"),
    } <= set(source_messages())


def test_translations_keep_their_placeholders(catalogue):
    def placeholders(text):
        return set(re.findall(r"%\(\w+\)[sd]", text))

    for entry in catalogue:
        for polish in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(polish) == placeholders(entry.msgid_plural or entry.msgid), entry.msgid
