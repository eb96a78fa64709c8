import re
from datetime import timedelta
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone, translation

from registration.models import Consent
from registration.privacy.erasure import erase_person
from registration.requirements import in_force
from tests.factories import EventFactory, sign_up
from tests.registration.importing.helpers import DRAUGHTS, LUDO, located, sample, xlsx


def upload(client, event, content):
    return client.post(reverse("import", args=[event.slug]), {"file": SimpleUploadedFile("lista", content)})


def press(client, preview, button="", do="", typed=None, **changes):
    """Posts the preview as a browser would. Fields to change are named by the start of their label.

    `do` is a row's button, and `typed` what is changed in the open row's form.
    """
    form = preview.context["form"]
    data = {"content": form.content, "key": form.key, form.corrections.name: form.corrections.carried}
    data["answered"] = form.answered
    if form.admit_short:
        data["admit_short"] = "on"
    if row := form.corrections.open_form:
        data[f"{form.corrections.name}-open"] = row.listed.key
        data |= {field.html_name: (typed or {}).get(field.name, field.value()) or "" for field in row}
        data = {name: value for name, value in data.items() if value}
    data |= {"do": do} | {field.name: field.value() for field in form if field.value()}
    for label, value in changes.items():
        data[next((field.name for field in form if field.label.startswith(label)), label)] = value
    if button:
        data[button] = re.search(rf'name="{button}" value="(\w+)"', preview.text)[1]
    return client.post(preview.request["PATH_INFO"], data)


def names(event):
    return [person.name for person in event.people.all()]


def test_nothing_is_saved_or_kept_until_the_preview_is_confirmed(door, event):
    session = dict(door.session)

    preview = upload(door, event, sample("clerk-cp1250.csv"))

    assert "Bąk-Wróbel" in preview.text
    assert "1 (a title), 3 (headings), 11–13 (not filled in), 14 (a total)" in preview.text
    assert (names(event), dict(door.session)) == ([], session)
    assert "no-store" in preview["Cache-Control"]
    assert press(door, preview, "confirm").url == reverse("people", args=[event.slug])
    assert len(names(event)) == 7


def test_the_preview_asks_before_it_takes_consents_from_an_xls(door, event):
    preview = upload(door, event, sample("plain.xls"))
    assert "Should the consents be taken" in preview.text
    assert [new.signup.members[0].consents for new in preview.context["outcome"].newcomers] == [[]] * 7

    press(door, press(door, preview, Struck="yes"), "confirm")

    assert "organising" in in_force(event.people.first())


def test_a_double_click_adds_nobody_twice(door, event):
    preview = upload(door, event, sample("plain.csv"))

    assert [press(door, preview, "confirm").status_code for _ in range(2)] == [302, 302]
    assert len(names(event)) == 7


def test_pasted_rows_are_shown_as_text(door, event):
    pasted = "Imię\tNazwisko\tGry\tRODO <u>\r\n<i>Iga\tŻak\t<u>Go\t<i>"

    preview = door.post(reverse("import", args=[event.slug]), {"pasted": pasted})

    assert "&lt;i&gt;Iga" in preview.text
    assert not re.search("<i>|<u>", preview.text)


def test_a_correction_is_previewed_before_it_is_saved(door, event):
    preview = upload(door, event, "Imię;Nazwisko;Gry;Podpis\nIga;Żak;all;x".encode())

    corrected = press(door, preview, "confirm", D="organising")
    assert "Something has changed since the preview" in corrected.text
    assert names(event) == []

    press(door, corrected, "confirm")
    assert list(in_force(event.people.get())) == ["organising"]


def test_columns_that_were_not_found_can_be_named(door, event):
    preview = upload(door, event, b"Li;Wei;all")
    assert "No columns with the first name and surname" in preview.text

    press(door, press(door, preview, A="last_name", B="first_name"), "confirm")

    assert names(event) == ["Wei Li"]


def test_the_encoding_can_be_corrected(door, event):
    preview = upload(door, event, "Full name;Games\nSøren Ibáñez;all".encode("cp1252"))

    press(door, press(door, preview, Encoding="cp1252"), "confirm")

    assert names(event) == ["Søren Ibáñez"]


def test_trying_a_wrong_encoding_does_not_lose_the_list(door, event):
    preview = press(door, upload(door, event, sample("typed-utf16.txt")), Encoding="cp1250")

    assert "cannot be read in that encoding" in preview.text
    assert "Razemski" in preview.text


def test_another_sheet_is_read_by_its_own_headings(door, event):
    first, second = [["Imię", "Nazwisko", "Gry"], ["Iga", "Żak", "all"]], [["Gry", "Full name"], ["all", "Jan Kot"]]
    preview = upload(door, event, xlsx(A=first, B=second))

    press(door, press(door, preview, Sheet="B"), "confirm")

    assert names(event) == ["Jan Kot"]


def test_an_answer_and_an_exception_bring_rows_in(organiser, event):
    preview = upload(organiser, event, sample("problems.csv"))

    assert [press(organiser, preview, "confirm", Which="-", admit_short="on").status_code for _ in range(2)] == [
        302,
        302,
    ]

    assert names(event) == ["Anna Nowak", "Piotr Lis", "Ewa Duda", "Paweł Król", "Anna Nowak"]


