from games.services.ending import end_game
from tests.formats import CHESS, TABLES, event_of
from tests.pages import read


def test_the_rules_on_paper_leave_out_a_cancelled_game(organiser):
    event = event_of({"Szachy": CHESS, "Catan": TABLES}, players=4, rules={"general": False})
    assert "Tables of up to" in read(organiser, "consent_form", event)

    end_game(game=event.games.get(name="Catan"), actor=None)

    assert "Tables of up to" not in read(organiser, "consent_form", event)
