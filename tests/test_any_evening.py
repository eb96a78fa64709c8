"""Random mixes of everything that can happen in the hall, through the services."""

import json
import os
from collections import Counter
from contextlib import suppress
from functools import wraps

import pytest
from django.db import transaction
from django.db.models import Q
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from msgspec.structs import replace

from games.actions import PlayAction
from games.engine.draw import least_players
from games.engine.groups import largest_group
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json
from games.engine.stages import is_at_a_cut
from games.engine.swapping import opponents
from games.models import Adjustment, Outcome, Round
from games.outcomes import full_outcome, places_by
from games.reporting.board_matches import board_matches
from games.reporting.codes import set_reporting
from games.services import adjustments, boards, ending, pairs, rounds, sitting_out, stages
from games.setup import services, stage_services
from registration.models import Seat
from registration.services import attendance, consents, seats, signup
from standings.decisions.preview import Effect, carry_out, tried
from standings.history.sentences import tell
from standings.results.services import strike_out_throw
from standings.scoring.document import standings_document
from standings.scoring.rows import GENERAL
from standings.scoring.standings import score
from standings.words import title_of
from tests.factories import EventFactory, arrive, crowd, release_everyone_absent, sign_up
from tests.formats import CHESS, KNOCK_OUT, LEAGUE, SCORED_TABLES, TABLES, WORDS, enter, play_on, step, usual_result
from tests.games.reporting.cast import fresh, report_for, standing_reports
from tests.pages import at
from tests.playing import draw, evening, throw
from tests.stages import GROUPS, THREE_STAGES
from tournament.events.services import edit_event
from tournament.refusals import Refused

# More are worth trying after a change to the services: TURNIEJ_EXAMPLES=100.
EXAMPLES = int(os.environ.get("TURNIEJ_EXAMPLES", "4"))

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


def decision(**strategies):
    """An action that is previewed and then confirmed, and must do nothing that its account did not say."""

    def decorate(method):
        @wraps(method)
        def accounted(self, **arguments):
            self.do_as_told(lambda: method(self, **arguments))

        return action(**strategies)(accounted)

    return decorate


def once_for_each(state):
    """An invariant that is not tried again on a state that it has passed. A refused action leaves the same one."""

    def decorate(method):
        @wraps(method)
        def checked(self):
            if (key := (method, state(self))) not in self.passed:
                method(self)
                self.passed.add(key)

        return invariant()(checked)

    return decorate


def has_stages(hall):
    return any("stages" in own for own in hall.formats)


def has_a_crowd(hall):
    return bool(hall.extra_people)


def stamp(hall):
    return evening(hall.event).state.event.stamp


def record(hall):
    return to_json(evening(hall.event).record)


