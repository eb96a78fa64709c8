from tests.factories import EventFactory
from tests.pages import read
from tests.standings.seasons.cast import season_of


def test_the_question_names_the_season_that_counts_the_game(organiser):
    event = EventFactory(games=2)
    counted, other = event.games.all()
    season_of(event).meetings.update(game=counted)

    assert "The season “Liga” counts this game" in read(organiser, "delete_game", event, counted.pk)
    assert "Liga" not in read(organiser, "delete_game", event, other.pk)
