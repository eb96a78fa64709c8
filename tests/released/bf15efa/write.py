"""Wrote the data beside this file. It runs under the release, so its imports are the release's and follow no renaming.

git archive bf15efa | tar -x -C SCRATCH    (then compile its django.po)
PYTHONPATH=SCRATCH .venv/bin/python write.py FOLDER
"""

import os
import sys
import tempfile
from datetime import UTC, date, datetime
from pathlib import Path

import django

scratch = tempfile.TemporaryDirectory()
os.environ.pop("DATABASE_URL", None)
os.environ.update(TURNIEJ_DATA=scratch.name, DJANGO_SETTINGS_MODULE="tournament.settings")
django.setup()
sys.path.append(str(Path(__file__).parents[1]))

# ruff: noqa: E402
from django.contrib.auth.hashers import make_password
from django.core.management import call_command
from django.test.utils import setup_test_environment
from keeping import keep_data

from games.reporting.codes import renew_codes
from games.services.boards import set_board_closed
from games.services.sitting_out import sit_out
from registration.models import Wording
from registration.services import attendance, consents, erasure, rulebook, signup
from registration.wording import standard_wordings
from standings.seasons.services import create_season
from standings.services import closing, copying, projector
from tests import formats
from tests.games.reporting.hall import Phone, hall
from tests.pictures import give_a_look
from tournament.backups.automatic import wait_for_backups
from tournament.models import Event, Role, Staff
from tournament.services.accounts import add_volunteer
from tournament.services.events import create_event, edit_event

# So far ahead that no page changes because a date has passed.
START, KEEP_UNTIL = datetime(2090, 3, 4, 15, tzinfo=UTC), date(2091, 6, 30)
NAMES = "Łucja Żak, Józef Król, Halina Wróbel, Staś Dąb, Przemysław Gil, Zosia Sęk, Igor Ćwik, Żaneta Czyż"


def register(event, actor, name, **details):
    first_name, last_name = name.split()
    usual = {
        "games": list(event.games.all()),
        "phone": f"+485001002{event.people.count():02}",
        "minor": False,
        "consents": ["rules", "organising"],
    }
    form = signup.SignUp(first_name=first_name, last_name=last_name, **usual | details)
    return signup.register(event=event, actor=actor, signup=form, how="paper")


def league(actor):
    """A locked meeting with its own look, rulebook and notice; its copy, half played; and a copy open for sign-ups."""
    details = {"starts_at": START, "organiser": "Dom Kultury w Lipowie", "contact": "biuro@example.org"}
    first = create_event(actor=actor, name="Liga 1", key="liga-1", **details)
    edit_event(event=first, actor=actor, rounds=2, keep_until=KEEP_UNTIL)
    give_a_look(first, logos=2, funding="Dofinansowano ze środków Gminy Lipowo.")
    rulebook.save_rulebook(event=first, actor=actor, file_name="regulamin.pdf", pdf=b"%PDF-1.4 regulamin ligi")
    notice = standard_wordings(first)[Wording.NOTICE] + "\n\nSala jest objęta monitoringiem."
    consents.edit_wordings(event=first, actor=actor, texts={Wording.NOTICE: notice, "image": "Zgadzam się na zdjęcia."})
    create_season(actor=actor, name="Liga", events=[first], place_points=[10, 7, 5, 3, 1], keep_until=KEEP_UNTIL)
    child = {"minor": True, "guardian": "Renata Dąb", "consents": ["rules", "organising", "guardian", "image"]}
    for name in NAMES.split(", "):
        person = register(first, actor, name, **child if name == "Staś Dąb" else {})
        attendance.check_in(person=person, actor=actor, guardian_confirmed=True)
    formats.play_on(first)
    closing.set_locked(event=first, actor=actor, locked=True)

    copied = {"event": first, "actor": actor, "starts_at": START, "in_seasons": True}
    second = copying.copy_event(name="Liga 2", key="liga-2", with_people=True, **copied)
    for person in second.people.all():
        for kind in ("rules", "organising", *(["guardian"] if person.minor else [])):
            consents.give_consent(person=person, actor=actor, kind=kind, how="paper")
        attendance.check_in(person=person, actor=actor, guardian_confirmed=True)
    formats.play_on(second, steps=3)

    third = copying.copy_event(name="Liga 3", key="liga-3", signup_deadline=START, **copied)
    edit_event(event=third, actor=actor, signup_open=True)
    register(third, actor, "Olek Jeż")
    erasure.erase_person(person=register(third, actor, "Wymazana Osoba"), actor=actor)


def every_format(actor):
    """Half played, with categories and teams: some games are over, and others in their rounds or their finals."""
    games = {
        "Szachy": formats.CHESS | {"rounds": 5},
        "Warcaby": {"rounds": 2, "finalists": 4, "third_place": True},
        "Scrabble": formats.WORDS | {"pairing": "all_play_all"},
        "Osadnicy": formats.TABLES | {"rounds": 2, "finalists": 4},
        "Skat": formats.SCORED_TABLES | {"rounds": 2},
        "Chińczyk": {"pairing": "lots", "rounds": 4},
        "Go": formats.KNOCK_OUT,
    }
    groups = {"categories": {"Do 12 lat": [2, 4, 6, 8], "Kobiety": [1, 4, 7]}, "teams": ["SP 1", "SP 2"]}
    event = formats.event_of(games, players=8, rules={"team_counted": 3}, slug="formaty", **groups)
    formats.play_on(event, steps=1)
    sit_out(game=event.games.get(name="Szachy"), actor=actor, player=8, number=2, points=0.5)
    formats.play_on(event, steps=6)
    erasure.erase_person(person=event.people.get(number=5), actor=actor)
    projector.show_finish(event=event, actor=actor, shown=True)


def finished_game():
    """One game with no general classification, played to the end of its finals and throws."""
    games = {"Warcaby": {"rounds": 2, "finalists": 2}}
    groups = {"categories": {"Juniorzy": [3, 4, 5, 6, 7, 8]}}
    formats.play_on(formats.event_of(games, players=8, rules={"general": False}, slug="warcaby", **groups))


def reported(actor):
    """The boards' codes, a closed board, a report that waits, and a call for the referee."""
    event = hall(boards=3)
    renew_codes(event=event, actor=actor)
    set_board_closed(game=event.games.get(), actor=actor, board=3, closed=True)
    Phone(event, 1).send()
    Phone(event, 2).post(do="referee")
    Event.objects.filter(pk=event.pk).update(slug="stoliki")


def main(target):
    setup_test_environment()
    call_command("migrate", verbosity=0)
    organiser = Staff.objects.create(username="Olga", password=make_password("stare-haslo-2026"), role=Role.ORGANISER)
    add_volunteer(username="Wojtek", role=Role.DOOR)
    league(organiser)
    every_format(organiser)
    finished_game()
    reported(organiser)

    keep_data(target, Path(scratch.name), "formaty", wait_for_backups)


if __name__ == "__main__":
    with scratch:
        main(Path(sys.argv[1]))
