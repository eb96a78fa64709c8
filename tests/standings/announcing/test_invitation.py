import io
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from PIL import Image

from tests.factories import EventFactory, crowd, sign_up
from tests.pages import at, read
from tests.pictures import give_branding
from tests.playing import draw
from tournament.web.templatetags import qr_code

PAGES = ["poster", "invitation_post", "public"]


@pytest.fixture
def event(db):
    event = EventFactory(
        name="Zima <b>& gry</b>",
        starts_at=datetime(2087, 2, 15, 16, tzinfo=UTC),
        signup_deadline=datetime(2087, 2, 10, 11, tzinfo=UTC),
        place="Sala lustrzana",
        contact="biuro@example.pl",
        fee=20,
    )
    event.categories.create(name="Juniorzy", max_age=12, fee=5)
    return event


@pytest.mark.parametrize("route", PAGES)
def test_every_form_of_it_says_what_was_typed(organiser, event, route):
    page = read(organiser, route, event)

    facts = ["15 February 2087, 17:00", "Sala lustrzana", "Warcaby", "Juniorzy (age 0–12)", "PLN 20 (Juniorzy: PLN 5)"]
    assert [fact for fact in [*facts, "biuro@example.pl", "10 February, 12:00"] if fact not in page] == []
    assert "<b>& gry" not in organiser.get(at(route, event)).text


@pytest.mark.parametrize(
    ("address", "changes", "leads_to"),
    [
        ("", {"signup_open": True}, None),
        ("http://192.168.1.5:8000", {"signup_open": True}, None),
        ("https://turniej.test", {"signup_open": True}, "sign_up"),
        ("https://turniej.test", {"signup_open": True, "signup_deadline": datetime(2020, 1, 1, tzinfo=UTC)}, "public"),
        ("https://turniej.test", {}, "public"),
        ("https://turniej.test", {"public_pages": False}, None),
    ],
)
def test_the_code_is_only_for_an_address_that_will_work(organiser, event, settings, address, changes, leads_to):
    settings.PUBLIC_URL, settings.HTTPS = address, address.startswith("https")
    type(event).objects.update(**changes)

    page = organiser.get(at("poster", event)).text

    assert qr_code(address + at(leads_to, event)) in page if leads_to else 'class="qr"' not in page


def test_the_front_page_stops_inviting_once_play_begins(client, event):
    crowd(event, 2)
    draw(event.games.first())

    assert "Entry fee" not in read(client, "public", event)


@pytest.mark.parametrize("games", [0, 1, 4])
def test_the_picture_is_drawn_from_however_little_there_is(organiser, games):
    event = EventFactory(games=games)
    if games:
        give_branding(event)

    picture = Image.open(io.BytesIO(organiser.get(at("invitation_picture", event)).getvalue()))

    assert (picture.format, picture.size) == ("PNG", (1080, 1350))


@pytest.mark.parametrize(
    ("days", "empty", "with_people"),
    [
        (28, "Tell people about it 28 days to go", "Take sign-ups"),
        (0, "Begin with the players", "Check people in"),
        (None, "Begin with the players", "Check people in"),
    ],
)
def test_the_overview_follows_the_calendar(organiser, days, empty, with_people):
    event = EventFactory(starts_at=None if days is None else timezone.localtime() + timedelta(days))
    assert empty in read(organiser, "home", event)

    sign_up(event)

    assert with_people in read(organiser, "home", event)


@pytest.mark.parametrize(("days", "ticked"), [(28, False), (0, True)])
def test_someone_registered_before_the_day_is_not_checked_in_by_default(organiser, days, ticked):
    event = EventFactory(starts_at=timezone.localtime() + timedelta(days))

    assert organiser.get(at("new_person", event)).context["form"]["check_in"].value() is ticked
