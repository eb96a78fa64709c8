import io
import json

import pytest
from django.core.management import CommandError, call_command

from registration.requirements import in_force
from tests.factories import sign_up
from tests.registration.importing.helpers import LISTS

SAMPLES = sorted(path.name.removesuffix(".expected.json") for path in LISTS.glob("*.expected.json"))


@pytest.fixture
def signups(transactional_db, event, monkeypatch):
    monkeypatch.setenv("TURNIEJ_LANGUAGE", "en")

    def run(path, *options):
        out, errors = io.StringIO(), io.StringIO()
        call_command("signups", str(path), "--event", event.slug, *options, stdout=out, stderr=errors)
        return out.getvalue(), errors.getvalue()

    return run


@pytest.mark.parametrize("name", SAMPLES)
def test_a_dry_run_prints_how_a_sample_list_is_read_and_saves_nothing(signups, event, name):
    expected = json.loads((LISTS / f"{name}.expected.json").read_text("utf-8"))

    document = json.loads(signups(LISTS / name, "--dry-run", "--json")[0])

    pairs = zip(document["signups"], expected["signups"], strict=True)
    assert [{key: signup[key] for key in keys} for signup, keys in pairs] == expected["signups"]
    assert [problem["row"] for problem in document["problems"]] == [row["row"] for row in expected["problems"]]
    assert not event.people.exists()


def test_it_imports_what_it_can_and_says_how_to_settle_the_rest(signups, event):
    out, errors = signups(LISTS / "problems.csv")
    assert "row 5: Paweł Król: Chińczyk, Warcaby, Młynek. The spreadsheet rounded the phone to “4,85E+10”" in out
    assert '--answer "game:szachy=…"' in errors

    signups(LISTS / "problems.csv", "--answer", "game:szachy=-", "--exempt", "--column", "C=phone")

    assert [person.last_name for person in event.people.all()] == ["Nowak", "Król", "Nowak", "Lis", "Duda"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--column", "D=ignored"], "No column with this event's games"),
        (["--column", "Z=phone"], "a letter up to I"),
        (["--sheet", "Lista"], "no sheet 'Lista'"),
        (["--answer", "game:go=-"], "no such question"),
    ],
)
def test_a_wrong_option_is_named(signups, options, message):
    with pytest.raises(CommandError, match=message):
        signups(LISTS / "plain.csv", *options)


def test_labelled_emails_are_imported_and_prose_is_reported(signups, event):
    document = json.loads(signups(LISTS / "emails.txt", "--json")[0])

    assert [person.first_name for person in event.people.all()] == ["Jan", "Olek", "Zuzia"]
    assert ["in prose" in problem["message"] for problem in document["problems"]] == [True]


def test_a_change_is_shown_and_made_on_request(signups, event, tmp_path):
    (path := tmp_path / "list.csv").write_text("Full name;Games;Photos\nAnna Nowak;all;no")
    sign_up(event, consents=["image"])

    with pytest.raises(CommandError, match="withdraws a consent of: Anna Nowak"):
        signups(path)
    out, errors = signups(path, "--dry-run")
    assert "Use of image: yes → no" in out
    assert '--answer "row:2=…" with one of: update, another, skip' in errors

    assert "Updated: 1." in signups(path, "--answer", "row:2=update")[1]
    assert in_force(event.people.get()) == {}


@pytest.mark.parametrize(("answer", "taken"), [("", False), ("no", False), ("yes", True)])
def test_consents_are_taken_from_an_xls_only_after_a_yes(signups, event, answer, taken):
    errors = signups(LISTS / "plain.xls", *(["--answer", f"unseen-consents={answer}"] if answer else []))[1]

    assert ('--answer "unseen-consents=…"' in errors) == (not answer)
    assert event.people.count() == 7
    assert any(map(in_force, event.people.all())) == taken


def test_an_xls_left_unanswered_withdraws_no_consent(signups, event):
    signups(LISTS / "plain.csv")
    before = [set(in_force(person)) for person in event.people.all()]

    signups(LISTS / "plain.xls", *(f"--answer=row:{row}=update" for row in range(2, 9)))

    assert [set(in_force(person)) for person in event.people.all()] == before


def test_it_speaks_polish_but_its_json_does_not(signups, monkeypatch):
    monkeypatch.setenv("TURNIEJ_LANGUAGE", "pl")

    out, errors = signups(LISTS / "problems.csv", "--dry-run", "--json")

    assert "Niczego nie zapisano. Do importu: 3. Pominięte: 4." in errors
    assert json.loads(out)["problems"][-1]["message"] == "There is no name."
