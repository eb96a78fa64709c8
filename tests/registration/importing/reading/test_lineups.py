"""Lists for an event of pairs or teams."""

import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from registration.importing.findings import Cause
from registration.importing.listed import EventFacts
from registration.importing.matching.services import import_people
from registration.models import Seat
from registration.requirements import in_force
from tests.factories import FIRST_NAMES, LAST_NAMES, event_of_lineups, lineup_of, member
from tests.registration.importing.helpers import LISTS, previewed, read, sample
from tests.registration.importing.pages.test_preview import press, upload

PAIR, OTHER, ALONE = ["Jan Sowa", "Ola Kos"], ["Ewa Lis", "Piotr Gil"], ["Adam Bąk"]
NAMELESS = [("", PAIR), ("", OTHER), ("", ALONE)]
NAMED = [("Orły", PAIR), ("Sokoły", OTHER), ("", ALONE)]
TWO = "Zawodnik 1;Zawodnik 2\n"


@pytest.fixture
def event(db):
    return event_of_lineups()


def lineups(outcome):
    return [(mates[0].listed.own_name, [row.listed.name for row in mates]) for mates in outcome.players]


def left_out(outcome):
    return {row.listed.key: row.cause for row in outcome.left_out}


def saved(event):
    return [
        (one.own_name, [(who.name, who.minor, who.hidden, sorted(in_force(who))) for who in one.current_members])
        for one in event.people.lineups()
    ]


def test_the_ways_to_write_a_pair(event):
    rows = "\nJan Sowa;Ola Kos\nEwa Lis;Piotr Gil\nAdam Bąk;-"
    lists = {
        "Zawodnik 1;Zawodnik 2" + rows: NAMELESS,
        "Belotka\nKapitan;Partner" + rows: NAMELESS,
        "Belotka\nJan Sowa / Ola Kos\nEwa Lis / Piotr Gil": NAMELESS[:2],
        "Imię i nazwisko;Partner/ka" + rows: NAMELESS,
        "Imię 1;Nazwisko 1;Imię 2;Nazwisko 2" + rows.replace(" ", ";"): NAMELESS,
        "Para" + rows.replace(";", " / "): NAMELESS,
        "Lp;Skład\n1;Jan Sowa, Ola Kos\n2;Ewa Lis Piotr Gil\n3;Adam Bąk": NAMELESS,
        "Lp.;Zawodnik\n1;Jan Sowa\n1;Ola Kos\n2;Ewa Lis\n2;Piotr Gil\n3;Adam Bąk": NAMELESS,
        "Para;Zawodnik\n1;Jan Sowa\n2;Ewa Lis\n1;Ola Kos\n2;Piotr Gil\n;Adam Bąk": NAMELESS,
        "1. Jan Sowa i Ola Kos, tel. 600 100 201\n2. Ewa Lis – Piotr Gil\n3. Adam Bąk": NAMELESS,
        "Para 1\nJan Sowa\nOla Kos\nPara 2\nEwa Lis\nPiotr Gil\nBez pary:\nAdam Bąk": NAMELESS,
        "1. Orły: Jan Sowa, Ola Kos\n2. Sokoły: Ewa Lis i Piotr Gil\n3. Adam Bąk": NAMED,
        "Drużyna;Zawodnicy\nOrły;Jan Sowa + Ola Kos\nSokoły;Ewa Lis & Piotr Gil\n;Adam Bąk": NAMED,
        "Zespół;Zawodnik\nOrły;Jan Sowa\njw.;Ola Kos\nSokoły;Ewa Lis\njw.;Piotr Gil\n;Adam Bąk": NAMED,
        "Lista par\nOrły\nJan Sowa\nOla Kos\n\nDrużyna: Sokoły\nEwa Lis\nPiotr Gil\n\nAdam Bąk": NAMED,
        "Zawodnik;Wiek\nOrły\nJan Sowa;9\nOla Kos;9\nSokoły\nEwa Lis;9\nPiotr Gil;9\n\nAdam Bąk;9": NAMED,
        "Lp;Zawodnicy\n1;Ola i Jan Kos\n2;Lis, Ewa / Gil, Piotr": [("", ["Ola Kos", "Jan Kos"]), ("", OTHER)],
        "Zawodnik 1;Zawodnik 2;Telefon\nOla Kos;Ala Kos;600100201": [("", ["Ola Kos", "Ala Kos"])],
    }
    for text, expected in lists.items():
        outcome, asked = previewed(event, text)
        assert (lineups(outcome), left_out(outcome), asked) == (expected, {}, []), text


