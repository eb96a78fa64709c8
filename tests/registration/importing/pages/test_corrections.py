"""Correcting rows in the preview, near matches and updates."""

import pytest

from registration.importing.findings import Cause
from registration.requirements import in_force
from registration.services.attendance import cancel
from registration.services.consents import withdraw_consent
from tests.factories import GAME_NAMES, sign_up
from tests.registration.importing.helpers import DRAUGHTS, LUDO, MORRIS, causes, previewed
from tests.registration.importing.pages.test_preview import names, press, upload

HEADER = "Imię;Nazwisko;Telefon;Gry;Wizerunek\n"


def preview_of(client, event, rows):
    return upload(client, event, (HEADER + rows).encode())


@pytest.fixture
def zofia(event):
    return sign_up(event, first_name="Zofia", last_name="Wilk", phone="+48600100201", consents=["organising", "image"])


def test_a_row_that_cannot_be_read_is_corrected_by_hand(door, event):
    editing = press(door, preview_of(door, event, "Iga;;6001;szachy;może"), do="edit:2")
    typed = {"last_name": "Bór", "phone": "600 100 202", "games": GAME_NAMES, "age": "minor", "consents": ["image"]}

    refused = press(door, editing, do="save", typed=typed | {"phone": "6"})
    assert "That is not a phone number" in refused.text
    assert 'value="Bór"' in refused.text
    press(door, press(door, press(door, refused, do="save", typed=typed)), "confirm")

    person = event.people.get()
    assert (person.name, person.phone, person.minor) == ("Iga Bór", "+48600100202", True)
    assert (person.seats.count(), list(in_force(person))) == (4, ["image"])


def test_what_is_typed_in_an_open_row_is_previewed_before_it_is_saved(door, event):
    editing = press(door, preview_of(door, event, "Iga;Bor;;all;"), do="edit:2")

    again = press(door, editing, "confirm", typed={"last_name": "Bór"})
    assert names(event) == []
    press(door, again, "confirm")

    assert names(event) == ["Iga Bór"]


def test_rows_are_left_out_swapped_and_put_back(door, event):
    preview = preview_of(door, event, "Wei;Li;;all;\nChen;Yu;;all;\nMin;Ho;;all;\nTai;Lu;;all;")

    for button in ("swap", "swap:3", "skip:4", "skip:5", "undo:5"):
        preview = press(door, preview, do=button)
    press(door, preview, "confirm")

    assert names(event) == ["Li Wei", "Chen Yu", "Lu Tai"]


def test_damaged_corrections_are_ignored(door, event):
    preview = preview_of(door, event, "Iga;Bór;;all;")
    form = preview.context["form"]

    for state in ("[]", "{", '{"edit:2": 5}', '{"edit:2": "row-games=Go", "row:2": "x"}'):
        page = door.post(preview.request["PATH_INFO"], {"content": form.content, form.corrections.name: state})
        assert [shown["listed"].name for shown in page.context["newcomers"]] == ["Iga Bór"], state


@pytest.mark.parametrize(
    "row",
    [
        "Zofia;Wilk;600100209",
        "Zofia;Wlik;",
        "Sofia;Wilk;",
        "Zosia;Wilk;600100201",
        "Zofia;Kos;600100201",
        "Zofia;Wilk-Kos;",
    ],
)
def test_a_corrected_name_or_phone_is_a_question(event, zofia, row):
    outcome, _ = previewed(event, f"{HEADER}{row};all;tak")

    assert [(causes(row.problems), row.person) for row in outcome.left_out] == [([Cause.LIKE_PERSON], zofia)]


def test_a_brother_and_a_namesake_beside_her_own_row_are_new(event, zofia):
    outcome, _ = previewed(
        event, HEADER + "Zofia;Wilk;600100209;all;\nZofia;Wilk;600100201;all;tak\nOlek;Wilk;600100201;all;"
    )

    assert [new.listed.row for new in outcome.newcomers] == [2, 4]


def test_another_person_is_added_once_however_often_it_is_confirmed(door, event, zofia):
    preview = press(door, preview_of(door, event, "Zofia;Wilk;600100201;all;tak"), do="another:2")

    assert [press(door, preview, "confirm").status_code for _ in range(2)] == [302, 302]
    assert names(event) == ["Zofia Wilk", "Zofia Wilk"]


def test_an_update_changes_what_was_shown_and_keeps_the_place(door, event, zofia):
    preview = preview_of(door, event, "Zofia;Wilk;600100209;chińczyk, warcaby, młynek;nie")
    assert "Phone: 600 100 201 → 600 100 209" in preview.text
    assert "Use of image: yes → no" in preview.text

    updating = press(door, preview, do="update:2")
    assert [press(door, updating, "confirm").status_code for _ in range(2)] == [302, 302]

    person = event.people.get()
    assert (person.phone, person.signed_up_at, list(in_force(person))) == (
        "+48600100209",
        zofia.signed_up_at,
        ["organising"],
    )
    assert [seat.game.name for seat in person.seats.all()] == [LUDO, DRAUGHTS, MORRIS]


