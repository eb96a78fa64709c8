import json

import pytest
from django.core.cache import cache

from games.setup.services import edit_game
from registration.actions import PersonAction
from registration.models import Person
from registration.services.attendance import cancel, check_in
from registration.services.categories_and_teams import add_category, add_teams
from registration.services.membership import follow_game_category
from registration.services.seats import change_games
from registration.services.signup import correct_signup
from standings.results.services import set_locked
from tests.factories import EventFactory, arrive, crowd, sign_up
from tests.pages import at, read, submit, text
from tests.playing import draw, play_to_the_end
from tests.registration.forms import form_values
from tournament.changes import change
from tournament.events.services import edit_event
from tournament.refusals import Refused

ANSWERS = {"first_name": "Ola", "last_name": "Żak", "phone": "500000003", "key": "b" * 32, "how": "in_person"} | {
    "guardian_name": "Halina Żak",
    **dict.fromkeys(("rules", "organising", "guardian"), "on"),
}


def open_to_one(game, category, name=None):
    with change(game.event, None) as this:
        edit_game(game=game, actor=None, category_id=category.pk, name=name or game.name)
        follow_game_category(this, game)


def school(games):
    """Its first two games are chess for ages 7 to 9 and for 10 to 12."""
    cache.clear()
    event = EventFactory(games=games, signup_open=True)
    young = add_category(event=event, actor=None, name="I–III", min_age=7, max_age=9)
    older = add_category(event=event, actor=None, name="IV–VI", min_age=10, max_age=12)
    for game, category in zip(event.games.all(), (young, older), strict=False):
        open_to_one(game, category, f"Szachy {category}")
    return event, young, older


def games_of(person):
    return [seat.game.name for seat in person.seats.all()]


def details(door, event, **changes):
    return form_values(door.get(at("person_details", event, 1)), containing="first_name") | changes


def test_the_first_evening_has_no_new_field(event, door):
    sign_up(event)
    for route, args in (("new_person", ()), ("person_details", (1,)), ("people", ())):
        page = read(door, route, event, *args).lower()
        assert not any(word in page for word in ("categor", "team", "years")), route


def test_the_organiser_names_renames_and_removes_them(event, organiser):
    for _click in range(2):
        submit(organiser, "categories_and_teams", event, name="Do 12 lat", max_age=12)
        submit(organiser, "categories_and_teams", event, names="SP 1\r\n\r\n sp  1\r\nSP 2")
    category, (team, other) = event.categories.get(), event.teams.all()
    person = sign_up(event, categories=[category], team=team)
    assert "Do 12 lat age 0–12 1 person" in read(organiser, "categories_and_teams", event)
    assert "already on the list" in submit(organiser, "categories_and_teams", event, name="do 12 LAT", max_age=11)
    assert "already on the list" in submit(organiser, "edit_team", event, team.pk, name=other.name)
    assert "ends before" in submit(organiser, "edit_category", event, category.pk, name="A", min_age=9, max_age=8)
    submit(organiser, "edit_category", event, category.pk, name="Dzieci")
    assert Person.objects.get().membership_names == ["Dzieci", "SP 1"]
    assert "People in it: 1." in read(organiser, "edit_team", event, team.pk)
    submit(organiser, "edit_category", event, category.pk, remove="yes")
    submit(organiser, "edit_team", event, team.pk, remove="yes")
    assert (Person.objects.get().membership_names, person.seats.count()) == ([], 4)
    with pytest.raises(Refused, match="just been removed"):
        sign_up(event, team=team)


def test_pasted_teams_are_added_together_or_not_at_all(event, organiser, django_assert_max_num_queries):
    names = "\n".join(f"SP {number}" for number in range(1000))
    assert "A name needs" in submit(organiser, "categories_and_teams", event, names=f"{names}\n{'x' * 200}")
    assert not event.teams.exists()
    with django_assert_max_num_queries(25):
        organiser.post(at("categories_and_teams", event), {"names": names})
    assert (event.teams.count(), event.history.filter(action=PersonAction.CATEGORIES_OR_TEAMS_EDITED).count()) == (
        1000,
        1,
    )