def test_a_team_with_a_reserve_and_a_short_one(db):
    text = "Kapitan;Zawodnik 2;Zawodnik 3;Rezerwowy\nJan Sowa;Ola Kos;Ewa Lis;Piotr Gil\nAdam Bąk;Iga Mak;;"
    outcome, _ = previewed(event_of_lineups(members=(3, 4)), text)
    assert lineups(outcome) == [("", PAIR + OTHER), ("", [*ALONE, "Iga Mak"])]
    assert [remark.cause for remark in outcome.newcomers[-1].remarks] == [Cause.TOO_FEW_MEMBERS]


def test_blanks_under_a_name_are_asked_about(event):
    text = "Nazwa pary;Zawodnik\nOrły;Jan Sowa\n;Ola Kos"
    assert lineups(previewed(event, text)[0]) == []
    assert lineups(previewed(event, text, {"blank:A": "above"})[0]) == [("Orły", PAIR)]
    assert lineups(previewed(event, text, {"blank:A": "-"})[0]) == [("Orły", PAIR[:1]), ("", PAIR[1:])]


def test_one_member_s_consent_never_stands_for_another_s(event):
    def agreed(text, answers=None):
        outcome, asked = previewed(event, text, answers)
        humans = (one for signup in outcome.signups for one in signup.members)
        return [f"{one.first_name} {one.last_name}" for one in humans if one.consents], asked

    shared = "Zawodnik 1;Zawodnik 2;RODO\nJan Sowa;Ola Kos;tak\nAdam Bąk;;tak"
    assert agreed(shared) == (ALONE, ["whose:C"])
    assert agreed(shared, {"whose:C": "first"})[0] == PAIR[:1] + ALONE
    assert agreed(shared, {"whose:C": "each"})[0] == PAIR + ALONE
    assert agreed("Para;RODO\nJan Sowa i Ola Kos;tak") == ([], ["whose:B"])
    assert agreed("Nazwa pary;Zawodnik;RODO\nOrły;Jan Sowa;tak\nOrły;Ola Kos;jw.") == (PAIR[:1], ["whose:C"])
    assert agreed("Zawodnik 1;Zawodnik 2;RODO 1;RODO 2\nJan Sowa;Ola Kos;tak;") == (PAIR[:1], [])
    assert agreed("Zawodnik 1;Zawodnik 2;RODO;RODO 2\nJan Sowa;Ola Kos;;tak") == (PAIR[1:], [])
    assert agreed("Kapitan;RODO;Partner\nJan Sowa;tak;Ola Kos") == (PAIR[:1], [])
    assert agreed("Kapitan;RODO;Partner;RODO\nJan Sowa;nie;Ola Kos;tak") == (PAIR[1:], [])
    assert agreed("Kapitan;Partner;RODO kapitana;RODO partnera\nJan Sowa;Ola Kos;nie;tak") == (PAIR[1:], [])


def test_a_lineup_is_imported_whole_or_waits(event):
    def kept_out(text):
        return left_out(previewed(event, text)[0])

    assert set(kept_out("Para\nJan Sowa / Ola Kos / Ewa Lis").values()) == {Cause.TOO_MANY_MEMBERS}
    assert kept_out(TWO + "Jan Sowa;Ola") == {"2": Cause.MATE_WAITS, "2.2": Cause.HALF_A_NAME}
    assert kept_out(TWO + "Jan Sowa;Jan Sowa") == {"2": Cause.MATE_WAITS, "2.2": Cause.IN_TWO_LINEUPS}
    twice = TWO + "Jan Sowa;Ola Kos\nEwa Lis;Ola Kos"
    assert kept_out(twice) == {"3": Cause.MATE_WAITS, "3.2": Cause.IN_TWO_LINEUPS}
    assert lineups(previewed(event, twice, {"row:3.2": "skip"})[0]) == [("", PAIR), ("", ["Ewa Lis"])]
    assert lineups(previewed(event, TWO + "Jan Sowa;Ola Kos\nOla Kos;Jan Sowa")[0]) == [("", PAIR)]


def test_those_signed_up_are_neither_doubled_nor_moved(event):
    lineup_of(event, *PAIR)
    lineup_of(event, *OTHER)
    outcome, _ = previewed(event, TWO + "Jan Sowa;Ewa Lis\nOla Kos;Adam Bąk\nPiotr Gil;")
    said = {row.listed.key: row.problems[-1].cause for row in outcome.left_out}
    assert not outcome.newcomers
    assert [said[key] for key in ("2", "2.2", "3.2")] == [Cause.SIGNED_UP_APART] * 2 + [Cause.MATE_SIGNED_UP]