class Hall(RuleBasedStateMachine):
    done = Counter()
    client = None
    event = None

    # The settings of the two games. Among them may be `stages`.
    formats = ({}, {})
    # Beyond the usual few. With more than ten in all, and automatic draws, pairs are made early.
    extra_people = 0

    @initialize(auto_draw=either, general=either, people=st.integers(3, 7))
    def begin(self, auto_draw, general, people):
        self.savepoint, self.passed = transaction.savepoint(), set()
        auto_draw = auto_draw or bool(self.extra_people)
        self.event = EventFactory(games=2, rounds=3, minimum_games=1, auto_draw=auto_draw, general=general)
        for game, own in zip(self.event.games.all(), self.formats, strict=True):
            of_game = {name: value for name, value in own.items() if name != "stages"}
            self.event.games.filter(pk=game.pk).update(settings=of_game, stage_settings=own.get("stages", []))
        # Groups need more players.
        more = 3 * has_stages(self) + self.extra_people
        services.edit_game(game=self.game(0), actor=None, boards=2, seat_limit=6 + more)
        crowd(self.event, people + more)
        set_reporting(event=self.event, actor=None, on=True)
        rounds.draw_first_rounds(event=self.event, actor=None)
        if self.extra_people:
            self.play(which=0, count=5)

    def game(self, n):
        return pick(self.event.games.all(), n)

    def person(self, n):
        return pick(self.event.people.all(), n)

    def do_as_told(self, act):
        # Every other match under way has a report waiting.
        for sitting in board_matches(fresh(self.event))[::2]:
            report_for(self.event, sitting.match.pk)
        effect, would_ask = tried(
            self.event, None, act, lambda account: (Effect(account), account.goes_beyond(())), even_if_locked=False
        )
        before, last_entry = evening(self.event), self.event.history.latest("pk").pk
        reported = [sitting for sitting in board_matches(fresh(self.event)) if sitting.reports]
        assert carry_out(self.event, None, act, lambda account: Effect(account).mark == effect.mark)
        after, names, standing = evening(self.event), before.state.names(), standing_reports(self.event)
        results = self.event.history.filter(pk__gt=last_entry, action=PlayAction.RESULT)
        entered = {entry.data["match"] for entry in results}

        def was_told(*parts):
            return would_ask and any(all(part in line for part in parts) for line in effect.consequences)

        playing = [(m.game, m.round, set(m.facts.players)) for m in after.state.open_matches if m.board]
        for match in before.state.open_matches:
            goes_on = any(now[:2] == match[1:3] and now[2].issuperset(match.facts.players) for now in playing)
            if match.board and not goes_on and match.pk not in entered:
                assert was_told("will be stopped", *(names[player] for player in match.facts.players))
        for sitting in reported:
            if sitting.reports[0] not in standing and sitting.match.pk not in entered:
                assert was_told(f"{sitting.game.label}, board {sitting.board}:", "will be dropped")
        for of in filter(before.standings.is_settled, before.standings.classifications):
            was, now = ({(r.place, r.player) for r in one.standings.podium_of(of)} for one in (before, after))
            if was != now:
                title = "" if of == GENERAL else title_of(after, of)
                assert was_told(title, "The podium") or was_told(f"{title} is won by")
        for position, (old, new) in enumerate(zip(before.record.games, after.record.games, strict=True)):
            if is_at_a_cut(old) and is_at_a_cut(new) and old.reached == new.reached:
                was, now = (one.standings.games[position].stages[old.reached].through for one in (before, after))
                assert all(any(names[player] in line for line in effect.consequences) for player in was ^ now)

    @action(here=either)
    def newcomer(self, here):
        (arrive if here else sign_up)(self.event)

    @decision(who=index, service=st.sampled_from([attendance.check_in, attendance.undo_check_in, attendance.cancel]))
    def door(self, who, service):
        service(person=self.person(who), actor=None)

    @decision(who=index, game=st.none() | index, leaves=either)
    def leave_or_return(self, who, game, leaves):
        if game is None:
            (attendance.go_home if leaves else attendance.come_back)(person=self.person(who), actor=None)
        else:
            service = attendance.leave_games if leaves else attendance.return_to_games
            service(person=self.person(who), actor=None, games=[self.game(game)])

    @decision(who=index, games=st.lists(index, min_size=1, max_size=2))
    def change_games(self, who, games):
        seats.change_games(person=self.person(who), actor=None, games={self.game(game) for game in games})

    @decision(who=index, disqualified=either, exempt=either)
    def judge(self, who, disqualified, exempt):
        attendance.set_disqualified(person=self.person(who), actor=None, disqualified=disqualified)
        signup.edit_person(person=self.person(who), actor=None, exempt=exempt)

    @decision(who=index)
    def withdraw_consent(self, who):
        consents.withdraw_consent(person=self.person(who), actor=None, kind="organising")

    @action()
    def release_no_shows(self):
        release_everyone_absent(self.event)

    @decision(who=index, away=either)
    def step_out(self, who, away):
        boards.set_away(person=self.person(who), actor=None, away=away)

    @decision(game=index, count=st.integers(1, 3), paused=either, hall=either)
    def rearrange(self, game, count, paused, hall):
        services.edit_game(game=self.game(game), actor=None, boards=count, paused=paused and not hall)
        edit_event(event=self.event, actor=None, hall_paused=paused and hall)

    @decision(game=index, board=st.integers(1, 3), closed=either)
    def close_a_board(self, game, board, closed):
        boards.set_board_closed(game=self.game(game), actor=None, board=board, closed=closed)

    @precondition(has_a_crowd)
    @decision(automatic=either)
    def switch_automatic_draws(self, automatic):
        edit_event(event=self.event, actor=None, auto_draw=automatic)

    @precondition(has_a_crowd)
    @decision(game=index, count=st.integers(1, 3))
    def set_rounds(self, game, count):
        services.edit_game_rules(game=self.game(game), actor=None, rounds=count)

    @action(game=index)
    def draw_round(self, game):
        draw(self.game(game))

    @decision(game=index)
    def undo_draw(self, game):
        if self.game(game).stages.filter(Q(seeded=True) | Q(groups__gt=0, rounds=None)):
            stages.undo_stage(game=self.game(game), actor=None)
        else:
            rounds.undo_draw(game=self.game(game), actor=None, number=self.game(game).rounds.count())

    @action(count=st.integers(1, 4) | st.just(50))
    def play_everything(self, count):
        play_on(self.event, count)

    @action(which=index, count=st.integers(1, 4))
    def play(self, which, count):
        for _match in range(count):
            play = evening(self.event).state
            row = pick(play.open_matches, which)
            enter(self.event, row, usual_result(row, play.rules_in(row), play.present(row)))

    @decision(
        which=index, outcome=st.sampled_from([Outcome.OPEN] * 6 + Outcome.values), merits=st.lists(st.integers(0, 2))
    )
    def correct(self, which, outcome, merits):
        row = pick(evening(self.event).state.matches, which)
        if row.facts.is_table and outcome != Outcome.OPEN:
            places = places_by(dict(zip(row.facts.players, merits, strict=False)))
            outcome = full_outcome(replace(row.facts, places=places, scores=None))
        enter(self.event, row, outcome)

    @decision(game=index, who=index, points=st.sampled_from([None, 0, 0.5]))
    def sit_out(self, game, who, points):
        play, player = evening(self.event).state, self.person(who).number
        number = sitting_out.round_to_sit_out(play, game % 2, player) or 1
        sitting_out.sit_out(game=self.game(game), actor=None, player=player, number=number, points=points)

    @decision(which=index, who=index, swaps=either)
    def reseat(self, which, who, swaps):
        play = evening(self.event).state
        table = pick((match for match in play.open_matches if match.facts.is_table), which)
        player, instead_of = pick(sorted(play.in_play[table.game]), who), table.facts.players[0] if swaps else None
        pairs.reseat(game=play.games[table.game], actor=None, player=player, table=table.pk, instead_of=instead_of)

    @decision(which=index, one=index, other=index)
    def swap(self, which, one, other):
        round_, play = (
            pick(Round.objects.filter(matches__outcome="open", matches__is_table=False), which),
            evening(self.event).state,
        )
        drawn = play.record.games[play.position(round_.game)].rounds[round_.number - 1]
        one, other = pick(opponents(drawn), one), pick(opponents(drawn), other)
        pairs.swap_players(round_=round_, actor=None, one=one, other=other, seen=opponents(drawn)[one])

    @precondition(has_stages)
    @action(game=index)
    def play_into_the_next_stage(self, game):
        played = evening(self.event).record.games[game % 2]
        later = pick(range(played.reached + 1, len(played.stages)), 0)
        while evening(self.event).record.games[game % 2].reached < later and step(self.event):
            pass

    @precondition(has_stages)
    @decision(game=index, one=index, other=index)
    def swap_entrants(self, game, one, other):
        seen = evening(self.event).record.games[game % 2].stage.entrants
        stages.swap_entrants(game=self.game(game), actor=None, one=pick(seen, one), other=pick(seen, other), seen=seen)

    @decision(game=index, who=index, stage=st.integers(0, 1), points=st.sampled_from([-3, 0.5, 4]), mistaken=either)
    def adjust(self, game, who, stage, points, mistaken):
        values = {"player": self.person(who).number, "stage": stage, "points": points, "reason": "Kara", "seen": 0}
        adjustments.adjust(game=self.game(game), actor=None, **values)
        if mistaken:
            adjustments.strike_out_adjustment(event=self.event, actor=None, pk=Adjustment.objects.earliest("pk").pk)

    @precondition(has_stages)
    @decision(
        game=index, stage=index, change=st.sampled_from([{"rounds": 1}, {"rounds": 3}, {"field": 3}, {"groups": 3}])
    )
    def edit_a_stage(self, game, stage, change):
        edited = self.game(game).stage_settings
        pick(edited, stage).update(change)
        stage_services.set_stages(game=self.game(game), actor=None, stages=edited)

    @action(game=index)
    def latecomer_plays_the_bye_holder(self, game):
        arrive(self.event)
        offer = pick(pairs.opponent_offers(evening(self.event).state, game % 2), game)
        opponent, latecomer = offer.pair
        pairs.pair_with_opponent(
            game=self.game(game), actor=None, number=offer.round, latecomer=latecomer, opponent=opponent
        )

    @decision(game=index, ends=either)
    def end_or_reopen(self, game, ends):
        (ending.end_game if ends else ending.reopen_game)(game=self.game(game), actor=None)

    @action(which=index, mistyped=either)
    def throw_dice(self, which, mistyped):
        tie = pick(evening(self.event).standings.ties, which)
        throw(self.event, None if tie.game is None else self.game(tie.game), {p: p % 3 + 1 for p in tie.players})
        if mistyped:
            strike_out_throw(throw=self.event.throws.last(), actor=None)

    @once_for_each(stamp)
    def the_export_is_a_sound_record_that_scores_as_shown(self):
        # Reading refuses a record with someone twice in a round.
        scored = standings_document(score(read_record(to_json(evening(self.event).record).encode())))
        shown = json.loads(self.client.get(at("standings_json", self.event)).content)
        present = set(self.event.people.filter(checked_in=True).values_list("number", flat=True))
        scored["general"] = [row for row in scored["general"] if row["player"] in present]
        assert scored == {key: shown[key] for key in scored}

    @once_for_each(stamp)
    def an_early_pair_that_was_never_called_is_still_founded(self):
        now = evening(self.event)
        for row in now.state.open_matches:
            game = now.record.games[row.game]
            if row.round > game.rounds_drawn:
                self.done["early pair"] += 1
                if row.provisional:
                    assert (now.state.present(row), row.board) == (list(row.facts.players), None)
                    assert len({now.standings.games[row.game].rows[player].points for player in row.facts.players}) == 1
                    assert all(set(row.facts.players).isdisjoint(m.players) for m in game.open_before_the_draw())
        assert all(game.stage.partial_round.matches for game in now.record.games if game.stage.partial_round)

    @once_for_each(stamp)
    def no_limit_is_passed_and_nobody_waits_for_a_free_seat(self):
        game = self.game(0)
        held = Counter(Seat.objects.filter(game=game).values_list("status", flat=True))
        assert held["seated"] <= game.seat_limit
        assert game.ended or not held["waiting"] or held["seated"] == game.seat_limit

    @once_for_each(stamp)
    def nobody_is_at_two_boards_and_no_board_stands_free_in_vain(self):
        play = evening(self.event).state
        at_boards = [match for match in play.open_matches if match.board]
        busy = [player for match in at_boards for player in play.present(match)]
        away = {number for number, person in play.people.items() if person.away}
        assert len(busy) == len(set(busy) - away)
        assert all(len(play.present(match)) > 1 for match in at_boards)
        for match in play.open_matches:
            game, players = play.games[match.game], set(play.present(match))
            used = {other.board for other in at_boards if other.game == match.game}
            is_ready = len(players) > 1 and players.isdisjoint([*away, *busy])
            # Tables hold their players, and sides are played round by round; but something must go on.
            may_wait = at_boards and any(played.stage.rules.says_who_starts for played in play.record.games)
            is_held = not (match.interrupted or players.isdisjoint(play.caller.held_for_a_board))
            if is_ready and not (is_held or match.board or game.paused or play.event.hall_paused or may_wait):
                assert used >= set(game.open_boards)

    @once_for_each(record)
    def the_evening_can_still_reach_final_results(self):
        # Ending the rounds is the short way out, tried after each step. Every round is played out at the end.
        with transaction.atomic():
            for game in self.event.games.exclude(stages__seeded=True):
                try:
                    ending.end_game(game=game, actor=None)
                except Refused:
                    # A later stage with no result is taken back and removed, as the refusal says.
                    stages.undo_stage(game=game, actor=None)
                    stage_services.set_stages(game=game, actor=None, stages=game.stage_settings[: game.stages.count()])
                    ending.end_game(game=game, actor=None)
            assert play_on(self.event).standings.final
            transaction.set_rollback(True)

    def teardown(self):
        if self.event is None:
            return
        try:
            now = play_on(self.event)
            for position, (game, table) in enumerate(zip(now.state.games, now.standings.games, strict=True)):
                if not table.finished:
                    played = now.record.games[position]
                    assert largest_group(now.record, played) < least_players(played)
                    ending.end_game(game=game, actor=None)
            assert play_on(self.event).standings.final
            self.the_export_is_a_sound_record_that_scores_as_shown()
            assert all(told.sentence for told in tell(self.event, self.event.history.all()))
        finally:
            transaction.savepoint_rollback(self.savepoint)