def test_a_category_that_has_a_game_cannot_be_removed(organiser):
    event, young, _older = school(2)
    assert "only: Szachy I–III" in submit(organiser, "edit_category", event, young.pk, remove="yes")
    assert event.categories.count() == 2


@pytest.mark.parametrize("route", ["new_person", "sign_up"])
def test_an_age_picks_the_category_and_its_game(door, route):
    event, _young, _older = school(2)
    team = add_teams(event=event, actor=None, names=["SP 1"])[0]
    assert "Choose at least" not in read(door, route, event)
    for years, game in ((7, "I–III"), (9, "I–III"), (10, "IV–VI"), (12, "IV–VI")):
        answers = ANSWERS | {"first_name": f"Ola{years}", "key": f"{years:032}", "years": years, "team": team.pk}
        assert door.post(at(route, event), answers).status_code == 302
        assert "already" not in submit(door, route, event, **answers)
        person = event.people.get(first_name=f"Ola{years}")
        assert (person.membership_names, games_of(person), person.minor) == ([game, "SP 1"], [f"Szachy {game}"], True)


def test_answers_that_disagree_or_lead_to_no_game_are_refused(door):
    event, young, _older = school(2)
    for answers, message in (
        ({"years": 13}, "Choose a category that has a game"),
        ({"years": 11, "categories": young.pk}, "does not fit: I–III"),
        ({"years": 8, "age": "adult"}, "does not agree"),
        ({"categories": young.pk}, "is required"),
    ):
        assert message in submit(door, "new_person", event, **ANSWERS | answers)
    assert not Person.objects.exists()


def test_an_event_of_one_game_does_not_ask_for_games(door):
    event = EventFactory(games=1)
    assert "games" not in door.get(at("new_person", event)).context["form"].fields
    submit(door, "new_person", event, **ANSWERS, age="adult")
    assert games_of(event.people.get()) == ["Chińczyk"]


def test_without_a_general_classification_one_game_is_enough(event, door):
    edit_event(event=event, actor=None, general=False)
    sign_up(event, games=event.games.all()[:1])
    assert "too few games" not in read(door, "people", event)


def test_another_categorys_game_is_closed_and_is_not_counted_in_the_minimum(door):
    event, young, _older = school(4)
    for_young, for_older, *others = event.games.all()
    adult, child = sign_up(event, games=others), sign_up(event, games=[for_older, *others], categories=[young])
    assert games_of(child) == ["Szachy I–III", "Młynek", "Kółko i krzyżyk"]
    assert "too few games" not in read(door, "people", event)
    with pytest.raises(Refused, match="only for the category “I–III”"):
        change_games(person=adult, actor=None, games=[for_young, *others])
    with pytest.raises(Refused, match="only for the category"):
        sign_up(event, games=[for_young, *others])


def test_changing_the_category_moves_the_seat_until_it_is_drawn(door):
    event, young, older = school(2)
    person, _other = crowd(event, 2, games=[], categories=[young])
    submit(door, "person_details", event, 1, **details(door, event, categories=older.pk))
    assert games_of(person) == ["Szachy IV–VI"]
    correct_signup(person=person, actor=None, edits={"add": [young], "remove": [older]}, queue_last=False)
    draw(event.games.first())
    page = submit(door, "person_details", event, 1, **details(door, event, categories=older.pk))
    assert ("must stay in the category" in page, games_of(person)) == (True, ["Szachy I–III"])


def test_someone_who_cancelled_takes_no_seat_with_a_new_category(db):
    event, young, older = school(2)
    cancel(person=(person := sign_up(event, games=[], categories=[young])), actor=None)
    correct_signup(person=person, actor=None, edits={"add": [older], "remove": [young]}, queue_last=False)
    assert list(person.seats.values_list("game__name", "status")) == [("Szachy IV–VI", "released")]
    check_in(person=person, actor=None)
    assert person.seats.get().status == "seated"


