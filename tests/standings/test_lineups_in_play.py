"""Pairs and teams at the desk, at the boards and in the results."""

import re

import pytest
from django.utils import translation

from games.people import as_subject
from games.reporting.codes import set_reporting
from registration.models import Consent
from registration.services.attendance import check_in, come_back, go_home
from registration.services.categories_and_teams import add_category
from registration.services.signup import edit_person
from standings.printouts.diplomas import for_taking_part, for_winners
from standings.publishing.article import article
from standings.publishing.figures import figures_of_event
from standings.publishing.publication import Publication
from tests.factories import EventFactory, lineup_of, member
from tests.formats import play_on, step
from tests.games.reporting.cast import Phone, standing_reports
from tests.pages import at, read, submit, text
from tests.playing import evening
from tests.standings.publishing.test_result_files import csv_rows, workbook

PROMOTED = Consent.Kind.values


def two_pairs(*, most=2, **game):
    """One match is drawn, which the Eagles will win. With room for a reserve they have one, who does not come."""
    event = EventFactory(members=[2, most], games=1, rounds=1, general=False, public_pages=True)
    event.games.update(**game)
    reserve = [member("Ewa Lis", consents=())][: most - 2]
    ola, jan = member("Ola Żak", consents=PROMOTED), member("Jan Kos")
    lineup_of(event, ola, jan, *reserve, own_name="Orły")
    lineup_of(event, "Iga Wrona", "Adam Sowa")
    step(event)
    return event


@pytest.mark.parametrize(
    ("name", "most", "subject"),
    [
        ("Ola Żak", 1, "Ola Żak"),
        ("Ola Ż. i Jan K.", 2, "para Ola Ż. i Jan K."),
        ("Parasole", 2, "para Parasole"),
        ("Orły", 5, "zespół Orły"),
        ("Zespół Szkół nr 2", 5, "Zespół Szkół nr 2"),
    ],
)
def test_a_lineup_is_one_thing_in_a_sentence(name, most, subject):
    with translation.override("pl"):
        assert as_subject(name, most) == subject


def test_the_desk_finds_a_pair_by_any_member_and_says_that_the_pair_wins(organiser):
    event = two_pairs()
    found = read(organiser, "finder", event, query="q=kos")
    assert "the pair Orły (1) wins, the pair Iga Wrona and Adam Sowa loses" in found
    row = evening(event).state.open_matches[0]
    outcome = "first:played" if row.facts.players[0] == 2 else "second:played"
    assert "The pair Iga Wrona and Adam Sowa wins" in submit(
        organiser, "result", event, row.pk, outcome=outcome, seen="open"
    )
    assert "the pair Iga Wrona and Adam Sowa (2) wins" in read(organiser, "history", event)


def test_two_pairs_of_one_name_differ_at_the_desk(desk):
    event = EventFactory(members=[2, 2], games=1)
    lineup_of(event, "Ola Żak", "Jan Kos")
    lineup_of(event, "Jan Kos", "Ola Żak")
    step(event)
    page = read(desk, "desk", event)
    assert "Ola Żak and Jan Kos (1)" in page
    assert "Jan Kos and Ola Żak (2)" in page


def test_the_desk_names_those_who_are_here_but_whom_a_draw_would_pass_over(desk):
    event = EventFactory(members=[2, 2], games=1, rounds=1)
    for pair in (("Ola Żak", "Jan Kos"), ("Iga Wrona", "Adam Sowa")):
        lineup_of(event, *pair)
    assert "Here, but not drawn" not in read(desk, "desk", event)
    lineup_of(event, "Leon Kruk", here=False)
    alone = lineup_of(event, "Ewa Lis", here=False)
    half = lineup_of(event, "Olga Bąk", "Piotr Bąk", here=False)
    for lineup in (alone, half):
        check_in(person=lineup.current_members[0], actor=None)
    assert "completes their pair or team: Ewa Lis, Olga Bąk In play" in read(desk, "desk", event)
    play_on(event)
    assert "Here, but not drawn" not in read(desk, "desk", event)


def test_the_desk_is_told_of_a_pair_that_has_lost_a_member_and_decides(desk):
    event = two_pairs()
    jan = event.people.get(first_name="Jan")
    go_home(person=jan, actor=None)
    assert "Too few members: 1 · Orły" in read(desk, "desk", event)
    assert "Ola Żak, Jan Kos Too few members: it takes 2. They play on until you decide" in read(
        desk, "person", event, 1
    )
    assert evening(event).state.open_matches
    come_back(person=jan, actor=None)
    assert "Too few members" not in read(desk, "desk", event)
    go_home(person=jan, actor=None)
    submit(desk, "go_home", event, 1)
    assert "Too few members" not in read(desk, "desk", event)


