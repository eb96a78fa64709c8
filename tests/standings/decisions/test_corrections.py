from registration.services.categories_and_teams import add_category
from registration.services.signup import edit_person
from tests.factories import EventFactory, crowd, loaded, sign_up
from tests.formats import event_of, play_on
from tests.pages import read, submit
from tests.playing import draw, evening, match_of, pairs, play_game, play_round, points, rounds, win


def test_a_round_one_result_reversed_during_round_three_moves_two_points_and_no_pairs(desk):
    event = EventFactory(games=1)
    anna, *_others = crowd(event, 8)
    game = event.games.first()
    play_round(game), play_round(game), draw(game)
    match, before = match_of(anna, game, round__number=1), points(event, game)
    drawn = [pairs(round_) for round_ in rounds(event, game)]
    preview = read(desk, "correct", event, match.pk, query="outcome=second:played")
    assert "Anna Nowak (1) Chińczyk 6 → 4 (−2)" in preview
    assert points(event, game) == before
    submit(desk, "correct", event, match.pk, query="outcome=second:played", seen="first:played")
    moved = {number: now - before[number] for number, now in points(event, game).items() if now != before[number]}
    assert moved == {anna.number: -2, match.numbers[1]: 2}
    assert [pairs(round_) for round_ in rounds(event, game)] == drawn


def test_title_bonus_and_podium_follow_a_correction(desk):
    event, game = loaded([[(1, 2, 1)]], players=2, rules={"rounds": 1})
    preview = read(desk, "correct", event, game.matches.get().pk, query="outcome=second:dice")
    assert "Warcaby is won by: Bartek Lis (2) (before: Anna Nowak (1))" in preview
    assert "The podium: 1. Bartek Lis, 2. Anna Nowak (before: 1. Anna Nowak, 2. Bartek Lis)" in preview
    assert "Bartek Lis (2) General classification 1 → 8 (+7)" in preview


def test_a_podium_that_is_only_crowded_is_not_said_to_be_lost(desk):
    decided = [(number, number + 1, number) for number in range(1, 8, 2)]
    event, _game = loaded([[*decided, (9, 10, None)]], players=10, rules={"podium": 1})
    preview = read(desk, "go_home", event, 10)
    assert ("walkover" in preview, "The podium" in preview) == (True, False)


def duel_previewed_as_reversed(desk, event):
    match = play_on(event).state.matches[0]
    side = "second" if match.facts.players[0] == 1 else "first"
    return read(desk, "correct", event, match.pk, query=f"outcome={side}:played")


def test_the_preview_has_the_teams_points_and_podium(desk):
    event = event_of({"Go": {"rounds": 1}}, players=2, teams=["3a", "3b"], rules={"general": False})
    preview = duel_previewed_as_reversed(desk, event)
    assert "3b Team classification 1 → 3 (+2) 3a Team classification 3 → 1 (−2)" in preview
    assert "Team classification. The podium: 1. 3b, 2. 3a (before: 1. 3a, 2. 3b)." in preview


def test_the_preview_has_a_categorys_podium(desk):
    event, game = loaded([[(1, 2, 1), 3]], players=3, rules={"rounds": 1})
    children = add_category(event=event, actor=None, name="Dzieci")
    children.people.set(event.people.filter(number__lt=3))
    preview = read(desk, "correct", event, game.matches.get().pk, query="outcome=second:played")
    assert "Dzieci. The podium: 1. Bartek Lis, 2. Anna Nowak (before: 1. Anna Nowak, 2. Bartek Lis)." in preview


def test_namesakes_who_change_places_change_a_games_podium(desk):
    event = event_of({"Go": {"rounds": 1}}, players=2, rules={"general": False})
    edit_person(person=event.people.get(number=2), actor=None, first_name="Anna", last_name="Nowak")
    assert "Go. The podium: 1. Anna Nowak (2), 2. Anna Nowak (1) (before" in duel_previewed_as_reversed(desk, event)


def test_the_dropped_game_follows_a_correction(db):
    event = EventFactory(rounds=1)
    anna, _bartek = crowd(event, 2)
    for game in event.games.all():
        play_game(game)
    assert evening(event).standings.general[anna.number].dropped == [3]
    win(match_of(anna, event.games.first()), 2)
    assert evening(event).standings.general[anna.number].dropped == [0]


def test_a_correction_confirmed_after_another_desks_is_shown_as_a_conflict(desk):
    event, game = loaded([[(1, 2, 1)]], players=2)
    match = game.matches.get()
    win(match, 1, "referee")
    page = submit(desk, "correct", event, match.pk, query="outcome=second:played", seen="first:played")
    assert "Saved: Anna Nowak wins by the referee's decision" in page
    assert points(event, game) == {1: 3, 2: 1}


def test_a_late_arrival_is_previewed_with_the_offer_of_the_bye_holder(event, desk):
    crowd(event, 3)
    late = sign_up(event, first_name="Iga")
    draw(event.games.first())
    preview = read(desk, "arrive", event, late.number)
    assert "Chińczyk: Iga Nowak (4) plays from round 2." in preview
    assert "the desk is offered a match right now" in preview
    assert not event.people.get(number=4).checked_in
    assert "Pair them" in submit(desk, "arrive", event, late.number)


def test_an_exemption_gives_a_place_and_can_be_reversed(event, organiser):
    anna, _bartek = crowd(event, 2)
    play_round(event.games.first())
    submit(organiser, "go_home", event, anna.number)
    assert "not classified: 1 of 3 games" in read(organiser, "rankings", event)
    assert "will have a place" in read(organiser, "exempt", event, anna.number)
    submit(organiser, "exempt", event, anna.number)
    assert evening(event).standings.general[anna.number].place == 1
    submit(organiser, "exempt", event, anna.number, query="undo")
    assert evening(event).standings.general[anna.number].place is None


def test_a_refusal_is_shown_before_anything_is_confirmed(event, desk):
    child = sign_up(event, minor=True)
    page = read(desk, "arrive", event, child.number)
    assert "cannot play yet" in page
    assert "Confirm" not in page.split("Sign out")[1]
