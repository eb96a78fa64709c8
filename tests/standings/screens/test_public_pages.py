import pytest

from games.services.rounds import draw_first_rounds
from registration.models import Consent
from registration.services.signup import edit_person
from standings.scoring.rows import GENERAL
from standings.screens.services import reveal
from tests.factories import EventFactory, arrive, crowd, sign_up
from tests.formats import event_of
from tests.pages import at, read, submit
from tests.playing import draw, evening, play_to_the_end
from tournament.events.services import edit_event
from tournament.polish import sort_key
from tournament.refusals import Refused

PATHS = ["", "game/1/", "players/", "player/1/", "player/2/", "screen/", "standings.json"]
PATHS += [f"screen/{view}/" for view in ("hall", "general", "games", "game-1")]


def everything_public(client, event):
    responses = [client.get(at("public", event) + path) for path in PATHS]
    assert {response.status_code for response in responses} == {200}
    return " ".join(response.text for response in responses)


def names(event):
    return list(evening(event).state.short_names.values())


def test_public_pages_show_short_names_and_nothing_private(event, client):
    arrive(
        event, last_name="Zawadzka", phone="+48500123456", minor=True, guardian="Halina", consents=Consent.Kind.values
    )
    arrive(event, first_name="Jan")
    sign_up(event, first_name="Nieobecna")
    draw_first_rounds(event=event, actor=None)
    shown = everything_public(client, event)
    assert "Anna Z." in shown
    assert not any(secret in shown for secret in ("Zawadzka", "123456", "123 456", "Halina", "under 18", "Nieobecna"))
    assert [row["player"] for row in client.get(at("standings_json", event)).json()["general"]] == [1, 2]


def test_short_names_that_clash_are_told_apart_without_giving_a_surname_away(event):
    for first, last in map(str.split, ("Anna Nowak", "Anna Niemiec", "Jan Lis", "Jan Lisek", "Ewa Lis")):
        arrive(event, first_name=first, last_name=last)
    assert names(event) == ["Anna No.", "Anna Ni.", "Jan L. (3)", "Jan L. (4)", "Ewa L."]


def test_full_names_need_both_the_setting_and_the_consent(event):
    arrive(event, consents=["organising", "promotion"])
    arrive(event, first_name="Jan")
    assert names(event) == ["Anna N.", "Jan N."]
    edit_event(event=event, actor=None, full_names=True)
    assert names(event) == ["Anna Nowak", "Jan N."]


def test_a_hidden_name_is_hidden_on_every_public_page(client, db):
    event = EventFactory(games=1, rounds=1, full_names=True)
    anna, *_others = crowd(event, 4, consents=["organising", "promotion"])
    draw(event.games.get())
    assert "Anna" in everything_public(client, event)
    edit_person(person=anna, actor=None, hidden=True)
    assert read(client, "players", event).index("No. 1") > read(client, "players", event).index("Darek")
    during = everything_public(client, event)
    play_to_the_end(event)
    for shown in (during, everything_public(client, event)):
        assert "No. 1" in shown
        assert not any(name in shown for name in ("Anna", "Nowak"))


def test_public_pages_are_the_same_for_staff_and_are_never_indexed(event, client, organiser):
    crowd(event, 2)
    draw_first_rounds(event=event, actor=None)
    assert everything_public(organiser, event) == everything_public(client, event)
    response = organiser.get(at("public", event))
    assert (response["X-Robots-Tag"], response.cookies) == ("noindex, nofollow", {})


def test_public_pages_can_be_switched_off(event, client):
    edit_event(event=event, actor=None, public_pages=False)
    assert {client.get(at("public", event) + path).status_code for path in PATHS} == {404}
    waiting = client.get(at("screen", event)).text
    assert "It comes back by itself" in waiting
    assert event.name not in waiting


def test_the_document_answers_304_until_something_changes(event, client):
    seen = {"If-None-Match": client.get(at("standings_json", event))["ETag"]}
    assert client.get(at("standings_json", event), headers=seen).status_code == 304
    arrive(event)
    assert client.get(at("standings_json", event), headers=seen).status_code == 200


