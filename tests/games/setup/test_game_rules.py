from itertools import product

import pytest
from django.urls import reverse

from games.engine.formats.checking import setting_faults
from games.models import RequestedBye
from games.services.sitting_out import sit_out
from games.setup.services import add_game, delete_game, edit_game_rules
from registration.services.categories_and_teams import add_category, add_teams
from tests.factories import EventFactory, crowd, loaded, sign_up
from tests.filling import fill, form_on, save, send
from tests.formats import mixed_event, play_on
from tests.pages import at, read, text
from tests.playing import draw, evening, play_round
from tournament.events.presets import PRESETS, suggested_rounds
from tournament.events.services import create_event, edit_event
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.point_fields import PointsListField


def running(preset, **details):
    event = create_event(actor=None, name="Puchar", preset=preset, seed="a fixed seed", **details)
    return event, event.games.first()


def rules_page(game):
    return at("game_rules", game.event, game.pk)


def stored(game):
    game.refresh_from_db()
    return game.settings


@pytest.mark.parametrize(
    ("preset", "name", "expected"),
    [
        ("draughts", "Draughts", {"win": 1, "draw": 0.5, "loss": 0, "sides": True, "rounds": 6}),
        ("chess", "Chess", {"win": 1, "draw": 0.5, "loss": 0, "sides": True, "rounds": 6}),
        ("tables", "Osadnicy", {"table_size": 4, "rounds": 4}),
        ("knock_out", "Osadnicy", {"pairing": "knock_out", "third_place": True}),
    ],
)
def test_a_preset_makes_one_game_that_plays_to_a_podium(organiser, preset, name, expected):
    save(organiser, reverse("new_event"), name="Puchar", preset=preset, game_name="Osadnicy", players=20)
    event = Event.objects.get()
    game = event.games.get()
    assert (game.name, event.single_game) == (name, True)
    assert {setting: getattr(game.rules, setting) for setting in expected} == expected
    crowd(event, 8 if game.rules.at_tables else 4)
    assert play_on(event).standings.final
    assert "The results are final" in read(organiser, "home", event)


def test_cards_are_for_pairs_whose_rounds_follow_from_the_number_of_people(organiser):
    save(organiser, reverse("new_event"), name="Kanasta", preset="cards", players=16)
    event = Event.objects.get()
    assert (event.members, event.rounds) == ([2, 2], suggested_rounds(players=8, table_size=2))


def test_the_evening_is_the_default_and_ignores_the_other_presets_boxes(organiser):
    save(organiser, reverse("new_event"), name="Zima", game_name="Go", players=60)
    event = Event.objects.get()
    assert (event.games.count(), event.rounds, event.rules.general) == (4, 4, True)


@pytest.mark.parametrize(("players", "size", "rounds"), [(2, 2, 1), (4, 2, 3), (16, 2, 5), (17, 2, 6), (16, 4, 3)])
def test_rounds_are_suggested_for_the_field(players, size, rounds):
    assert suggested_rounds(players=players, table_size=size) == rounds


def test_the_overview_offers_the_suggested_rounds_until_the_draw(organiser):
    event, game = running("chess")
    crowd(event, 8)
    assert "Rounds: 5. For this many players (8) we suggest 4. Play 4 rounds" in read(organiser, "home", event)
    assert "we suggest" not in text(save(organiser, at("home", event), rounds=4))
    assert stored(game)["rounds"] == 4


@pytest.mark.parametrize("preset", PRESETS)
def test_saving_untouched_forms_changes_nothing(organiser, preset):
    event, game = running(preset)
    before = game.settings
    for address in (
        rules_page(game),
        at("games" if event.single_game else "rules", event),
        at("edit_game", event, game.pk),
    ):
        save(organiser, address)
    assert (stored(game), event.history.count()) == (before, 1)


def test_only_what_differs_is_stored_so_an_evening_put_back_is_format_1_again(event, organiser):
    game = event.games.first()
    save(organiser, rules_page(game), win="3", draw="1,5", bye="½", tie_breaks_1="direct", tie_breaks_3="buchholz")
    assert stored(game) == {"draw": 1.5, "bye": 0.5, "tie_breaks": ["direct", "buchholz"]}
    save(organiser, rules_page(game), draw="", bye="2", tie_breaks_1="round_wins", tie_breaks_2="")
    assert stored(game) == {}
    assert evening(event).record.least_format == 1


def test_boxes_that_do_not_apply_are_overlooked(organiser):
    _event, game = running("chess")
    save(organiser, rules_page(game), pairing="knock_out", rounds="x", win="", place_points_4="?", finalists=1)
    assert stored(game) == {"pairing": "knock_out", "sides": True}


