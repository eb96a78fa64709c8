import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from registration.models import Rulebook
from registration.privacy.erasure import erase_person
from registration.terms.services import edit_wordings, remove_rulebook, save_rulebook
from registration.terms.wording import wordings
from tests.factories import EventFactory, sign_up
from tests.pages import at, read, submit

PDF = b"%PDF-1.4\n\x00\xff the rules"


@pytest.fixture
def event(db):
    return EventFactory(signup_open=True)


def test_a_pdf_is_what_people_open_and_accept(event, organiser, client):
    assert "full rulebook" not in read(client, "sign_up", event)
    submit(organiser, "rulebook_settings", event, file=SimpleUploadedFile("Regulamin żaków.pdf", PDF))
    response = client.get(at("rulebook", event))
    assert (response.getvalue(), response["Content-Type"]) == (PDF, "application/pdf")
    person = sign_up(event)
    assert "(Regulamin żaków.pdf, added on" in person.consents.get(kind="rules").wording
    for address in (at("sign_up", event), f"/my/{person.token}/"):
        assert f'href="{at("rulebook", event)}"' in client.get(address).text
    event.refresh_from_db()
    assert event.rulebook.get_deferred_fields() == {"pdf"}


def test_a_link_replaces_the_file_and_can_be_removed(event, organiser, client):
    submit(organiser, "rulebook_settings", event, file=SimpleUploadedFile("a.pdf", PDF))
    submit(organiser, "rulebook_settings", event, link="example.org/regulamin")
    assert client.get(at("rulebook", event)).url == "https://example.org/regulamin"
    assert bytes(Rulebook.objects.get().pdf) == b""
    submit(organiser, "rulebook_settings", event, remove="yes")
    assert client.get(at("rulebook", event)).status_code == 404


def upload(event, name):
    save_rulebook(event=event, actor=None, file_name=name, pdf=PDF + name.encode())


@pytest.mark.parametrize("wording", ["", "Znam zasady."], ids=["standard", "naming no version"])
def test_a_version_is_kept_for_as_long_as_a_consent_refers_to_it(event, organiser, wording):
    edit_wordings(event=event, actor=None, texts={"rules": wording})
    upload(event, "first.pdf")
    person = sign_up(event)
    upload(event, "unread.pdf")
    upload(event, "third.pdf")
    sign_up(event, first_name="Ola")
    remove_rulebook(event=event, actor=None)
    first, third = event.earlier_rulebooks.order_by("pk")
    assert organiser.get(at("earlier_rulebook", event, first.pk)).getvalue() == PDF + b"first.pdf"
    assert at("earlier_rulebook", event, third.pk) in organiser.get(at("rulebook_settings", event)).text
    assert organiser.get(at("earlier_rulebook", EventFactory(), first.pk)).status_code == 404
    erase_person(person=person, actor=None)
    assert list(event.earlier_rulebooks.all()) == [third]


def test_a_form_opened_before_the_change_keeps_the_version_that_it_showed(event, organiser):
    upload(event, "first.pdf")
    shown = wordings(event)
    upload(event, "second.pdf")
    assert "first.pdf" not in read(organiser, "rulebook_settings", event)
    sign_up(event, shown=shown)
    upload(event, "third.pdf")
    assert "first.pdf" in read(organiser, "rulebook_settings", event)


@pytest.mark.parametrize(
    ("content", "link", "message"),
    [
        (b"PK a Word file", "", "not a PDF"),
        (PDF * 600_000, "", "up to 10 MB"),
        (PDF, "example.org", "one of the two"),
        (None, "", "one of the two"),
        (None, "javascript:alert(1)", "valid URL"),
        (None, "ftp://example.org/a", "valid URL"),
    ],
    ids=["not a PDF", "too large", "both", "neither", "script", "ftp"],
)
def test_anything_else_is_refused_with_its_cause(event, organiser, content, link, message):
    file = SimpleUploadedFile("a.pdf", content) if content else ""
    assert message in submit(organiser, "rulebook_settings", event, file=file, link=link)
    assert not Rulebook.objects.exists()
