import json

from games.setup.services import edit_game
from registration.services.signup import edit_person
from tests.factories import arrive, crowd, loaded
from tests.formats import TABLES, event_of, play_on
from tests.pages import at, read, submit, text
from tests.playing import play_round
from tournament.events.services import edit_event


def test_a_change_reads_as_a_sentence_with_who_and_before_and_after(desk):
    event, game = loaded([[(1, 2, 1)]], players=2)
    submit(desk, "correct", event, game.matches.get().pk, query="outcome=second:dice", seen="first:played")
    english = "Bartek Lis (2) wins on dice (before: Anna Nowak (1) wins). Dorota"
    assert f"Warcaby, round 1, Anna Nowak (1) – Bartek Lis (2): {english}" in read(desk, "history", event)
    assert english in read(desk, "person", event, 1)
    polish = text(desk.get(at("history", event), headers={"Accept-Language": "pl"}))
    assert "wygrywa Bartek Lis (2), rzutem kostką (wcześniej: wygrywa Anna Nowak (1))" in polish


def test_settings_show_their_old_and_new_values(event, desk):
    edit_event(event=event, actor=None, pairing="lots", auto_draw=True)
    edit_game(game=event.games.first(), actor=None, seat_limit=12)
    page = read(desk, "history", event)
    assert "Chińczyk: settings changed: seats: – → 12." in page
    assert "→ Lots alone" in page
    assert "automatically: no → yes" in page


def test_it_filters_by_person_and_by_game(desk):
    # Numbers 10 to 12 must not pass for number 1.
    event = event_of({"Chińczyk": {}, "Warcaby": {}}, players=12)
    draughts = event.games.last()
    play_on(event, 2)
    told = desk.get(at("history", event, query=f"person=1&game={draughts.pk}")).context["history"]
    assert [(line.entry.game, 1 in line.entry.numbers) for line in told] == [(draughts, True)]


def test_rows_hold_no_names_phones_or_ages(event):
    person = arrive(event, first_name="Marker", phone="+48500000001", consents=["organising", "guardian"])
    edit_person(person=person, actor=None, last_name="Marker", phone="+48500000002", minor=True, guardian="Marker")
    edit_event(event=event, actor=None, announcement="Marker, do stolika!")
    stored = json.dumps(list(event.history.values_list("action", "people", "data")))
    assert "person_edited" in stored
    assert not any(secret in stored for secret in ("Marker", "50000000", "true"))


def test_a_persons_card_shows_their_matches_and_their_sum(event, desk):
    crowd(event, 2)
    for game in event.games.all():
        play_round(game)
    page = read(desk, "person", event, 1)
    assert "place 1 3 + 3 + 3 = 9 pts" in page
    assert page.count("1. Won against Bartek Lis (2) 3") == 4
    assert page.count("weakest game: dropped") == 1


def test_the_history_names_a_tables_players_once(organiser):
    event = event_of({"Osadnicy": TABLES | {"rounds": 1}}, players=3)
    play_on(event, 2)
    assert "Osadnicy, round 1: 1. Anna Nowak (1), 2. Bartek Lis (2), 3. Celina" in read(organiser, "history", event)
