import signal
import subprocess
import sys

import pytest
from django.core.management import CommandError

from tests.serving import PATIENCE, TURNIEJ, environment, eventually, serving, turniej
from tests.tournament.disks import holding, sql
from tournament.storage.backups.folders import list_backups
from tournament.storage.backups.snapshots import take_snapshot
from tournament.storage.data_folder import BACKUPS_FOLDER, DATABASE_FILE

pytestmark = pytest.mark.sqlite_only
MARKER = "Zyxwutowska"
# A worker imports the main file again, so it is hurried too.
HURRIED = f"""
import time
sleep = time.sleep
time.sleep = lambda seconds: sleep(min(seconds, 0.2))
if __name__ == "__main__":
    import sys
    sys.path.insert(0, {TURNIEJ[1].rpartition("/")[0]!r})
    from tournament.cli import main
    main()
"""
KILLED_AFTER_THE_COMMIT = """
import os, signal
from django.db import transaction
from registration.models import Person
from registration.privacy.erasure import erase_everyone, erase_person
from tournament.storage.backups.automatic import back_up
from tournament.events.services import delete_event
person = Person.objects.first()
event = person.event
back_up("manual")
with transaction.atomic():
    transaction.on_commit(lambda: os.kill(os.getpid(), signal.SIGKILL))
    {}
"""


def place_in_newest_backup(laptop):
    newest = list_backups(laptop / BACKUPS_FOLDER)[:1]
    return newest and sql(newest[0].path, "SELECT place FROM tournament_event")[0][0]


def kill_after(laptop, call):
    sql(laptop / DATABASE_FILE, f"UPDATE registration_person SET last_name = '{MARKER}' WHERE number = 1")
    code = "import django; django.setup()" + KILLED_AFTER_THE_COMMIT.format(call)
    env = environment(laptop, {"DJANGO_SETTINGS_MODULE": "tournament.settings"})
    assert subprocess.run([sys.executable, "-c", code], env=env, timeout=PATIENCE).returncode == -signal.SIGKILL
    assert holding(MARKER, laptop / BACKUPS_FOLDER)


def test_a_running_server_backs_up_what_another_process_changes(laptop, tmp_path):
    (hurried := tmp_path / "hurried.py").write_text(HURRIED)
    with serving(laptop, program=(sys.executable, hurried)):
        for place in ("Aula", "Sala"):
            sql(laptop / DATABASE_FILE, f"UPDATE tournament_event SET place = '{place}'")
            eventually(lambda place=place: place_in_newest_backup(laptop) == place)


@pytest.mark.parametrize(
    "call",
    [
        "erase_person(person=event.people.get(number=1), actor=None)",
        "erase_everyone(event=event, actor=None, typed_name=event.name)",
        "delete_event(event=event, typed_name=event.name, from_backups=True)",
    ],
    ids=["person", "everyone", "event"],
)
def test_the_next_start_finishes_what_a_kill_cut_short(laptop, call_on, call):
    kill_after(laptop, call)
    with pytest.raises(CommandError, match="there is no event"):
        call_on(laptop, "export", "none")
    assert holding(MARKER, laptop) == []
    assert list_backups(laptop / BACKUPS_FOLDER)


def test_a_restore_after_such_a_kill_finishes_it_and_keeps_what_it_replaces(laptop, tmp_path):
    (earlier := tmp_path / "earlier").write_bytes(take_snapshot(laptop / DATABASE_FILE))
    kill_after(laptop, "erase_person(person=event.people.get(number=1), actor=None)")
    assert turniej(laptop, "restore", earlier).returncode == 0
    turniej(laptop, "export", "zima")
    assert holding(MARKER, laptop) == []
    assert [backup.reason for backup in list_backups(laptop / BACKUPS_FOLDER)] == ["restore"]
