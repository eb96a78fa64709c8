import pytest
from django.urls import reverse

from registration.importing.findings import Cause
from tests.factories import GAME_NAMES
from tests.registration.importing.helpers import DRAUGHTS, GAMES, LUDO, MORRIS, NOUGHTS, causes, located, read, sample
from tests.registration.importing.pages.test_preview import names, press

PROSE = "Dzień dobry, zgłaszam syna Olka Srokę, 10 lat, na warcaby, młynek i chińczyka, tel. 600 100 200"


def paste(client, event, text):
    return client.post(reverse("import", args=[event.slug]), {"pasted": text})


def test_labelled_lines_of_several_emails_are_read_like_a_list():
    olek, zuzia, jan = read(sample("emails.txt")).people

    assert (olek.row, olek.name, olek.phone, olek.guardian) == (8, "Olek Sroka", "+48600100200", "Marta Sroka")
    assert (olek.games, olek.minor, olek.consents) == ([LUDO, DRAUGHTS, MORRIS], True, ["organising"])
    assert (zuzia.name, zuzia.games, zuzia.consents) == ("Zuzia Sroka", GAME_NAMES, ["image"])
    assert (jan.name, jan.phone, jan.games) == ("Jan Kos", "+48600100203", [LUDO, DRAUGHTS, NOUGHTS])
    assert (jan.minor, jan.consents, causes(jan.remarks)) == (
        False,
        ["organising"],
        [Cause.NOTE, Cause.CONSENT_IN_DOUBT],
    )
    assert jan.signed_up_at < olek.signed_up_at == zuzia.signed_up_at


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n-----\n"])
@pytest.mark.parametrize("label", ["{}: {}", "{}:\t{}", "> {}: {}", "{} - {}", "*{}:* {}", "{}:\n{}"])
def test_one_person_s_answers_never_pass_to_the_next(gap, label):
    people = [
        {"Telefon": "600100201", "Imię i nazwisko": "Anna Wilk", "Gry": "wszystkie"},
        {"Telefon": "600100202", "Wizerunek": "tak", "Imię i nazwisko": "Jan Kos", "Gry": "wszystkie"},
    ]
    text = gap.join("\n".join(label.format(*line) for line in person.items()) for person in people)

    assert [(listed.name, listed.phone, listed.consents) for listed in read(text).people] == [
        ("Anna Wilk", "+48600100201", []),
        ("Jan Kos", "+48600100202", ["image"]),
    ]


@pytest.mark.parametrize(
    ("text", "phone", "games"),
    [
        (PROSE, "600 100 200", [LUDO, DRAUGHTS, MORRIS]),
        ("Proszę o zapisanie mnie na wszystkie gry oprócz młynka.", "", [LUDO, DRAUGHTS, NOUGHTS]),
        ("Mój syn Olek chętnie zagra w warcaby, ale nie w młynek.\nKontakt 600 100 200 lub 600 100 201", "", []),
        ("Witam, zgłaszam Olka na warcaby. Zuzia zagra w młynek. Tel. 067 123 45 67", "", []),
        ("Dzień dobry, wszystkie dzieci są zdrowe i przyjdą 19.12.2026.", "", []),
    ],
)
def test_of_prose_only_what_is_certain_is_taken(text, phone, games):
    (letter,) = located(text).letters

    assert (letter.email_text, letter.phone) == (text, phone)
    assert [game.name for game in GAMES if game.pk in letter.games] == games


def test_one_email_in_prose_opens_the_form_with_no_name_age_or_consent(door, event):
    page = paste(door, event, PROSE + " <b>Wyrażam zgodę")

    filled = {field.name: field.value() for field in page.context["form"] if field.value() and not field.is_hidden}
    games = list(event.games.exclude(name=NOUGHTS).values_list("pk", flat=True))
    assert filled == {"phone": "600 100 200", "games": games, "how": "email"}
    assert "chińczyka, tel. 600 100 200 &lt;b&gt;" in page.text
    assert f'action="{reverse("new_person", args=[event.slug])}"' in page.text
    assert names(event) == []


def test_prose_among_labelled_emails_is_still_offered_after_the_import(door, event):
    preview = paste(door, event, sample("emails.txt").decode())

    done = press(door, preview, "confirm")

    assert names(event) == ["Jan Kos", "Olek Sroka", "Zuzia Sroka"]
    assert "zgłaszam syna Olka" in preview.text
    assert "zgłaszam syna Olka" in done.text


def test_each_of_several_emails_in_prose_has_its_button(door, event):
    assert paste(door, event, f"{PROSE}\n\n{PROSE}").text.count('name="prefill"') == 2


def test_an_email_s_own_time_is_the_time_of_signup(door, event):
    email = f"Od: Marta\nWysłano: czwartek, 26 listopada 2026 13:39\n\n{PROSE}\n"

    for pasted in (email, email * 2):
        assert 'name="signed_up_at" value="2026-11-26T13:39"' in paste(door, event, pasted).text


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("order", [1, -1])
def test_answers_under_a_name_without_its_label_go_to_nobody_else(gap, order):
    people = ["Anna Wilk\nWiek: 44\nGry: warcaby\nWizerunek: tak", "Uczestnik: Jan Kos\nWiek: 9\nGry: młynek"]

    listed_people = read(gap.join(people[::order])).people[::order]

    assert causes(listed_people[0].problems) == [Cause.NO_NAME]
    assert (listed_people[1].name, listed_people[1].minor, listed_people[1].games, listed_people[1].consents) == (
        "Jan Kos",
        True,
        [MORRIS],
        [],
    )