@pytest.mark.parametrize("row", ["600100201;all", "600100201;szachy", "600100201;warcaby", "600100209;all"])
@pytest.mark.parametrize(("decision", "is_kept"), [("update", False), ("skip", True)])
def test_nothing_is_saved_until_a_row_that_withdraws_a_consent_is_decided(door, event, zofia, row, decision, is_kept):
    preview = preview_of(door, event, f"Zofia;Wilk;{row};nie\nJan;Kos;;all;")
    refused = press(door, preview, "confirm")
    assert [page.text.count("The list withdraws a consent of: Zofia Wilk.") for page in (preview, refused)] == [1, 1]
    assert names(event) == ["Zofia Wilk"]

    press(door, press(door, refused, do=f"{decision}:2"), "confirm")

    assert (names(event), "image" in in_force(zofia)) == (["Zofia Wilk", "Jan Kos"], is_kept)


def test_a_consent_is_not_given_while_a_like_row_takes_it_back(door, event):
    refused = press(door, preview_of(door, event, "Jan;Kos;600100202;all;tak\nJan;Koss;600100202;all;nie"), "confirm")

    assert "The list withdraws a consent of: Jan Koss." in refused.text
    assert names(event) == []


def test_a_row_that_cancels_a_sign_up_withdraws_its_consent_too(door, event, zofia):
    press(door, press(door, preview_of(door, event, "Zofia;Wilk;600100201;rezygnacja;nie"), do="resign:2"), "confirm")

    assert (event.people.get().cancelled, list(in_force(zofia))) == (True, ["organising"])


def test_someone_who_cancelled_can_still_withdraw_a_consent_and_nothing_else_changes(door, event, zofia):
    cancel(person=zofia, actor=None)
    preview = preview_of(door, event, "Zofia;Wilk;600100209;all;nie")
    assert "The list withdraws a consent of: Zofia Wilk." in preview.text

    press(door, press(door, preview, do="update:2"), "confirm")

    person = event.people.get()
    assert (person.cancelled, person.phone, list(in_force(person))) == (True, "+48600100201", ["organising"])


def test_an_old_list_neither_gives_back_a_withdrawn_consent_nor_takes_one_given_at_the_door(event, zofia):
    assert previewed(event, HEADER + "Zofia;Wilk;;all;")[0].left_out[0].differences == []

    withdraw_consent(person=zofia, actor=None, kind="image")

    assert previewed(event, HEADER + "Zofia;Wilk;;all;tak")[0].left_out[0].differences == []


def test_a_slip_within_a_list_is_a_question_with_two_answers(event):
    text = HEADER + "Jan;Kos;600100202;all;tak\nJan;Koss;600100202;all;nie"

    def people(answer):
        return [
            (new.listed.name, new.listed.consents) for new in previewed(event, text, {"row:3": answer})[0].newcomers
        ]

    assert causes(previewed(event, text)[0].left_out[0].problems) == [Cause.LIKE_ROW]
    assert people("update") == [("Jan Koss", [])]
    assert people("another") == [("Jan Kos", ["image"]), ("Jan Koss", [])]


def test_a_father_in_the_event_does_not_hide_his_son_in_the_list(event):
    sign_up(event, first_name="Jan", phone="+48600100201")

    outcome, _ = previewed(
        event, "Imię;Nazwisko;Telefon;Wiek;Gry\nJan;Nowak;600100201;12;all\nJan;Nowak;600100201;45;all"
    )

    assert [new.signup.members[0].minor for new in outcome.newcomers] == [True]


def test_namesakes_a_year_apart_are_a_question(event):
    outcome, _ = previewed(event, "Imię;Nazwisko;Wiek;Gry\nJan;Nowak;10;all\nJan;Nowak;11;all")

    assert [causes(row.problems) for row in outcome.left_out] == [[Cause.LIKE_ROW]]


def test_a_note_withdraws_a_consent_even_where_its_own_cell_is_blank(event, zofia):
    outcome, _ = previewed(event, "Imię;Nazwisko;Telefon;Gry;Wizerunek;Uwagi\nZofia;Wilk;600100201;all;;bez zdjęć")

    assert [(found.about, found.withdraws) for found in outcome.left_out[0].differences] == [("image", True)]


def test_an_update_corrects_a_name_in_both_its_parts(door, event, zofia):
    press(door, press(door, preview_of(door, event, "Zofia Maria;Wilk;600100201;all;tak"), do="update:2"), "confirm")

    assert list(event.people.values_list("first_name", "last_name")) == [("Zofia Maria", "Wilk")]
