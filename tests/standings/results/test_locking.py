from tests.formats import CHESS, event_of, play_on
from tests.pages import read, submit


def test_a_late_correction_of_locked_results_offers_the_organiser_the_key(organiser, desk):
    event = event_of({"Gra": CHESS}, players=4, rules={"general": False})
    play_on(event)
    submit(organiser, "lock", event, locked="yes")
    match = event.games.get().matches.first()

    pages = [read(client, "correct", event, match.pk, query="outcome=open") for client in (organiser, desk)]

    assert ["Unlock the results" in page for page in pages] == [True, False]