def test_a_game_closes_to_others_only_when_none_holds_a_seat(event):
    games, category = list(event.games.all()), add_category(event=event, actor=None, name="Dzieci")
    outsider, member = sign_up(event), sign_up(event, games=games[1:], categories=[category])
    with pytest.raises(Refused, match="not in that category: 1"):
        open_to_one(games[0], category)
    change_games(person=outsider, actor=None, games=games[1:])
    open_to_one(games[0], category)
    assert [seat.person for seat in games[0].seats.all()] == [member]


def test_a_stale_details_form_leaves_another_desks_change_alone(event, door):
    category, team = (
        add_category(event=event, actor=None, name="A"),
        add_teams(event=event, actor=None, names=["SP 1"])[0],
    )
    person = sign_up(event)
    stale = details(door, event, first_name="Hanna")
    correct_signup(person=person, actor=None, edits={"add": [category], "team": team}, queue_last=False)
    submit(door, "person_details", event, 1, **stale)
    assert (Person.objects.get().first_name, Person.objects.get().membership_names) == ("Hanna", ["A", "SP 1"])


def test_the_private_link_changes_the_category(client, db):
    event, young, older = school(2)
    person = sign_up(event, games=[], categories=[young])
    address = f"/my/{person.token}/change/"
    values = form_values(client.get(address), containing="phone")
    assert "Choose a category" in text(client.post(address, values | {"categories": []}))
    client.post(address, values | {"categories": older.pk})
    assert games_of(person) == ["Szachy IV–VI"]


def test_ticked_people_get_a_category_and_a_team_at_once(door):
    event, young, older = school(2)
    team, ticked = add_teams(event=event, actor=None, names=["SP 1"])[0], "people=1&people=2"
    crowd(event, 3, games=[], categories=[young])
    assert "Choose what to change" in submit(door, "assign_selected", event, query=ticked, team="keep")
    submit(door, "assign_selected", event, query=ticked, team=team.pk)
    submit(door, "assign_selected", event, query=ticked, add=older.pk, remove=young.pk, team="keep")
    assert [person.membership_names for person in event.people.all()] == [["IV–VI", "SP 1"]] * 2 + [["I–III"]]
    for key, numbers in ((f"c{older.pk}", [1, 2]), ("t", [3]), ("c", [])):
        rows = door.get(at("people", event, query=f"membership={key}")).context["rows"]
        assert sorted(row.person.number for row in rows) == numbers


def test_the_notice_the_download_and_erasure_cover_them(event, door):
    category, team = (
        add_category(event=event, actor=None, name="A"),
        add_teams(event=event, actor=None, names=["SP 1"])[0],
    )
    arrive(event, categories=[category], team=team)
    assert "No age or date of birth is kept" in read(door, "new_person", event)
    data = json.loads(door.get(at("person_data", event, 1)).getvalue())
    assert (data["categories"], data["team"]) == (["A"], "SP 1")
    assert "so that no podium moves: A, SP 1." in read(door, "erase_person", event, 1)
    submit(door, "erase_person", event, 1)
    assert Person.objects.get().membership_names == ["A", "SP 1"]


def test_locking_freezes_them_but_not_a_correction_of_a_name(organiser):
    event = EventFactory(games=1)
    team = add_teams(event=event, actor=None, names=["SP 1"])[0]
    crowd(event, 4), play_to_the_end(event)
    set_locked(event=event, actor=None, locked=True)
    for route, args, data in (
        ("person_details", [1], details(organiser, event, team=team.pk)),
        ("assign_selected", [], {"team": team.pk}),
        ("categories_and_teams", [], {"name": "A"}),
        ("edit_team", [team.pk], {"name": "SP 2"}),
    ):
        assert "can unlock them" in submit(organiser, route, event, *args, query="people=1", **data)
    assert (event.teams.get().name, team.people.count(), event.categories.count()) == ("SP 1", 0, 0)
    assert "Saved." in submit(organiser, "person_details", event, 1, **details(organiser, event, first_name="Hanna"))
