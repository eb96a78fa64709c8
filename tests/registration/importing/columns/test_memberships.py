"""Categories and teams in a list."""

import pytest
from django.urls import reverse

from registration.importing.findings import Cause
from registration.roster import roster
from registration.services.categories_and_teams import add_category, add_teams
from tests.factories import EventFactory, sign_up
from tests.registration.importing.helpers import DRAUGHTS, LUDO, causes, located, previewed
from tests.registration.importing.pages.test_preview import press, upload


def with_memberships(event, categories, teams=()):
    for name, (least, most) in categories.items():
        add_category(event=event, actor=None, name=name, min_age=least, max_age=most)
    for name in teams:
        add_teams(event=event, actor=None, names=[name])
    return event


NO_BAND = (None, None)
CATEGORIES = {
    "Do 12 lat": (None, 12),
    "Seniorzy": (60, None),
    "Kobiety": NO_BAND,
    "Klasa 4a": NO_BAND,
    "4b, 4c": NO_BAND,
}


@pytest.fixture
def school(event):
    return with_memberships(event, CATEGORIES, ["SP 1", "SP 2"])


def memberships(outcome):
    return [
        ([c.name for c in new.signup.categories], new.signup.team and new.signup.team.name) for new in outcome.newcomers
    ]


def test_columns_give_the_event_s_own_categories_and_teams_and_the_rest_is_asked(school):
    text = "Imię;Nazwisko;Gry;Klasa;Szkoła;Płeć\nIga;Bór;all;4 A;sp1;K\nJan;Kos;all;5b;Dwójka;M"
    answers = {"category:F:k": "Kobiety", "category:F:m": "-", "category:D:5b": "-", "team:E:dwojka": "SP 2"}

    (asked, questions), (answered, _) = previewed(school, text), previewed(school, text, answers)

    assert (memberships(asked), set(questions)) == ([(["Klasa 4a"], "SP 1"), ([], None)], set(answers))
    assert memberships(answered) == [(["Kobiety", "Klasa 4a"], "SP 1"), ([], "SP 2")]
    assert [new.remarks for new in answered.newcomers] == [[], []]


@pytest.mark.parametrize(
    ("age", "categories", "remarks"),
    [("12", ["Do 12 lat"], []), ("13", [], []), ("60+", ["Seniorzy"], []), ("10-14", [], [Cause.UNCLEAR_BAND])],
)
def test_an_age_picks_a_band_only_when_it_is_surely_inside(school, age, categories, remarks):
    outcome, _ = previewed(school, f"Imię;Nazwisko;Gry;Wiek\nIga;Bór;all;{age}")

    assert (memberships(outcome), causes(outcome.newcomers[0].remarks)) == ([(categories, None)], remarks)


def test_an_age_does_not_choose_between_girls_and_boys(event):
    with_memberships(event, {"Dziewczęta": (None, 12), "Chłopcy": (None, 12)})

    outcome, _ = previewed(event, "Imię;Nazwisko;Gry;Wiek\nIga;Bór;all;9")

    assert (memberships(outcome), causes(outcome.newcomers[0].remarks)) == ([([], None)], [Cause.UNCLEAR_BAND] * 2)


def test_where_each_category_has_one_game_the_list_needs_no_games(db):
    event = with_memberships(EventFactory(games=2), {"Młodsi": (None, 9), "Starsi": (10, 15)})
    for game, category in zip(event.games.all(), event.categories.all(), strict=True):
        event.games.filter(pk=game.pk).update(category=category)

    outcome, _ = previewed(event, "Imię;Nazwisko;Wiek\nIga;Bór;8\nJan;Kos;12\nEwa;Dąb;")

    assert [[game.name for game in new.seats] for new in outcome.newcomers] == [[LUDO], [DRAUGHTS]]
    assert causes(outcome.left_out[0].problems) == [Cause.NO_OPEN_GAME]


def test_another_category_s_game_is_left_out_with_a_remark(school):
    school.games.filter(name=LUDO).update(category=school.categories.get(name="Seniorzy"))

    outcome, _ = previewed(school, "Imię;Nazwisko;Gry\nIga;Bór;all\nJan;Kos;chińczyk, warcaby, młynek")

    assert (len(outcome.newcomers[0].seats), outcome.newcomers[0].remarks) == (3, [])
    assert causes(outcome.left_out[0].problems) == [Cause.TOO_FEW_GAMES, Cause.CLOSED_GAME]


def test_they_are_corrected_in_the_preview(door, school):
    preview = press(door, upload(door, school, "Imię;Nazwisko;Gry;Wiek\nIga;Bór;all;9".encode()), do="edit:2")

    press(door, press(door, preview, do="save", typed={"categories": ["Kobiety"], "team": "SP 2"}), "confirm")

    person = school.people.get()
    assert ([category.name for category in person.categories.all()], person.team.name) == (["Kobiety"], "SP 2")


