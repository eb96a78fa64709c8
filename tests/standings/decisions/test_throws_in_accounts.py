"""What a throw or a correction says that it will do to other throws, and to finals that are drawn."""

import re

import pytest

from registration.services.attendance import come_back, go_home
from standings.scoring.rows import Classification
from tests.factories import loaded
from tests.formats import draw_next_stage, enter, event_of, play_on, step
from tests.pages import at, mark_shown, read, submit, text
from tests.playing import evening, throw, win

KEPT = "The finals were drawn before a correction or a return to play, and the draw was kept."


@pytest.fixture
def children(db):
    """Final results, in which the two children share a place overall and have thrown for their own podium."""
    event = event_of({"Go": {"rounds": 1}}, players=4, rules={"podium": 1})
    step(event)
    beaten = sorted(max(match.facts.players) for match in evening(event).state.open_matches)
    category = event.categories.create(name="Dzieci")
    for person in event.people.filter(number__in=beaten):
        person.categories.add(category)
    assert play_on(event).standings.final
    return event, beaten


def test_an_optional_throw_asks_before_it_overturns_a_categorys_podium(children, desk):
    event, (first, second) = children
    address = at("throw", event, query=f"players={first},{second}")
    pips = {"how": "dice", "seen": 1, f"player_{first}": 1, f"player_{second}": 6}
    assert "Already parted by a throw in a category, which this one would replace: Dzieci" in text(desk.get(address))
    question = desk.post(address, pips)
    assert "This throw is void, since its tie has changed" in text(question)
    assert "Dzieci. The podium: 1." in text(question)
    assert all(f'name="{name}" value="{value}"' in question.text for name, value in pips.items())
    assert list(evening(event).standings.rows(Classification(None, "Dzieci"))) == [first, second]
    for _click in range(2):
        page = text(desk.post(address, pips | {"shown": mark_shown(question)}, follow=True))
    assert "void: the tie that it was thrown for has changed" in page
    assert list(evening(event).standings.rows(Classification(None, "Dzieci"))) == [second, first]
    assert event.throws.filter(game=None).count() == 2


def test_a_throw_that_only_parts_its_own_tie_is_one_click(desk):
    event = event_of({"Go": {"rounds": 1, "finalists": 2}}, players=6)
    step(event)
    step(event)
    game, tied = event.games.get(), evening(event).standings.dice_needed[0].players
    pips = {f"player_{player}": value for value, player in enumerate(tied, 1)}
    address = at("throw", event, query=f"game={game.pk}&players={','.join(map(str, tied))}")
    assert desk.post(address, pips | {"how": "dice", "seen": 0}).url == at("finals", event, game.pk)


def test_a_throw_that_only_waits_is_not_called_void_anywhere(organiser):
    rounds = [[(1, 2, 1), (3, 4, 3)], [(1, 3, 1), (2, 4, 2)]]
    event, game = loaded(rounds, players=4, rules={"rounds": 2})
    throw(event, None, {2: 6, 3: 1})
    match = game.matches.order_by("pk").last()
    account = read(organiser, "correct", event, match.pk, query="outcome=open")
    assert "This throw only waits, and may count again: Bartek Lis (2): 6, Celina Wrona (3): 1" in account
    assert "void" not in account
    submit(organiser, "correct", event, match.pk, query="outcome=open")
    for page in ("rankings", "protocol"):
        assert "waits until every game has its winner" in read(organiser, page, event)
    assert "This throw counts again" in read(organiser, "correct", event, match.pk, query="outcome=first:played")
    assert "This throw is void" in read(organiser, "correct", event, match.pk, query="outcome=second:played")
    win(match, 2)
    assert "waits until" not in read(organiser, "rankings", event)


@pytest.fixture
def final(db):
    """The final is drawn. Gives the match to correct, whose winner is in it and whose loser is not."""
    event = event_of({"Go": {"rounds": 1, "finalists": 2}}, players=4, rules={"general": False, "podium": 1})
    for _step in range(3):
        step(event)
    play = evening(event).state
    row = play.matches[0]
    was, now = (play.names()[player] for player in sorted(row.facts.players))
    outcome = "second:played" if row.outcome == "first:played" else "first:played"
    return event, row, outcome, f"these would go through: {now}. These finalists would not: {was}."


def test_a_correction_names_who_would_be_in_the_final_and_offers_the_redraw(final, organiser):
    event, row, outcome, who = final
    game, address = event.games.get(), at("correct", event, row.pk, query=f"outcome={outcome}")
    question = organiser.get(address)
    assert who in text(question)
    offer = organiser.post(address, {"shown": mark_shown(question)}, follow=True)
    assert all(words in text(offer) for words in ("Draw the finals again", who, "Keep the finals as drawn"))
    redraw = organiser.post(offer.redirect_chain[-1][0], {"shown": mark_shown(offer)})
    assert redraw.url == at("finals", event, game.pk)
    draw_next_stage(game)
    assert max(row.facts.players) in evening(event).record.games[0].stage.seeds
    assert KEPT not in read(organiser, "rankings", event)


def test_finals_that_were_kept_are_explained_even_after_she_has_gone_home(final, organiser):
    event, row, outcome, who = final
    enter(event, row, outcome)
    go_home(person=event.people.get(number=max(row.facts.players)), actor=None)
    play_on(event)
    assert f"{KEPT} By the rounds as they now stand, {who}" in read(organiser, "rankings", event)
    unnumbered = re.sub(r" \(\d\)", "", who)
    assert f"{KEPT} By the rounds as they now stand, {unnumbered}" in read(organiser, "protocol", event)
    public = read(organiser, "public_game", event, 1)
    assert KEPT in public
    assert re.search(r"would not: \w+ \w\. ", public)
    assert "not in the finals, which had already been drawn" in public


def test_a_leaver_who_was_passed_over_has_no_claim_until_she_returns(desk):
    event = event_of({"Go": {"rounds": 1, "finalists": 2}}, players=4)
    step(event)
    step(event)
    game, leaver = event.games.get(), event.people.get(number=1)
    go_home(person=leaver, actor=None)
    throw(event, game, dict(zip(evening(event).standings.dice_needed[0].players, (6, 1), strict=True)))
    draw_next_stage(game)
    assert KEPT not in read(desk, "rankings", event)
    come_back(person=leaver, actor=None)
    assert "these would go through: Anna Nowak (1)." in read(desk, "rankings", event)


def test_a_correction_that_levels_an_outsider_with_the_finalists_says_who_would_throw(desk):
    event = event_of({"Go": {"rounds": 1, "finalists": 2}}, players=6)
    step(event)
    absent = evening(event).state.open_matches[0]
    enter(event, absent, "neither:both_absent")
    step(event)
    step(event)
    account = read(desk, "correct", event, absent.pk, query="outcome=first:played")
    name = evening(event).state.names()[absent.facts.players[0]]
    assert f"these would throw for a place in the finals: {name}. These finalists would not be sure" in account
