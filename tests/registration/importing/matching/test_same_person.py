"""What a later word changes of one person, and who is someone else."""

import pytest

from registration.forms.signup import DoorForm
from registration.importing.findings import Cause
from registration.importing.matching.services import import_people
from registration.roster import roster
from tests.factories import EventFactory, sign_up
from tests.registration.importing.helpers import DRAUGHTS, MORRIS, NOUGHTS, causes, previewed, read, sample
from tournament.models.event import random_token

EMAILS = sample("coming/16-email-changes-games.txt").decode()


def save(event, content, answers=None):
    outcome, _ = previewed(event, content, answers)
    import_people(event=event, actor=None, people=[row.listed for row in outcome.newcomers + outcome.left_out])


@pytest.mark.parametrize(
    ("more", "consents"),
    [
        ("", {"rules", "organising", "image"}),
        ("Wizerunek: nie", {"rules", "organising"}),
        ("Wycofuję zgodę na publikację zdjęć.", {"rules", "organising"}),
    ],
)
def test_a_later_email_changes_only_what_it_speaks_of(event, more, consents):
    renata = previewed(event, EMAILS + more)[0].newcomers[0].listed

    assert (renata.games, renata.minor, set(renata.consents)) == ([DRAUGHTS, MORRIS, NOUGHTS], False, consents)


def test_a_label_that_an_email_lacks_withdraws_nothing_from_someone_signed_up(event):
    first, _, rest = EMAILS.partition("\n\n")
    save(event, first)

    (renata,) = previewed(event, rest)[0].left_out

    assert [found.about for found in renata.differences] == ["games"]


@pytest.mark.parametrize(
    ("text", "phones"),
    [
        ("Rodzic: Marta Sroka\nTelefon: 600100200\n\n{olek}\n\nUczestnik: Iga Bór\nGry: all", [True, True]),
        ("{olek}\n\nUczestnik: Iga Sroka\nGry: all\n\nPozdrawiam\ntel. 600100200", [True, True]),
        ("{olek}\nTelefon: 600100200\n\nUczestnik: Iga Bór\nGry: all", [True, False]),
        ("{olek}\nTelefon: 600100200\n\nDzień dobry,\nUczestnik: Iga Sroka\nGry: all", [True, False]),
    ],
)
def test_a_parent_s_phone_serves_the_children_of_one_email(text, phones):
    people = read(text.format(olek="Uczestnik: Olek Sroka\nGry: all")).people

    assert [listed.phone == "+48600100200" for listed in people] == phones


def test_a_pupil_who_moved_up_leaves_the_old_category_and_its_seat(db):
    event = EventFactory(games=2)
    young, old, girls = (event.categories.create(name=name) for name in ("Klasy 1-3", "Klasy 4-8", "Dziewczęta"))
    for game, category in zip(event.games.all(), (young, old), strict=True):
        game.category = category
        game.save()
    save(event, "Imię i nazwisko;Klasa\nLena Czajka;3a")
    event.people.get().categories.add(girls)

    save(event, "Imię i nazwisko;Klasa\nLena Czajka;5b", {"row:2": "update"})

    lena = event.people.get()
    assert (set(lena.categories.all()), [seat.game.category for seat in lena.seats.all()]) == ({old, girls}, [old])


def test_one_known_name_on_another_class_s_sheet_is_a_question(event):
    first = "Imię i nazwisko;Gry;Klasa\nJan Nowak;all;3a\nIga Bór;all;3a"
    save(event, first)

    other, _ = previewed(event, "Imię i nazwisko;Gry;Klasa\nJan Nowak;all;3b\nOlek Sroka;all;3b")

    assert [causes(row.problems) for row in other.left_out] == [[Cause.LIKE_PERSON]]
    assert [row.section for row in previewed(event, first)[0].left_out] == ["known", "known"]


def test_a_father_and_son_are_no_duplicates_on_the_list(event):
    save(event, sample("misread/13-father-and-son.csv"))

    assert [row.duplicate for row in roster(event)] == [False, False]


@pytest.mark.parametrize(("age", "is_flagged"), [("minor", False), ("adult", True)])
def test_the_door_does_not_take_a_son_for_his_father(event, age, is_flagged):
    sign_up(event, first_name="Jan", phone="", minor=False)
    form = DoorForm(
        {"first_name": "Jan", "last_name": "Nowak", "age": age, "key": random_token()}, event, {}, may_exempt=False
    )

    assert ("another_person" in form.errors) == is_flagged