@pytest.mark.parametrize(
    ("sets", "wrong", "typed", "shown"), [(None, "2,25", ("2,5", "1½"), "2½:1½"), (3, "2", ("3", "1"), "3:1")]
)
def test_halves_and_sets_are_reported_from_the_board(desk, sets, wrong, typed, shown):
    event = two_pairs(most=3, settings={"scores": True}, sets_to_win=sets)
    set_reporting(event=event, actor=None, on=True, wait=None)
    phone = Phone(event)
    assert "Reported result" not in text(phone.post(**{"score-2": wrong, "score-1": typed[1]}))
    sent = text(phone.post(**{"score-2": typed[0], "score-1": typed[1]}))
    assert f"The team Iga W. and Adam S. wins ({shown})" in sent
    assert f"The team #2 wins ({shown})" in read(desk, "desk", event)
    submit(desk, "accept_report", event, report=standing_reports(event)[0].pk)
    assert f"The result is saved The team Iga W. and Adam S. wins ({shown})" in phone.read()


def test_each_member_who_came_gets_a_diploma_with_the_lineups_name(organiser):
    event = two_pairs(most=3)
    now = play_on(event)
    assert [(one.person.name, one.lineup, one.place) for one in for_winners(now)] == [
        ("Iga Wrona", "the team Iga Wrona and Adam Sowa", 2),
        ("Adam Sowa", "the team Iga Wrona and Adam Sowa", 2),
        ("Ola Żak", "the team Orły", 1),
        ("Jan Kos", "the team Orły", 1),
    ]
    assert [one.person.first_name for one in for_taking_part(now)] == ["Iga", "Adam", "Ola", "Jan"]
    assert "is awarded to Jan Kos the team Orły for taking place 1" in read(organiser, "diplomas", event)


def published(client, event, query):
    """The protocol's words, the workbook's last sheet and the CSV file's last column."""
    *_others, sheet = workbook(client.get(at("results_xlsx", event, query=query))).values()
    rows = csv_rows(client.get(at("results_csv", event, query=query)))
    return read(client, "protocol", event, query=query), sheet[1:], [row[-1] for row in rows]


def test_the_results_name_and_count_the_members_who_came(organiser):
    event = two_pairs(most=3)
    event.people.get(number=1).categories.add(add_category(event=event, actor=None, name="Szkoły"))
    now = play_on(event)
    protocol, sheet, column = published(organiser, event, "")
    assert "Number of teams 2 Number of players 4" in protocol
    assert "1 Orły : Ola Żak, Jan Kos 2 Iga Wrona and Adam Sowa" in protocol
    assert sheet[:2] == [[1, "Orły", "Ola Żak"], [1, "Orły", "Jan Kos"]]
    assert column == ["Members", "Ola Żak, Jan Kos", "Iga Wrona, Adam Sowa"]
    assert published(organiser, event, "for=publishing")[2] == ["Members", "Ola Żak, Jan K.", "Iga W., Adam S."]
    opening, podium, *_rest = article(Publication(now)).paragraphs
    assert opening.startswith("4 people took part. 2 teams competed.")
    assert "the winner is the team Orły – Ola Żak and Jan K. (" in podium
    assert figures_of_event(event).categories == {"Szkoły": 2}


def test_a_hidden_member_is_in_nothing_that_is_published(organiser):
    event = two_pairs()
    edit_person(person=event.people.get(first_name="Jan"), actor=None, hidden=True)
    words = str([article(Publication(play_on(event))), published(organiser, event, "for=publishing")])
    assert "the winner is the pair number 1" in words
    assert "Ola Żak" in words
    assert not any(word in words for word in ("Jan K", "Orły"))


def test_every_table_heads_its_names_with_the_word_for_a_pair(organiser):
    event = two_pairs()
    game = event.games.get().pk
    assert all("Pair Opponents" in read(organiser, route, event) for route in ("pairings", "fallback_sheet"))
    assert "Iga\N{NO-BREAK SPACE}W. and Adam\N{NO-BREAK SPACE}S." in organiser.get(at("screen", event)).text
    play_on(event)
    pages = [("public",), ("screen_view", "games"), ("public_cross_table", 1), ("cross_table", game)]
    for route, *arguments in [*pages, ("rankings",), ("protocol",), ("afterwards",), ("results_html",)]:
        page = organiser.get(at(route, event, *arguments)).getvalue().decode()
        assert ">Pair</th>" in page, route
        assert not re.search(r'<th scope="col"[^>]*></th>', page), route