def test_the_dropped_game_is_struck_through(client, db):
    event = EventFactory(rounds=1)
    crowd(event, 2)
    play_to_the_end(event)
    assert "<s>8</s>" in client.get(at("public", event)).text


def test_a_phone_says_where_to_go_and_how_to_play(event, client):
    crowd(event, 3)
    round_ = draw(event.games.all()[1])
    player, _opponent = round_.matches.get().numbers
    page = read(client, "player", event, player)
    assert "Warcaby board 1 Opponent:" in page
    assert "If you can capture you must" in page
    assert "after the draw" in read(client, "player", event, round_.byes.get().seat.person.number)


@pytest.mark.parametrize(("games", "subtitle"), [(1, "board, opponent"), (2, "game, board, opponent")])
def test_the_projectors_list_speaks_of_the_game_only_if_there_are_several(client, db, games, subtitle):
    event = EventFactory(games=games)
    crowd(event, 2)
    draw(event.games.first())
    assert f"Where do I play? {subtitle}" in read(client, "screen_view", event, "hall")


def test_120_players_come_round_on_the_projector_in_polish_order(client, db):
    event = event_of({"Warcaby": {}}, players=120)
    for index, first_name in enumerate(("Żaneta", "Łucja", "Zofia", "Lena")):
        event.people.filter(number__gt=30 * index).update(first_name=first_name, last_name="Nowak")
    draw(event.games.get())
    (slide,) = client.get(at("screen_view", event, "hall")).context["slides"]
    shown = [direction.name for direction in slide.rows]
    assert len(shown) == 120
    assert shown == sorted(set(shown), key=sort_key)
    assert [name.split()[0] for name in shown[::30]] == ["Lena", "Łucja", "Zofia", "Żaneta"]


def test_a_games_table_shows_the_sum_and_the_document_its_parts(client, db):
    event = EventFactory(games=1)
    crowd(event, 2)
    play_to_the_end(event)
    for page in (read(client, "public_game", event, 1), read(client, "screen_view", event, "game-1")):
        assert "Bonus Total 1 Anna N. 4 +5 17" in page
    best = client.get(at("standings_json", event)).json()["games"][0]["table"][0]
    assert (best["points"], best["bonus"]) == (12, 5)


def test_a_card_gives_its_owners_result_before_the_opponent(client, db):
    event = EventFactory(games=1)
    crowd(event, 2)
    play_to_the_end(event)
    assert "1. Lost against Anna N. 1" in read(client, "player", event, 2)


def test_before_play_the_projector_welcomes_with_a_qr_code_and_the_desks_message(event, client, desk, settings):
    settings.PUBLIC_URL = "http://127.0.0.1:8000"
    submit(desk, "screens", event, announcement="Zaczynamy o 18:15")
    page = client.get(at("screen", event)).text
    assert all(part in page for part in ("Welcome!", 'class="qr"', "Zaczynamy o 18:15"))
    submit(desk, "screens", event, announcement="")
    assert "Zaczynamy" not in read(client, "screen", event)


def test_the_ceremony_holds_the_tables_back_and_reveals_step_by_step(client, organiser):
    event = EventFactory(games=1, rounds=2)
    crowd(event, 4)
    reveal(event=event, actor=None, count=0)
    with pytest.raises(Refused, match="not final"):
        reveal(event=event, actor=None, count=1)
    play_to_the_end(event)
    first, second, third = (
        evening(event).state.short_names[row.player] for row in evening(event).standings.podium_of(GENERAL)
    )
    assert not any(trace in everything_public(client, event) for trace in ("pts", "Pts", '"points"'))
    assert client.get(at("standings_json", event)).json()["games"][0]["winner"] is None
    for step, expected in enumerate([[], [first], [first, third], [first, second, third]]):
        submit(organiser, "ceremony", event, step=step)
        page = read(client, "screen", event)
        assert [name for name in (first, second, third) if name in page] == expected
    submit(organiser, "ceremony", event)
    assert client.get(at("standings_json", event)).json()["final"]


def test_the_rules_in_brief_follow_the_settings(event, client):
    assert "Rounds in each game: 4." in read(client, "public", event)
    edit_event(event=event, actor=None, rounds=3)
    assert "Rounds in each game: 3." in read(client, "public", event)
