import os
import re
import shutil
import subprocess
import sys

import polib
import pytest

from scripts.launch import ROOT

CATALOGUE = "locale/pl/LC_MESSAGES/django.po"
SOURCES = ("tournament", "registration", "games", "standings", "templates")


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(str(ROOT / "tournament" / CATALOGUE))


def messages(entries):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs gettext")
def test_every_message_has_its_polish_and_none_is_left_over(catalogue, tmp_path):
    for folder in SOURCES:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("locale", "__pycache__"))
    (tmp_path / "locale").mkdir()
    # With our settings, it would write to the real catalogue.
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": ""}
    subprocess.run(
        [sys.executable, "-m", "django", "makemessages", "-l", "pl"], cwd=tmp_path, env=environment, check=True
    )

    in_source = messages(polib.pofile(str(tmp_path / CATALOGUE)))
    assert messages(catalogue.translated_entries()) == in_source, "run makemessages, as CONTRIBUTING.md shows"


def test_translations_keep_their_placeholders(catalogue):
    def placeholders(text):
        return set(re.findall(r"%\(\w+\)[sd]", text))

    for entry in catalogue:
        for polish in entry.msgstr_plural.values() or [entry.msgstr]:
            assert placeholders(polish) == placeholders(entry.msgid_plural or entry.msgid), entry.msgid