def test_games_categories_and_seats_are_the_lineup_s(db):
    event = event_of_lineups(games=2)
    event.games.update(seat_limit=2)
    event.categories.create(name="Dzieci", max_age=12)
    rows = ["A;Jan Sowa;9;wszystkie", "A;Ola Kos;10;", "B;Ewa Lis;9;warcaby", "B;Piotr Gil;40;chińczyk"]
    rows += [f"bez pary;{name};9;wszystkie" for name in ("Adam Bąk", "Iga Mak", "Leon Rak")]
    rows += ["C;Lena Sum;9;wszystkie", "C;Igor Żuk;40;wszystkie"]
    outcome, _ = previewed(event, "\n".join(["Nazwa pary;Zawodnik;Wiek;Gry", *rows]))
    assert left_out(outcome) == {"4": Cause.MEMBERS_DISAGREE, "5": Cause.MEMBERS_DISAGREE}
    assert [mates[-1].listed.categories for mates in outcome.players] == [["Dzieci"]] * 4 + [[]]
    assert [Seat.Status.WAITING in mates[-1].seats.values() for mates in outcome.players] == [False] * 3 + [True] * 2


def test_the_page_imports_once_and_then_updates(door, event):
    content = sample("lineups/one-row.csv")
    preview = upload(door, event, content)
    assert all(text in preview.text for text in ("Orły", "Ewa Lis / Piotr Gil", "signs up alone", "3 sign-ups"))
    press(door, preview, "confirm")
    press(door, preview, "confirm")
    assert saved(event) == [
        ("Orły", [("Jan Sowa", False, False, ["organising"]), ("Ola Żak", True, False, [])]),
        ("", [("Ewa Lis", False, False, []), ("Piotr Gil", False, False, ["organising"])]),
        ("", [("Adam Bąk", True, False, ["organising"])]),
    ]
    changed = upload(door, event, content.replace(b"12;nie", b"12;tak").replace("Orły".encode(), b"Sowy"))
    press(door, press(door, changed, do="update:2.2"), "confirm")
    assert saved(event)[0] == (
        "Sowy",
        [("Jan Sowa", False, False, ["organising"]), ("Ola Żak", True, False, ["organising"])],
    )


@pytest.mark.parametrize(("language", "kind"), [("pl", "xlsx"), ("en", "csv")])
def test_the_export_imports_again(door, event, settings, language, kind):
    lineup_of(event, "Jan Sowa", member("Ola Kos", minor=True, consents=["rules"]), own_name="Para 1")
    lineup_of(event, *OTHER, own_name="Para 1")
    lineup_of(event, "Iga Mak", "Leon Rak")
    lineup_of(event, *ALONE)
    event.people.filter(first_name="Ola").update(hidden=True)
    door.cookies[settings.LANGUAGE_COOKIE_NAME] = language
    content = door.get(reverse("people_export", args=[event.slug]), {"format": kind}).getvalue()
    again = event_of_lineups()
    press(door, upload(door, again, content), "confirm")
    assert saved(again) == saved(event)
    assert [row.section for row in previewed(event, content)[0].left_out] == ["known"] * 7

    blank = door.get(reverse("import_template", args=[event.slug]), {"format": "csv"}).getvalue().decode()
    header, first, second, *rest = blank.splitlines()
    mark = ";" if ";" in header else ","
    filled = [
        header,
        mark.join([first[0], "", "Ada", "Sum", "", "x"]),
        mark.join([second[0], "", "Igor", "Żuk"]),
        *rest,
    ]
    assert lineups(previewed(event, "\n".join(filled))[0]) == [("", ["Ada Sum", "Igor Żuk"])]


def test_the_command_lists_members_under_their_lineup(event, capsys):
    call_command("signups", str(LISTS / "lineups/several-rows.csv"), "--event", event.slug, "--json")
    signups = json.loads(capsys.readouterr().out)["signups"]
    assert [(one["name"], [who["row"] for who in one["members"]]) for one in signups] == [
        ("Orły", [2, 3]),
        ("Sokoły", [4, 5]),
        ("", [6]),
    ]


def test_an_import_does_not_query_for_each_pair(event, django_assert_max_num_queries):
    names = [f"{first} {last}" for first in FIRST_NAMES for last in LAST_NAMES][:100]
    rows = "\n".join(map(";".join, zip(names[:50], names[50:], strict=True)))
    people = read(TWO + rows, facts=EventFacts(event)).people

    with django_assert_max_num_queries(49):
        import_people(event=event, actor=None, people=people)

    assert event.people.lineups().count() == 50
