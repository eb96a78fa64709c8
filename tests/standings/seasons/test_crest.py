from tests.pictures import give_branding
from tests.standings.seasons.cast import ANNA, BARTEK, CELINA, at, played, season_of
from tournament.events.services import edit_event


def test_the_projector_has_the_latest_events_branding_while_that_event_is_public(client, db):
    events = [played(name, ANNA, BARTEK, CELINA) for name in ("Styczeń", "Luty")]
    for event in events:
        give_branding(event, logos=1, funding=f"Fundusz {event.name}")
    address = at("season_screen", season_of(*events))

    page = client.get(address).text
    assert ('class="crest"' in page, "Fundusz Luty" in page, "Fundusz Styczeń" in page) == (True, True, False)
    edit_event(event=events[1], actor=None, public_pages=False)
    assert "Fundusz" not in client.get(address).text