@pytest.mark.parametrize(
    ("preset", "typed", "box", "cause"),
    [
        ("chess", {"table_size": 4, "scores": True}, "tie_breaks_1", "Buchholz cut 1 is for matches of two only"),
        ("chess", {"tie_breaks_5": "buchholz"}, "tie_breaks_5", "Buchholz is listed twice"),
        ("chess", {"tie_breaks_2": "score"}, "tie_breaks_2", "needs scores"),
        ("chess", {"finalists": 1}, "finalists", "at least two"),
        ("chess", {"draw": "0,3"}, "draw", "whole or half points"),
        ("chess", {"win": ""}, "win", "required"),
        ("chess", {"rounds": 21}, "rounds", "20"),
        ("tables", {"pairing": "all_play_all"}, "pairing", "Swiss system or by lots"),
        ("tables", {"finalists": 12}, "finalists", "can be: 4, 8, 16"),
        ("tables", {"place_points_3": "5 3"}, "place_points_3", "exactly that many"),
        ("tables", {"place_points_3": "4 2 1", "place_points_4": ""}, "place_points_4", "table of 4 are missing"),
        ("tables", {"place_points_3": "", "place_points_4": ""}, "place_points_4", "or else scores"),
    ],
)
def test_a_bad_combination_is_refused_beside_its_box(organiser, preset, typed, box, cause):
    _event, game = running(preset)
    before = game.settings
    assert cause in fill(organiser, rules_page(game), **typed).context["form"].errors[box][0]
    assert stored(game) == before


def test_the_service_refuses_a_bad_combination_too(db):
    _event, game = running("tables")
    with pytest.raises(Refused, match="matches of two only"):
        edit_game_rules(game=game, actor=None, tie_breaks=["buchholz"])


def test_nothing_that_the_events_rules_offer_can_spoil_a_games(db):
    """So their page needs no check of the games. A fault that changes this must add one."""
    event = mixed_event()
    for event.pairing, event.opponents_points_break_ties in product(("swiss", "lots"), (False, True)):
        assert not [fault for game in event.games.all() for fault in setting_faults(game.rules)]


@pytest.mark.parametrize("typed", ["5; 2,5; 1", "5, 2½, 1", "5-2.5-1", " 5 2,5 1; ", "5,2½,1"])
def test_a_list_of_points_is_read_as_people_type_it(typed):
    assert PointsListField().clean(typed) == [5, 2.5, 1]


def test_two_organisers_keep_each_others_changes(organiser):
    _event, game = running("chess")
    opened = form_on(organiser, rules_page(game), "rounds")
    edit_game_rules(game=game, actor=None, rounds=7, sides=False)
    send(organiser, opened, bye="0,5")
    assert (stored(game)["rounds"], game.rules.sides, game.rules.bye) == (7, False, 0.5)


def test_after_the_draw_only_rounds_and_finalists_change_until_the_finals(organiser):
    event, game = running("chess")
    crowd(event, 4)
    opened_before = form_on(organiser, rules_page(game), "win")
    play_round(game), play_round(game)
    assert "only its number of rounds and of finalists" in text(send(organiser, opened_before, win=2))
    assert list(organiser.get(rules_page(game)).context["form"].fields) == ["rounds", "finalists"]
    assert "Rounds already drawn: 2" in text(fill(organiser, rules_page(game), rounds=1))
    before_finals = form_on(organiser, rules_page(game), "rounds")
    save(organiser, rules_page(game), rounds=2, finalists=2)
    assert play_on(event).record.games[0].stage.is_seeded
    assert "The finals are drawn" in read(organiser, "game_rules", event, game.pk)
    assert "The finals are drawn" in text(send(organiser, before_finals, rounds=3))
    assert (stored(game)["rounds"], game.rules.win) == (2, 1)


def test_a_game_not_yet_drawn_stays_open_beside_one_that_is(event, organiser):
    crowd(event, 2)
    draw(event.games.first())
    save(organiser, rules_page(event.games.last()), draw=2)
    assert event.games.last().rules.draw == 2


def test_fewer_rounds_forget_a_request_to_sit_out_one_that_is_gone(db):
    event, game = running("chess")
    people = crowd(event, 4)
    play_round(game)
    sit_out(game=game, player=people[0].number, actor=None, number=2, points=0.5)
    edit_game_rules(game=game, actor=None, rounds=1)
    assert not RequestedBye.objects.exists()


def test_a_game_opened_to_a_category_seats_its_members_and_refuses_others(organiser):
    event, game = running("chess")
    young = add_category(event=event, actor=None, name="Klasy I–III")
    sign_up(event, categories=[young]), sign_up(event)
    refused = fill(organiser, at("edit_game", event, game.pk), category=young.pk)
    assert "not in that category: 1" in refused.context["form"].errors["category"][0]
    save(organiser, at("new_game", event), name="Warcaby", category=young.pk)
    added = event.games.last()
    assert (added.category, added.seats.count(), added.rules.draw) == (young, 1, 0.5)


