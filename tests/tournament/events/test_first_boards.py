import pytest

from tournament.events.services import create_event


@pytest.mark.parametrize(
    ("preset", "players", "boards"),
    [("chess", 36, [18]), ("tables", 41, [11]), ("chess", 6, [8]), ("chess", None, [8]), ("evening", 60, [8] * 4)],
)
def test_a_single_game_starts_with_boards_for_everyone_expected(db, preset, players, boards):
    event = create_event(actor=None, name="Puchar", preset=preset, players=players)
    assert [game.boards for game in event.games.all()] == boards
