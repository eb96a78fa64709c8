"""Wrote the data beside this file. It runs under the release, so its imports are the release's and follow no renaming.

git archive 15c2bb9 | tar -x -C SCRATCH    (then compile its django.po)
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
from keeping import keep_data

from games.services import boards, ending, pairs, results, rounds, setup
from registration.services import attendance, consents, erasure, seats, signup
from standings.evening import read_evening
from standings.sentences import SENTENCES
from standings.services import closing, loading, throws
from tournament.backups.automatic import wait_for_backups
from tournament.models import Event, HistoryEntry, Role, Staff
from tournament.services.accounts import add_volunteer
from tournament.services.events import create_event, edit_event

PASSWORD = "stare-haslo-2026"
FIRST_NAMES = ["Łucja", "Józef", "Małgorzata", "Staś", "Halina", "Przemysław", "Zosia", "Igor", "Żaneta", "Olek"]
SURNAMES = ["Żak", "Król", "Wróbel", "Dąb", "Gil", "Sęk", "Ćwik"]


def win(match, actor=None):
    """A winner that depends on the pair alone, and is not always the lower number."""
    winner = (min if sum(match.numbers) % 3 else max)(match.numbers)
    results.enter_result(
        match=match, actor=actor, outcome="first:played" if match.numbers[0] == winner else "second:played"
    )


def play_on(event):
    for game in event.games.filter(ended=False):
        for number in range(1, event.rounds + 1):
            rounds.draw_round(game=game, actor=None, number=number)
            for match in game.matches.filter(outcome="open", round__number=number).order_by("pk"):
                win(match)
    while ties := (evening := read_evening(type(event).objects.get(pk=event.pk))).standings.dice_needed:
        game = None if ties[0].game is None else evening.play.games[ties[0].game]
        scores = {player: max(1, 6 - index) for index, player in enumerate(sorted(ties[0].players))}
        seen = event.throws.filter(game=game).count()
        throws.record_throw(event=event, actor=None, game=game, how="dice", scores=scores, seen=seen)


def register(event, actor, *, arrives=True, how="paper", **details):
    n = event.people.count()
    usual = {
        "first_name": FIRST_NAMES[n % len(FIRST_NAMES)],
        "last_name": SURNAMES[n % len(SURNAMES)],
        "games": list(event.games_to_join()),
        "phone": f"+485001002{n:02}",
        "minor": False,
        "consents": ["rules", "organising"],
    }
    person = signup.register(event=event, actor=actor, signup=signup.SignUp(**usual | details), how=how)
    if arrives:
        attendance.check_in(person=person, actor=actor, guardian_confirmed=True)
    return person


def open_matches(game):
    return list(game.matches.filter(outcome="open").order_by("pk"))


def swiss_evening(actor):
    """Half played, with a field too large to be ranked whole, and every trouble of the door and the desk."""
    start = datetime(2026, 11, 14, 15, tzinfo=UTC)
    event = create_event(actor=actor, name="Szwajcar", seed="szwajcar", starts_at=start, organiser="Dom Kultury")
    edit_event(event=event, actor=actor, signup_deadline=start, keep_until=date(2027, 1, 31), full_names=True)
    consents.edit_wordings(event=event, actor=actor, texts={"image": "Zgadzam się na zdjęcia."})
    first, second, third, fourth = event.games.all()
    setup.delete_game(game=setup.add_game(event=event, actor=actor, name="Pomyłka"), actor=actor)
    cancelled = setup.add_game(event=event, actor=actor, name="Domino", own_rules="Oczka do oczek.")
    setup.edit_game(game=first, actor=actor, boards=3, time_limit=20)
    setup.edit_game(game=second, actor=actor, name="Szachy")
    setup.edit_game(game=fourth, actor=actor, seat_limit=12)

    absent = [register(event, actor, arrives=False, how=how) for how in ("email", "import")]
    child = {"minor": True, "guardian": "Halina Gil", "consents": ["rules", "organising", "guardian", "image"]}
    people = [register(event, actor, how="online", **child), *(register(event, actor) for _ in range(9))]
    waiting = register(event, actor, arrives=False)
    people += [register(event, actor) for _ in range(2)]
    attendance.cancel(person=absent[0], actor=actor)
    seats.mark_phoned(person=waiting, actor=actor)
    attendance.check_in(person=waiting, actor=actor)
    seats.release_no_shows(event=event, actor=actor)
    attendance.undo_check_in(person=people[1], actor=actor)
    attendance.check_in(person=people[1], actor=actor)
    for games in ([first, second, third], [first, second, third, fourth]):
        seats.change_games(person=people[2], actor=actor, games=games)
    seats.change_games(person=people[2], actor=actor, games=[first, second, third, fourth, cancelled])
    signup.edit_person(person=people[3], actor=actor, last_name="Sęk-Wiśniewska", exempt=True, hidden=True)
    consents.give_consent(person=people[4], actor=actor, kind="promotion", how="in_person")
    ending.end_game(game=cancelled, actor=actor)

    rounds.draw_first_rounds(event=event, actor=actor)
    rounds.undo_draw(game=first, actor=actor, number=1)
    rounds.draw_round(game=first, actor=actor, number=1)
    (one, seen), (other, _) = (match.numbers for match in open_matches(first)[:2])
    pairs.swap_players(round_=first.rounds.get(), actor=actor, one=one, other=other, seen=seen)
    latecomer = register(event, actor, games=[first, second, third])
    pairs.pair_with_bye_holder(game=first, actor=actor, number=1, latecomer=latecomer.number)

    edit_event(event=event, actor=actor, auto_draw=True, announcement="Herbata czeka w holu.")
    unusual = ["first:dice", "second:referee", "second:walkover"]
    for match, outcome in zip(open_matches(first), unusual, strict=False):
        results.enter_result(match=match, actor=actor, outcome=outcome)
    results.enter_result(
        match=first.matches.get(outcome=unusual[0]), actor=actor, outcome="second:dice", seen=unusual[0]
    )
    for game in (first, second, third, fourth):
        for match in open_matches(game):
            win(match, actor)
        win(open_matches(game)[0], actor)
    edit_event(event=event, actor=actor, auto_draw=False)
    ending.end_game(game=third, actor=actor)
    ending.reopen_game(game=third, actor=actor)
    ending.end_game(game=fourth, actor=actor)
    attendance.go_home(person=people[5], actor=actor)
    attendance.come_back(person=people[5], actor=actor, games=[first])
    for state in (True, False, True):
        attendance.set_disqualified(person=people[6], actor=actor, disqualified=state)
        boards.set_away(person=people[7], actor=actor, away=state)
    consents.withdraw_consent(person=people[8], actor=actor, kind="organising")
    erasure.erase_person(person=people[8], actor=actor)
    return event


def lots_evening(actor):
    """Half played, under rules of its own, with a round drawn ahead."""
    event = create_event(actor=actor, name="Losy", seed="losy", pairing="lots")
    rules = {"win": 2, "loss": 0, "bye": 1, "minimum_games": 2, "counted_games": 2, "opponents_points_break_ties": True}
    edit_event(event=event, actor=actor, **rules)
    for game in list(event.games.all())[2:]:
        setup.delete_game(game=game, actor=actor)
    people = [register(event, actor) for _ in range(8)]
    for game in event.games.all():
        for number in (1, 2):
            rounds.draw_round(game=game, actor=actor, number=number)
        win(open_matches(game)[0], actor)
    attendance.go_home(person=people[0], actor=actor)
    erasure.erase_phones(event=event, actor=actor)


def finished_evening(actor):
    """Thrown for, revealed, locked, erased and archived."""
    event = create_event(actor=actor, name="Zeszły rok", seed="zeszly", rounds=1)
    for _ in range(4):
        register(event, actor)
    play_on(event)
    throws.strike_out_throw(throw=event.throws.last(), actor=actor)
    play_on(event)
    for count in (0, 1, None):
        closing.reveal(event=event, actor=actor, count=count)
    for locked in (True, False, True):
        closing.set_locked(event=event, actor=actor, locked=locked)
    erasure.erase_everyone(event=event, actor=actor, typed_name=event.name)
    edit_event(event=event, actor=actor, archived=True)
    return event


def main(target):
    call_command("migrate", verbosity=0)
    organiser = Staff.objects.create(username="Olga", password=make_password(PASSWORD), role=Role.ORGANISER)
    add_volunteer(username="Wojtek", role=Role.DOOR)
    swiss = swiss_evening(organiser)
    lots_evening(organiser)
    finished_evening(organiser)
    loading.load_record(record=read_evening(Event.objects.get(pk=swiss.pk)).record, slug="z-zapisu")
    missing = SENTENCES.keys() - set(HistoryEntry.objects.values_list("action", flat=True))
    assert not missing, missing

    keep_data(target, Path(scratch.name), swiss.slug, wait_for_backups)


if __name__ == "__main__":
    with scratch:
        main(Path(sys.argv[1]))