def test_an_answer_does_not_hide_what_someone_else_changed(door, event):
    preview = upload(door, event, "Imię;Nazwisko;Gry\nIga;Żak;all\nJan;Kot;all, szachy".encode())
    sign_up(event, first_name="Iga", last_name="Żak")

    assert "Something has changed since the preview" in press(door, preview, "confirm", Which="-").text
    assert names(event) == ["Iga Żak"]


def test_a_list_that_waits_wholly_for_an_answer_is_not_lost_without_one(door, event):
    preview = press(door, upload(door, event, "Imię;Nazwisko;Gry\nJan;Kot;all, szachy".encode()), "confirm")
    assert "No row can be imported yet" in preview.text

    press(door, preview, "confirm", Which="-")
    assert names(event) == ["Jan Kot"]


def test_a_cause_is_told_once_and_decided_for_all_its_rows(door, event):
    rows = "Iga;Żak;all;rezygnacja\nJan;Kot;all;rezygnacja\nOla;Lis;szachy;\nEwa;Bór;szachy;"
    preview = upload(door, event, f"Imię;Nazwisko;Gry;Uwagi\n{rows}".encode())
    assert preview.text.count("This may be a resignation") == preview.text.count("“szachy” is not one of") == 1
    assert 'value="import:2,3"' in preview.text

    press(door, press(door, preview, do="import:2,3"), "confirm")
    assert names(event) == ["Iga Żak", "Jan Kot"]


def test_a_long_list_shows_its_later_clean_rows_on_request_and_imports_them_all(door, event, monkeypatch):
    monkeypatch.setattr("registration.importing.pages.sections.FIRST_ROWS", 1)
    preview = upload(door, event, "Imię;Nazwisko;Gry;Telefon\nIga;Żak;all;\nJan;Kot;all;\nOla;Lis;all;12".encode())

    assert re.findall(r'id="row-(\d)"', preview.text) == ["2", "4"]
    assert "Import 3 sign-ups" in preview.text
    assert re.findall(r'id="row-(\d)"', press(door, preview, do="all-rows").text) == ["2", "3", "4"]
    press(door, preview, "confirm")
    assert len(names(event)) == 3


def test_the_door_is_not_offered_the_exception(door, event):
    assert "admit_short" not in upload(door, event, sample("problems.csv")).text


@pytest.mark.parametrize(
    ("data", "message"),
    [({}, "choose a file or paste"), ({"pasted": "%PDF"}, "not a list"), ({"content": "ż"}, "The list is empty")],
)
def test_a_refusal_names_its_cause_on_the_upload_page(door, event, data, message):
    assert message in door.post(reverse("import", args=[event.slug]), data).text


def test_a_locked_event_takes_no_import(door, event):
    preview = upload(door, event, sample("plain.csv"))
    event.locked = True
    event.save()

    assert "The results are locked" in unescape(press(door, preview, "confirm").text)
    assert names(event) == []


@pytest.mark.parametrize("route", ["import", "import_template", "people_export"])
def test_the_desk_sees_no_contact_data(desk, event, route):
    assert desk.get(reverse(route, args=[event.slug])).status_code == 403


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_column_of_the_blank_list_is_understood(door, event, language):
    response = door.get(reverse("import_template", args=[event.slug]), headers={"Accept-Language": language})

    roles = located(response.getvalue()).layout.roles
    assert len(set(roles) - {"ignored"}) == len(roles) == 15


def facts(event):
    return [
        (
            *(p.first_name, p.last_name, p.phone, p.minor, p.guardian, p.exempt, p.hidden),
            *(p.signed_up_at.replace(microsecond=0), [seat.game.name for seat in p.seats.all()], set(in_force(p))),
        )
        for p in event.people.filter(erased=False, cancelled=False).order_by("signed_up_at", "number")
    ]


def exported_and_imported(client, event, file_format="xlsx", language="en"):
    address = reverse("people_export", args=[event.slug])
    export = client.get(address, {"format": file_format}, headers={"Accept-Language": language})
    with translation.override("en"):
        copy = EventFactory(name="Kopia")
    press(client, upload(client, copy, export.getvalue()), "confirm")
    return copy


@pytest.mark.parametrize("language", ["en", "pl"])
@pytest.mark.parametrize("file_format", ["xlsx", "csv"])
def test_the_export_imports_again_with_the_same_people(organiser, event, file_format, language):
    event.games.filter(name=DRAUGHTS).update(seat_limit=1)
    sign_up(event, first_name="=SUM(A1)", last_name='O"Neil; jr', phone="+442083661177", minor=None, consents=())
    sign_up(event, first_name="Iga Ola", minor=True, guardian="Ewa Nowak", consents=Consent.Kind.values)
    sign_up(event, games=event.games.filter(name=LUDO), exempt=True, signed_up_at=timezone.now() - timedelta(days=40))
    event.people.filter(number=2).update(hidden=True)
    erase_person(person=sign_up(event, first_name="Erased"), actor=None)
    event.people.filter(pk=sign_up(event, first_name="Cancelled").pk).update(cancelled=True)

    copy = exported_and_imported(organiser, event, file_format, language)

    assert facts(copy) == facts(event)
    assert copy.people.count() == 3


def test_an_unconfirmed_approval_does_not_come_back_as_a_confirmed_one(organiser, event):
    sign_up(event, minor=True, consents=["guardian"]).consents.update(how=Consent.How.ONLINE)

    assert in_force(exported_and_imported(organiser, event).people.get()) == {}