def test_the_history_tells_what_changed(organiser):
    event, game = running("chess")
    young = add_category(event=event, actor=None, name="Do 12 lat")
    save(organiser, rules_page(game), pairing="lots", bye="0,5")
    save(organiser, at("edit_game", event, game.pk), category=young.pk)
    history = read(organiser, "history", event)
    assert "Chess: rules changed: the draw: Swiss system → Lots alone; points for a bye: 1 → ½." in history
    assert "open to one category only: – → Do 12 lat" in history


def test_one_game_has_no_general_classification_until_a_second_is_added(event):
    for game in list(event.games.all())[1:]:
        delete_game(game=game, actor=None)
    assert not Event.objects.get().rules.general
    add_game(event=event, actor=None, name="Go")
    assert Event.objects.get().rules.general


def test_a_chess_tournament_that_gains_a_game_is_ranked_apart_until_asked(organiser):
    event, _game = running("chess")
    add_game(event=event, actor=None, name="Go")
    assert not Event.objects.get().rules.general
    save(organiser, at("rules", event), general=True, general_place_points="10 8 6,5")
    assert (Event.objects.get().rules.general, Event.objects.get().rules.general_place_points) == (True, (10, 8, 6.5))


def test_begun_events_and_loaded_records_keep_their_general_classification(db):
    begun = EventFactory(games=2)
    crowd(begun, 2, games=[begun.games.first()], exempt=True)
    draw(begun.games.first())
    delete_game(game=begun.games.last(), actor=None)
    record, _game = loaded([], players=2)
    delete_game(game=add_game(event=record, actor=None, name="Go"), actor=None)
    assert [event.rules.general for event in Event.objects.all()] == [True, True]
    with pytest.raises(Refused, match="after the first draw"):
        edit_event(event=begun, actor=None, general=False)


@pytest.mark.parametrize("preset", list(PRESETS)[1:])
def test_one_game_says_no_word_of_the_general_classification(organiser, preset):
    event, game = running(preset, signup_open=True)
    pages = [read(organiser, route, event) for route in ("home", "rules", "games", "sign_up")]
    words = " ".join([*pages, read(organiser, "game_rules", event, game.pk)]).lower()
    assert [word for word in ("bonus", "dropped", "general", "number of games") if word in words] == []


def test_team_settings_appear_with_the_first_team(organiser):
    event, game = running("chess")

    def shown():
        pages = organiser.get(at("rules", event)).text + organiser.get(rules_page(game)).text
        return ["team_counted" in pages, "team_mates_apart" in pages]

    assert shown() == [False, False]
    add_teams(event=event, actor=None, names=["SP 1"])
    assert shown() == [True, True]


def test_rematches_are_warned_of_only_where_rounds_pair_people(organiser):
    event = mixed_event(players=3)
    assert "pairs will repeat" not in read(organiser, "home", event)
    edit_game_rules(game=event.games.first(), actor=None, rounds=5)
    assert "(5) than opponents, so pairs will repeat. Players so far: Szachy (3)." in read(organiser, "home", event)


def test_the_rules_describe_each_games_real_settings(organiser):
    event = mixed_event()
    edit_event(event=event, actor=None, signup_open=True)
    for route in ("sign_up", "fallback_sheet"):
        page = read(organiser, route, event)
        for sentence in (
            "Points: 1 for a win, ½ for a draw, 0 for a loss, 1 for a bye.",
            "in turn: Buchholz cut 1, Direct encounter, and last a throw",
            "Buchholz cut 1: The opponents' points added up, without the weakest opponent.",
            "Scrabble: One against one. Everyone plays everyone once.",
            "5, 3, 2, 1 at a table of 4; 5, 2½, 1 at a table of 3",
            "the best 8 play at semi-final tables",
            "Go: One against one. A knock-out: whoever loses is out.",
        ):
            assert sentence in page, route
        assert "All games are one against one" not in page


def test_no_built_in_text_contradicts_a_games_settings(event):
    ludo, *_others, noughts = event.games.all()
    assert ("the other pawn" in ludo.rules_text, "settled by dice" in noughts.rules_text) == (True, True)
    edit_game_rules(game=ludo, actor=None, table_size=4, scores=True)
    edit_game_rules(game=noughts, actor=None, draw=2)
    assert (ludo.rules_text, noughts.rules_text.endswith("wins more of them.")) == ("", True)
    assert "checkmate" in running("chess")[1].rules_text


def test_a_rules_page_opened_before_the_other_games_went_still_saves(event, organiser):
    opened = form_on(organiser, at("rules", event), "rounds")
    for game in list(event.games.all())[1:]:
        delete_game(game=game, actor=None)
    send(organiser, opened, rounds=6)
    assert Event.objects.get().games.get().rules.rounds == 6


def test_the_podium_is_set_with_the_prizes_alone(event, organiser):
    assert form_on(organiser, at("prizes", event), "podium")
    assert "podium" not in form_on(organiser, at("rules", event), "rounds")["sent"]
