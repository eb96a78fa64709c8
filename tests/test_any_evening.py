"""Random mixes of everything that can happen in the hall, through the services."""

import json
from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from games.models import Match, Outcome, Round
from games.services import boards, ending, pairs, results, rounds, setup
from games.swapping import opponents
from registration.models import Seat
from registration.services import attendance, consents, seats, signup
from standings.scoring import score, standings_document
from standings.sentences import tell
from standings.services.throws import strike_out_throw
from tests.factories import EventFactory, arrive, crowd, sign_up
from tests.pages import at
from tests.playing import draw, evening, open_matches, settle_ties, throw, win
from tournament.record import to_json
from tournament.record_reading import read_record
from tournament.refusals import Refused
from tournament.services.events import edit_event

index = st.integers(0, 40)
either = st.booleans()


def pick(items, position):
    """A refusal is a fair answer to anything here, and so is there being nothing to pick."""
    items = list(items)
    if not items:
        raise Refused("nothing to pick")
    return items[position % len(items)]


def action(**strategies):
    def decorate(method):
        def tolerant(self, **arguments):
            with suppress(Refused):
                method(self, **arguments)
                self.done[method.__name__] += 1

        tolerant.__name__ = method.__name__
        return rule(**strategies)(tolerant)

    return decorate


class Hall(RuleBasedStateMachine):
    done = Counter()
    client = None
    event = None

    @initialize(pairing=st.sampled_from(["swiss", "lots"]), auto_draw=either, people=st.integers(3, 7))
    def begin(self, pairing, auto_draw, people):
        self.savepoint = transaction.savepoint()
        self.event = EventFactory(games=2, rounds=3, minimum_games=1, pairing=pairing, auto_draw=auto_draw)
        setup.edit_game(game=self.game(0), actor=None, boards=2, seat_limit=6)
        crowd(self.event, people)
        rounds.draw_first_rounds(event=self.event, actor=None)

    def game(self, n):
        return pick(self.event.games.all(), n)

    def person(self, n):
        return pick(self.event.people.all(), n)

    @action(here=either)
    def newcomer(self, here):
        (arrive if here else sign_up)(self.event)

    @action(who=index, service=st.sampled_from([attendance.check_in, attendance.undo_check_in, attendance.cancel]))
    def door(self, who, service):
        service(person=self.person(who), actor=None)

    @action(who=index, game=st.none() | index, leaves=either)
    def leave_or_return(self, who, game, leaves):
        service = attendance.go_home if leaves else attendance.come_back
        service(person=self.person(who), actor=None, games=None if game is None else [self.game(game)])

    @action(who=index, games=st.lists(index, min_size=1, max_size=2))
    def change_games(self, who, games):
        seats.change_games(person=self.person(who), actor=None, games={self.game(game) for game in games})

    @action(who=index, disqualified=either, exempt=either)
    def judge(self, who, disqualified, exempt):
        attendance.set_disqualified(person=self.person(who), actor=None, disqualified=disqualified)
        signup.edit_person(person=self.person(who), actor=None, exempt=exempt)

    @action(who=index)
    def withdraw_consent(self, who):
        consents.withdraw_consent(person=self.person(who), actor=None, kind="organising")

    @action()
    def release_no_shows(self):
        seats.release_no_shows(event=self.event, actor=None)

    @action(who=index, away=either)
    def step_out(self, who, away):
        boards.set_away(person=self.person(who), actor=None, away=away)

    @action(game=index, count=st.integers(1, 3), paused=either, hall=either)
    def rearrange(self, game, count, paused, hall):
        setup.edit_game(game=self.game(game), actor=None, boards=count, paused=paused and not hall)
        edit_event(event=self.event, actor=None, hall_paused=paused and hall)

    @action(game=index)
    def draw_round(self, game):
        draw(self.game(game))

    @action(game=index)
    def undo_draw(self, game):
        rounds.undo_draw(game=self.game(game), actor=None, number=self.game(game).rounds.count())

    @action(game=index, count=st.integers(1, 9))
    def play(self, game, count):
        for _match in range(count):
            if not open_matches(self.game(game)):
                draw(self.game(game))
            win(pick(open_matches(self.game(game)), count))

    @action(which=index, outcome=st.sampled_from([Outcome.OPEN] * 4 + Outcome.values))
    def correct(self, which, outcome):
        match = pick(Match.objects.all(), which)
        results.enter_result(match=match, actor=None, outcome=outcome, seen=match.outcome)

    @action(which=index, one=index, other=index)
    def swap(self, which, one, other):
        round_, play = pick(Round.objects.filter(matches__outcome="open"), which), evening(self.event).play
        drawn = play.record.games[play.position(round_.game)].rounds[round_.number - 1]
        one, other = pick(opponents(drawn), one), pick(opponents(drawn), other)
        pairs.swap_players(round_=round_, actor=None, one=one, other=other, seen=opponents(drawn)[one])

    @action(game=index)
    def latecomer_plays_the_bye_holder(self, game):
        arrive(self.event)
        number, _holder, latecomer, _rematch = pick(pairs.bye_offers(evening(self.event).play, game % 2), game)
        pairs.pair_with_bye_holder(game=self.game(game), actor=None, number=number, latecomer=latecomer)

    @action(game=index, ends=either)
    def end_or_reopen(self, game, ends):
        (ending.end_game if ends else ending.reopen_game)(game=self.game(game), actor=None)

    @action(which=index, mistyped=either)
    def throw_dice(self, which, mistyped):
        tie = pick(evening(self.event).standings.ties, which)
        throw(self.event, None if tie.game is None else self.game(tie.game), {p: p % 3 + 1 for p in tie.players})
        if mistyped:
            strike_out_throw(throw=self.event.throws.last(), actor=None)

    @invariant()
    def the_export_is_a_sound_record_that_scores_as_shown(self):
        # Reading refuses a record with someone twice in a round.
        scored = standings_document(score(read_record(to_json(evening(self.event).record).encode())))
        shown = json.loads(self.client.get(at("standings_json", self.event)).content)
        present = set(self.event.people.filter(checked_in=True).values_list("number", flat=True))
        scored["general"] = [row for row in scored["general"] if row["player"] in present]
        assert scored == {key: shown[key] for key in scored}

    @invariant()
    def no_limit_is_passed_and_nobody_waits_for_a_free_seat(self):
        game = self.game(0)
        held = Counter(Seat.objects.filter(game=game).values_list("status", flat=True))
        assert held["seated"] <= game.seat_limit
        assert game.ended or not held["waiting"] or held["seated"] == game.seat_limit

    @invariant()
    def nobody_is_at_two_boards_and_no_board_stands_free_in_vain(self):
        play = evening(self.event).play
        busy = [player for match in play.open_matches if match.board for player in match.facts.pair]
        away = {number for number, person in play.people.items() if person.away}
        assert len(busy) == len(set(busy) - away)
        for match in play.open_matches:
            game, players = play.games[match.game], set(match.facts.pair)
            used = {other.board for other in play.open_matches if other.game == match.game}
            ready = players <= set(play.record.in_play(play.record.games[match.game])) - away - set(busy)
            if ready and not (match.board or game.paused or play.event.hall_paused):
                assert used >= set(range(1, game.boards + 1))

    @invariant()
    def the_evening_can_still_reach_final_results(self):
        # Ending every game is the short way out, tried after each step. The long way is played at the end.
        with transaction.atomic():
            for game in self.event.games.all():
                ending.end_game(game=game, actor=None)
            settle_ties(self.event)
            assert evening(self.event).standings.final
            transaction.set_rollback(True)

    def teardown(self):
        if self.event is None:
            return
        try:
            for game in self.event.games.all():
                with suppress(Refused):
                    self.play_out(game)
                if not evening(self.event).standings.games[evening(self.event).play.position(game)].finished:
                    assert Seat.objects.filter(game=game).in_play().count() < 2
                    ending.end_game(game=game, actor=None)
            settle_ties(self.event)
            assert evening(self.event).standings.final
            assert all(told.sentence for told in tell(self.event, self.event.history.all()))
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def play_out(self, game):
        while True:
            for match in open_matches(game):
                win(match)
            if not open_matches(game):
                draw(game)


@pytest.mark.django_db
def test_nothing_that_happens_in_the_hall_leads_to_a_dead_end(client):
    Hall.client = client
    run_state_machine_as_test(Hall, settings=settings(max_examples=15, stateful_step_count=25))
    assert len(Hall.done) >= 14, f"too few kinds of action ever succeeded: {Hall.done}"
