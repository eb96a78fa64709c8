"""What a decision needs is on the page before the button that makes it."""

from tests.factories import sign_up
from tests.pages import read, text
from tests.registration.importing.test_views import upload


def test_an_imports_summary_counts_a_row_dropped_as_a_repeat(door, event):
    page = text(upload(door, event, "Imię i nazwisko;Gry\nAnna Nowak;Warcaby\nAnna Nowak;Warcaby\n".encode()))
    assert "Left out or repeated: 1" in page.partition("How the columns are read")[0]


def test_erasure_shows_the_name_that_it_asks_for(organiser, event):
    sign_up(event)
    assert f"The event: {event.name} Type the event's name" in read(organiser, "erasure", event)


def test_the_consent_form_has_its_notice_before_the_rules_which_may_go_overleaf(door, event):
    page = read(door, "consent_form", event)
    assert page.index("Signature") < page.index("Privacy notice") < page.index("The rules in brief")
