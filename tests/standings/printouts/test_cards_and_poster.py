from games.setup.services import add_game, edit_game
from tests.factories import EventFactory
from tests.standings.printouts.reading import fetch, sheets, text
from tournament.web.templatetags import qr_code


def test_each_board_gets_a_numbered_card_with_its_games_rules(desk):
    event = EventFactory(games=2)
    ludo, draughts = event.games.all()
    edit_game(game=ludo, actor=None, boards=1)
    edit_game(game=draughts, actor=None, boards=2, own_rules="No huffing.", time_limit=20)

    cards = sheets(fetch(desk, event, "rules_cards"))

    assert [" ".join(card.split()[:3]) for card in cards] == ["Chińczyk Board 1", "Warcaby Board 1", "Warcaby Board 2"]
    assert "Every six earns another roll." in cards[0]
    assert "No huffing." in cards[1]
    assert "Time limit: 20 min." in cards[1]
    assert sheets(fetch(desk, event, "rules_cards", game=draughts.pk)) == cards[1:]
    assert len(sheets(fetch(desk, event, "rules_cards", **{"for": "games"}))) == 2


def test_a_game_without_rules_is_pointed_out(desk, event):
    add_game(event=event, actor=None, name="Go")

    assert "“Go” has no rules written yet" in text(fetch(desk, event, "rules_cards"))


def test_no_poster_is_offered_while_phones_cannot_reach_the_server(desk, event):
    response = fetch(desk, event, "hall_poster")

    assert sheets(response) == []
    assert "only this computer can open the pages" in text(response)
    assert "data-print" not in response.text


def test_the_poster_leads_to_the_players_page_on_the_halls_network(desk, event, settings):
    settings.PUBLIC_URL = "http://hall.test:8000"

    response = fetch(desk, event, "hall_poster")

    assert qr_code(f"http://hall.test:8000/e/{event.slug}/players/") in response.text
    assert "Wi-Fi" in text(response)
    assert "is closed now" not in text(response)


def test_the_signup_poster_warns_while_its_form_is_closed(door, event, settings):
    settings.PUBLIC_URL = "https://turniej.test"

    response = fetch(door, event, "hall_poster", **{"for": "signup"})

    assert qr_code(f"https://turniej.test/signup/{event.slug}/") in response.text
    assert "Wi-Fi" not in text(response)
    assert "is closed now" in text(response)


def test_a_closed_board_gets_no_rules_card(event, organiser):
    event.games.update(boards=3, closed_boards=[2])
    page = text(fetch(organiser, event, "rules_cards", game=event.games.first().pk))
    assert [board for board in (1, 2, 3) if f"Board {board}" in page] == [1, 3]
