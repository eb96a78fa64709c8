"""Sports, and matches whose score is in sets or legs."""

import pytest
from django.urls import reverse

from games.models import stages_of
from games.services.rounds import draw_first_rounds
from games.setup.services import edit_game
from tests.factories import crowd
from tests.filling import save
from tests.formats import event_of
from tests.games.desk.test_formats import rows, sheet
from tests.pages import at, read, submit, text
from tournament.events.services import create_event
from tournament.known_games import Kind, sport_of
from tournament.models import Game


def played_in_sets(name="Tenis stołowy", sets=3, **rules):
    event = event_of({name: {"scores": True} | rules}, players=4)
    edit_game(game=event.games.get(), actor=None, sets_to_win=sets)
    draw_first_rounds(event=event, actor=None)
    return event


def post(desk, event, scores, **more):
    row = rows(event)[0]
    return desk.post(at("result", event, row.pk), sheet(row, scores=scores, **more))


@pytest.mark.parametrize(
    ("name", "icon", "sport"),
    [
        ("Turniej tenisa stołowego", "star", Kind.TABLE_TENNIS),
        ("Ping-pong U12", "star", Kind.TABLE_TENNIS),
        ("Liga darta", "star", Kind.DARTS),
        ("Piłkarzyki", "crown", Kind.TABLE_FOOTBALL),
        ("Badminton", "star", Kind.OTHER_SPORT),
        ("Puchar", "darts", Kind.DARTS),
        ("Darth Vader", "star", None),
        ("Warcaby", "ball", None),
    ],
)
def test_a_sport_is_known_by_its_name_or_else_its_icon(name, icon, sport):
    assert sport_of(name, icon) == sport


@pytest.mark.parametrize(
    ("name", "words"), [("Table tennis", "11 points"), ("Darts", "501"), ("Piłkarzyki", "10 goals"), ("Squash", "toss")]
)
@pytest.mark.parametrize("rules", [{}, {"sides": True}, {"pairing": "knock_out"}])
def test_no_die_starts_or_settles_a_sport(organiser, name, words, rules):
    event = event_of({name: rules}, players=4)
    cards = read(organiser, "rules_cards", event)
    assert words in cards or (name, rules) == ("Squash", {"sides": True})
    for page in (cards, read(organiser, "public", event)):
        assert not any(untrue in page for untrue in ("roll of a die", "decided by dice", "has white"))


def test_the_match_page_offers_dice_only_where_they_settle_a_match(desk):
    event = event_of({"Dart": {}, "Memory": {}}, players=2)
    draw_first_rounds(event=event, actor=None)
    assert ["Wins on dice" in read(desk, "match", event, row.pk) for row in rows(event)] == [False, True]


@pytest.mark.parametrize("scores", [(3, 3), (2, 1), (4, 1), (11, 9), (3, -1), (3, "0,5")])
def test_sets_that_cannot_end_a_match_are_refused(desk, scores):
    event = played_in_sets(draw=1)
    assert "The first to win 3 sets wins. Type how many" in text(post(desk, event, scores))
    assert rows(event)[0].facts.is_open


@pytest.mark.parametrize(
    ("scores", "outcome", "saved"),
    [
        ((1, 3), "", "second:played//1,3"),
        ((2, 1), "second:referee", "second:referee//2,1"),
        ((), "first:walkover", "first:walkover"),
        ((), "first:played", "open"),
        ((), "neither:draw", "open"),
    ],
)
def test_only_a_match_that_was_played_out_needs_all_its_sets(desk, scores, outcome, saved):
    event = played_in_sets()
    post(desk, event, scores, outcome=outcome)
    assert rows(event)[0].outcome == saved


def test_an_earlier_and_shorter_match_can_still_be_corrected(desk):
    event = played_in_sets("Darts", sets=2)
    post(desk, event, (2, 0))
    edit_game(game=event.games.get(), actor=None, sets_to_win=4)
    assert "The first to win 4 legs wins." in text(post(desk, event, (3, 1)))
    post(desk, event, (2, 1))
    assert rows(event)[0].outcome == "first:played//2,1"


def test_sets_are_offered_for_a_sport_and_bring_scores_with_them(organiser):
    event = event_of({"Dart": {}, "Memory": {}}, players=2)
    darts, memory = event.games.all()
    assert "sets_to_win" not in organiser.get(at("edit_game", event, memory.pk)).context["form"].fields
    submit(organiser, "edit_game", event, darts.pk, name="Dart", kind="darts", boards=2, minutes=10, sets_to_win=3)
    assert event.games.first().sets == 3
    assert event.games.first().rules.scores


def test_the_table_tennis_preset_plays_sets_on_the_few_tables_that_a_hall_has(organiser):
    save(organiser, reverse("new_event"), name="Turniej", preset="table_tennis", players=24)
    game = Game.objects.get()
    groups, bracket = (stage.rules for stage in stages_of(game))
    assert (game.sets, game.boards, bracket.third_place) == (3, 4, True)
    assert (groups.win, groups.loss, groups.tie_breaks) == (2, 1, ("mini_table", "score_difference"))
    assert "needs at least two players" in read(organiser, "desk", game.event)
    crowd(game.event, 12)
    assert "a whole round at once" not in read(organiser, "home", game.event)


def test_a_second_categorys_game_starts_with_the_firsts_sets_and_tables(organiser):
    event = create_event(actor=None, name="Turniej", preset="table_tennis")
    save(organiser, at("new_game", event), name="Table tennis U15")
    assert [(game.sets, game.boards, game.rules.scores) for game in event.games.all()] == [(3, 4, True)] * 2


def test_paper_asks_for_sets(organiser):
    event = played_in_sets()
    assert "Player Sets Signature" in read(organiser, "score_slips", event)
    assert read(organiser, "fallback_sheet", event).count("sets: ……") == 4


def test_paper_offers_no_draw_in_sets_even_if_the_points_have_one(organiser):
    event = event_of({"Tenis": {"scores": True, "draw": 1}}, players=4)
    draw_first_rounds(event=event, actor=None)
    assert "A draw" in read(organiser, "pairings", event)
    edit_game(game=event.games.get(), actor=None, sets_to_win=3)
    assert "A draw" not in read(organiser, "pairings", event)


def test_the_printed_rules_stay_true_of_matches_played_before_the_sets_changed(organiser):
    event = played_in_sets(sets=2)
    post(organiser, event, (1, 2))
    assert "Earlier matches" not in read(organiser, "protocol", event)
    edit_game(game=event.games.get(), actor=None, sets_to_win=3)
    assert "The first to win 3 sets wins. Earlier matches were played to 2." in read(organiser, "protocol", event)


@pytest.mark.parametrize(("other", "has_pawns"), [("Darts", False), ("Memory", True)])
def test_pawns_and_dice_stay_off_the_paper_of_sports(organiser, other, has_pawns):
    event = event_of({"Table tennis": {}, other: {}}, players=2)
    for address in (at("poster", event), at("diplomas", event, query="for=blank")):
        page = organiser.get(address).text
        assert ("friends" in page, "corners" in page) == (has_pawns, has_pawns)