def test_an_update_keeps_categories_that_the_list_never_uses(door, school):
    sign_up(school, categories=list(school.categories.filter(name__in=["Kobiety", "Do 12 lat"])))
    preview = upload(door, school, "Imię;Nazwisko;Gry;Wiek;Szkoła\nAnna;Nowak;all;70;SP 1".encode())

    press(door, press(door, preview, do="update:2"), "confirm")

    person = school.people.get()
    assert ([category.name for category in person.categories.all()], person.team.name) == (
        ["Seniorzy", "Kobiety"],
        "SP 1",
    )


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_export_carries_them_and_imports_again(door, school, language):
    sign_up(school, categories=list(school.categories.exclude(name="Do 12 lat")), team=school.teams.last())
    sign_up(school, first_name="Iga", minor=True)
    export = door.get(reverse("people_export", args=[school.slug]), headers={"Accept-Language": language}).getvalue()

    outcome, questions = previewed(with_memberships(EventFactory(name="Kopia"), CATEGORIES, ["SP 1", "SP 2"]), export)

    assert (memberships(outcome), questions) == (
        [(["Seniorzy", "Kobiety", "Klasa 4a", "4b, 4c"], "SP 2"), ([], None)],
        [],
    )
    assert [row.differences for row in previewed(school, export)[0].left_out] == [[], []]


def test_the_blank_list_and_the_preview_offer_them_only_where_the_event_has_them(door, event):
    def offered():
        blank = door.get(reverse("import_template", args=[event.slug])).getvalue()
        preview = press(door, upload(door, event, "Imię;Nazwisko;Gry;Klasa\nIga;Bór;all;4a".encode()), do="edit:2")
        return [(word in located(blank).layout.headings, word in preview.text) for word in ("Categories", "Team")]

    assert offered() == [(False, False), (False, False)]
    with_memberships(event, CATEGORIES, ["SP 1"])
    assert offered() == [(True, True), (True, True)]


NAMESAKES = "Imię;Nazwisko;Gry;Szkoła\nZofia;Nowak;all;SP 1\nZofia;Nowak;all;SP 2"


def test_namesakes_in_two_teams_are_two_people(school):
    outcome, _ = previewed(school, NAMESAKES)

    assert memberships(outcome) == [([], "SP 1"), ([], "SP 2")]
    assert causes(outcome.newcomers[1].remarks) == [Cause.NAMESAKE]


def test_a_row_finds_the_namesake_in_its_own_team_and_asks_about_another_s(school):
    zofia = sign_up(school, first_name="Zofia", phone="", team=school.teams.get(name="SP 2"))

    both, _ = previewed(school, NAMESAKES)
    other, _ = previewed(school, NAMESAKES.rpartition("\n")[0])

    assert (memberships(both), [row.person for row in both.left_out]) == ([([], "SP 1")], [zofia])
    assert causes(other.left_out[0].problems) == [Cause.LIKE_PERSON]


def test_siblings_with_a_double_surname_are_not_taken_for_one_person(event):
    rows = [f"{name};Bór-Żółkiewska;all;600100200" for name in ("Iga", "Małgorzata")]

    outcome, _ = previewed(event, "\n".join(["Imię;Nazwisko;Gry;Telefon", *rows]))

    assert [new.remarks for new in outcome.newcomers] == [[], []]


@pytest.mark.parametrize(
    ("cell", "categories"),
    [("3 B", ["Klasy 1–3"]), ("IVa", ["kl. IV-VI"]), ("6", ["kl. IV-VI"]), ("7a", []), ("3/4", []), ("13", [])],
)
def test_a_class_gives_the_range_of_years_that_holds_it(event, cell, categories):
    with_memberships(event, dict.fromkeys(["Klasy 1–3", "kl. IV-VI", "Dziewczęta, klasy 7–8"], NO_BAND))

    outcome, questions = previewed(event, f"Imię;Nazwisko;Gry;Klasa\nIga;Bór;all;{cell}")

    assert (memberships(outcome), bool(questions)) == ([(categories, None)], not categories)


def test_the_door_does_not_call_namesakes_in_two_teams_duplicates(door, school):
    press(door, upload(door, school, NAMESAKES.encode()), "confirm")

    assert [listed.duplicate for listed in roster(school)] == [False, False]


def test_a_class_tells_namesakes_apart_although_it_is_no_team(event):
    outcome, _ = previewed(event, "Imię;Nazwisko;Gry;Klasa\nIga;Bór;all;2a\nIga;Bór;all;8a\nIga;Bór;all;8 A")

    assert ([new.listed.row for new in outcome.newcomers], len(outcome.left_out)) == ([2, 3], 1)


def test_another_class_s_list_asks_about_a_namesake_who_is_signed_up(event):
    with_memberships(event, dict.fromkeys(["Klasy 1–3", "Klasy 4–8"], NO_BAND))
    sign_up(event, phone="", categories=[event.categories.get(name="Klasy 1–3")])

    outcomes = [previewed(event, f"Imię;Nazwisko;Gry;Klasa\nAnna;Nowak;all;{cell}")[0] for cell in ("2a", "8a")]

    assert [causes(outcome.left_out[0].problems) for outcome in outcomes] == [[Cause.REGISTERED], [Cause.LIKE_PERSON]]


def test_an_email_without_the_team_s_label_is_not_asked_to_take_the_last_sender_s(school):
    senders = ["Iga Bór\nDrużyna: SP 1", "Jan Kos", "Ewa Lis"]
    text = "".join(f"Dzień dobry,\nImię i nazwisko: {sender}\nGry: wszystkie\n\n" for sender in senders)

    outcome, questions = previewed(school, text)

    assert (memberships(outcome), questions) == ([([], "SP 1"), ([], None), ([], None)], [])


def test_an_age_beside_the_name_gives_its_band_or_else_is_shown(school):
    outcome = previewed(school, "Uczestnik;Gry\nIga Bór (9 lat);all\nJan Kos (0 lat);all")[0]

    assert memberships(outcome) == [(["Do 12 lat"], None), ([], None)]
    assert [causes(new.remarks) for new in outcome.newcomers] == [[], [Cause.NOTE]]
