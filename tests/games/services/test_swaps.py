import pytest

from games.services.pairs import swap_players
from tests.factories import crowd, loaded
from tests.pages import read, submit
from tests.playing import draw, pairs, rounds
from tournament.refusals import Refused


def test_the_desk_swaps_players_between_open_matches_warned_of_a_rematch(desk):
    event, game = loaded([[(1, 2, 1), (3, 4, 3)], [(1, 3), (2, 4)]], players=4)
    page = read(desk, "swap", event, game.pk, 2, 1)
    assert "Anna Nowak (1) – Bartek Lis (2) a repeat" in page
    assert "Anna Nowak (1) – Darek Sowa (4) Bartek" in page
    for _click in range(2):
        assert "are swapped" in submit(desk, "swap", event, game.pk, 2, 1, other=2, seen=3)
    assert pairs(rounds(event, game)[1]) == [(1, 4), (2, 3)]


def test_a_player_can_swap_with_the_bye(desk):
    event, game = loaded([[(1, 2, 1), 3], [(1, 3), 2]], players=3)
    assert "Celina Wrona (3) – bye a repeat" in read(desk, "swap", event, game.pk, 2, 3)
    for _click in range(2):
        submit(desk, "swap", event, game.pk, 2, 1, other=2, seen=3)
    assert (pairs(rounds(event, game)[1]), rounds(event, game)[1].byes) == ([(2, 3)], (1,))


def test_swapped_matches_keep_their_boards(event):
    crowd(event, 4)
    round_ = draw(game := event.games.first())
    (a, b), (c, d) = (match.numbers for match in game.matches.order_by("board"))
    swap_players(round_=round_, actor=None, one=a, other=c, seen=b)
    assert [(match.board, match.numbers) for match in game.matches.order_by("board")] == [(1, (c, b)), (2, (a, d))]


@pytest.mark.parametrize(
    ("other", "seen", "message"), [(5, 2, "Only players in open"), (2, 2, "two different"), (3, 6, "just changed")]
)
def test_a_swap_that_makes_no_sense_is_refused(db, other, seen, message):
    _event, game = loaded([[(1, 2), (3, 4), (5, 6, 5)]], players=6)
    with pytest.raises(Refused, match=message):
        swap_players(round_=game.rounds.get(), actor=None, one=1, other=other, seen=seen)
