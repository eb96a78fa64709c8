"""A built-in game's name follows the reader on every page and printout, and nowhere else."""

import io

import pytest
from python_calamine import load_workbook

from games.services.ending import end_game
from games.setup.services import edit_game
from tests.factories import EventFactory, crowd
from tests.pages import at, read
from tests.playing import draw, play_game, play_round, play_to_the_end

PAGES = [
    *[(route,) for route in ("public", "screen", "rankings", "screens", "protocol", "results_csv", "results_xlsx")],
    *[(route,) for route in ("pairings", "fallback_sheet", "check_in_list", "diplomas")],
    ("public_game", 1),
    ("player", 1),
]
POLISH, ENGLISH = ("Chińczyk", "Warcaby", "Młynek", "Kółko"), ("Ludo", "Draughts", "Nine men", "Noughts")


@pytest.fixture
def event(db):
    event = EventFactory(rounds=2)
    event.games.update(name_edited=False)
    crowd(event, 2)
    return event


def words(client, event, page, language):
    response = client.get(at(page[0], event, *page[1:]), headers={"Accept-Language": language})
    if page == ("results_xlsx",):
        book = load_workbook(io.BytesIO(response.getvalue()))
        return str([(name, book.get_sheet_by_name(name).to_python()) for name in book.sheet_names])
    return response.getvalue().decode()


@pytest.mark.parametrize("finished", [False, True])
def test_pages_and_printouts_are_in_one_language(event, organiser, finished):
    won, cut_short, cancelled, last = event.games.all()
    play_game(won)
    play_round(cut_short)
    end_game(game=cut_short, actor=None)
    end_game(game=cancelled, actor=None)
    draw(last)
    if finished:
        play_to_the_end(event)
    for page in [*PAGES, ("rules_cards",), ("consent_form",)]:
        for language, own, foreign in (("en", ENGLISH, POLISH), ("pl", POLISH, ENGLISH)):
            shown = words(organiser, event, page, language)
            assert own[0] in shown, page
            assert [name for name in foreign if name in shown] == [], page
    assert organiser.get(at("standings_json", event)).json()["games"][0]["name"] == "Chińczyk"


def test_a_renamed_game_keeps_its_name_in_every_language(event, organiser):
    edit_game(game=event.games.first(), actor=None, name="Ludo")
    play_to_the_end(event)
    for page in PAGES:
        shown = words(organiser, event, page, "pl")
        assert ("Ludo" in shown, "Chińczyk" in shown) == (True, False), page


def test_the_rules_follow_the_name_and_not_the_icon(event, organiser):
    ludo, draughts, *_others = event.games.all()
    edit_game(game=ludo, actor=None, name="Szachy")
    edit_game(game=draughts, actor=None, kind="ludo")
    cards = read(organiser, "rules_cards", event)
    for page in (cards, read(organiser, "public_game", event, 1), read(organiser, "public_game", event, 2)):
        assert "Every six earns" not in page
    assert all("If you can capture" in page for page in (cards, read(organiser, "public_game", event, 2)))