def play_evenings(until, **limits):
    """Hypothesis draws on the source's constants, so any change can make a seed try little. Then the next is played."""
    for number in range(5):
        run_state_machine_as_test(seed(number)(Hall), settings=settings(**limits))
        if until(Hall.done):
            return
    pytest.fail(f"too few kinds of action ever succeeded: {Hall.done}")


@pytest.mark.django_db
@pytest.mark.parametrize(
    "formats",
    [
        ({}, {"pairing": "lots"}),
        (CHESS | {"rounds": 1, "finalists": 4, "third_place": True}, LEAGUE),
        (TABLES | {"rounds": 2, "finalists": 4}, KNOCK_OUT),
        (SCORED_TABLES | {"table_size": 3, "rounds": 2}, WORDS | {"pairing": "lots", "rounds": 2, "finalists": 3}),
        (
            CHESS | {"stages": [GROUPS, KNOCK_OUT | {"field": 4}]},
            {"stages": [{"pairing": "lots", "rounds": 2, "groups": 2}, {"pairing": "double_knock_out", "field": 3}]},
        ),
        (
            {"stages": THREE_STAGES},
            TABLES
            | {
                "stages": [
                    {"rounds": 1, "groups": 2},
                    {"pairing": "lots", "rounds": 2, "field": 5, "least_at_table": 3},
                ]
            },
        ),
    ],
    ids=[
        "swiss and lots",
        "finals and all-play-all",
        "tables and a knock-out",
        "scores by lots",
        "groups and brackets",
        "three stages and tables",
    ],
)
def test_nothing_that_happens_in_the_hall_leads_to_a_dead_end(client, formats):
    Hall.client, Hall.formats, Hall.extra_people, Hall.done = client, formats, 0, Counter()
    play_evenings(lambda done: len(done) >= 14, max_examples=EXAMPLES, stateful_step_count=25)


@pytest.mark.django_db
def test_nor_does_anything_that_meets_an_early_pair(client):
    Hall.client, Hall.formats, Hall.extra_people, Hall.done = client, ({}, {"rounds": 2, "finalists": 2}), 9, Counter()
    play_evenings(lambda done: done["early pair"], max_examples=EXAMPLES // 2, stateful_step_count=15)
