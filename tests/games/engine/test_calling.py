from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from games.engine.calling import Call, Caller, GameBoards, OpenMatch

PLAYERS = range(1, 13)


def duel(key, round_, one, other, board=None):
    return OpenMatch(key, round_, (one, other), board)


def game(*matches, boards=8, minutes=10, in_play=(), undrawn=0, paused=False):
    return GameBoards(range(1, boards + 1), minutes, [duel(*match) for match in matches], in_play, undrawn, paused)


def call_matches(games, away=()):
    return Caller(games, away).calls


def called(*games, away=()):
    return [call.key for call in call_matches(games, away)]


def test_a_match_waits_while_its_player_is_at_another_board():
    draughts, morris = game((1, 1, 1, 2, 1)), game((2, 1, 1, 3), (3, 1, 4, 5))
    assert called(draughts, morris) == [3]
    assert called(game(), morris) == [2, 3]


def test_eight_of_fifteen_matches_are_called_to_eight_boards():
    calls = call_matches([game(*((key, 1, 2 * key - 1, 2 * key) for key in range(1, 16)))])
    assert calls == [Call(number, number) for number in range(1, 9)]


def test_a_board_that_was_taken_away_is_not_used_again():
    assert call_matches([game((1, 1, 1, 2, 3), (2, 1, 3, 4), (3, 1, 5, 6), boards=1)]) == [Call(2, 1)]


def test_the_player_with_most_left_to_play_goes_first():
    later = game(in_play=[4, 9], undrawn=2)
    assert called(game((1, 1, 1, 2), (2, 1, 3, 4), boards=1), later) == [2]


def test_the_game_with_most_left_for_its_boards_goes_first():
    quick, slow = game((1, 1, 1, 2), minutes=4), game((2, 1, 1, 2), minutes=15)
    assert called(quick, slow) == [2]


def test_the_match_that_holds_up_a_swiss_draw_goes_first():
    many = game((1, 1, 1, 2), (2, 1, 3, 4), (3, 1, 5, 6), in_play=range(1, 7), undrawn=1)
    last = game((4, 1, 1, 2), in_play=range(1, 7), undrawn=1)
    assert called(many, last) == [4, 2, 3]


def test_rounds_drawn_ahead_are_called_in_order():
    assert called(game((1, 2, 1, 3), (2, 2, 2, 4), (3, 1, 1, 2), (4, 1, 3, 4))) == [3, 4]


@st.composite
def halls(draw):
    keys, busy, games = count(), set(), []
    for _ in range(draw(st.integers(0, 4))):
        matches, unused = [], [1, 2, 3, 4, 5]
        for number in range(1, draw(st.integers(1, 4))):
            order = draw(st.permutations(PLAYERS))[: draw(st.integers(0, 12))]
            for a, b in zip(order[::2], order[1::2], strict=False):
                board = None
                if unused and busy.isdisjoint((a, b)) and draw(st.integers(0, 3)) == 3:
                    board = unused.pop(draw(st.integers(0, len(unused) - 1)))
                    busy.update((a, b))
                matches.append((next(keys), number, a, b, board))
        details = st.fixed_dictionaries(
            {
                "boards": st.integers(1, 4),
                "minutes": st.integers(1, 30),
                "undrawn": st.integers(0, 3),
                "paused": st.sampled_from([False, False, True]),
            }
        )
        games.append(game(*matches, in_play=PLAYERS, **draw(details)))
    return games, draw(st.sets(st.sampled_from(PLAYERS), max_size=2))


@given(halls())
def test_calls_never_clash_and_leave_no_usable_board_free(hall):
    games, away = hall
    calls = call_matches(games, away)
    boards = dict(calls)
    assert len(boards) == len(calls)
    seated = [p for g in games for m in g.matches if m.board or m.key in boards for p in m.players]
    assert len(seated) == len(set(seated))
    for own in games:
        used = [board for match in own.matches if (board := match.board or boards.get(match.key))]
        assert len(used) == len(set(used))
        has_room = not own.paused and not set(own.boards) <= set(used)
        for match in own.matches:
            if match.key in boards:
                assert (match.board, own.paused, away & {*match.players}) == (None, False, set())
                assert boards[match.key] in own.boards
            elif has_room:
                assert {*match.players} & {*seated, *away}


@given(halls())
def test_the_order_in_which_matches_are_listed_changes_nothing(hall):
    games, away = hall
    assert call_matches([g._replace(matches=g.matches[::-1]) for g in games], away) == call_matches(games, away)


def test_a_table_with_a_board_holds_its_players_until_the_last_is_free():
    duels = game((1, 1, 1, 9, 1), (2, 1, 2, 10), (3, 1, 11, 12))
    table = game(boards=1)._replace(matches=[OpenMatch(4, 1, (1, 2, 3, 4))])
    assert called(duels, table) == [3]
    assert called(game((2, 1, 2, 10)), table) == [4]
    assert called(duels, table._replace(paused=True)) == called(duels, table, away={4}) == [2, 3]


def test_a_waiting_match_is_told_who_is_in_its_way():
    duels = game((1, 1, 1, 9, 1), (2, 1, 2, 10), (3, 2, 10, 11), (5, 1, 7, 8))._replace(in_order=True)
    caller = Caller([duels, game(boards=1)._replace(matches=[OpenMatch(4, 1, (1, 2, 3))])], away={8})
    assert (caller.calls, caller.delay(1)) == ([], None)
    assert (caller.delay(4).playing, caller.delay(4).table) == ([1], 4)
    assert (caller.delay(2).playing, caller.delay(2).table) == ([], 4)
    assert (caller.delay(3).behind, caller.delay(5).away) == ([10], [8])


@given(halls())
def test_a_match_is_left_waiting_only_for_a_reason(hall):
    games, away = hall
    caller = Caller(games, away)
    boards = dict(caller.calls)
    games = [g._replace(matches=[m._replace(board=m.board or boards.get(m.key)) for m in g.matches]) for g in games]
    after = Caller(games, away)
    for delay in filter(None, (after.delay(match.key) for own in games for match in own.matches)):
        assert delay.paused or delay.away or delay.playing or not delay.board_is_free


def test_those_who_have_just_played_wait_while_others_are_ready():
    groups = game((1, 2, 1, 3), (2, 2, 5, 7), (3, 3, 9, 10), boards=2)._replace(gives_rest=True)
    assert [call.key for call in Caller([groups], just_played=[(5, 6), (1, 2)]).calls] == [3, 2]
    assert len(Caller([groups._replace(boards=(1, 2, 3))], just_played=[(5, 6), (1, 2)]).calls) == 3
