import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.registration.importing.reading import LISTS

SAMPLES = sorted(path.name.removesuffix(".expected.json") for path in LISTS.glob("*.expected.json"))


@pytest.fixture
def signups(transactional_db, event):
    def run(path, *options):
        out, errors = io.StringIO(), io.StringIO()
        call_command("signups", str(path), "--event", event.slug, *options, stdout=out, stderr=errors)
        return out.getvalue(), errors.getvalue()

    return run


@pytest.mark.parametrize("name", SAMPLES)
def test_a_dry_run_prints_how_a_sample_list_is_read_and_saves_nothing(signups, event, name):
    expected = json.loads((LISTS / f"{name}.expected.json").read_text("utf-8"))

    document = json.loads(signups(LISTS / name, "--dry-run", "--json")[0])

    keys = expected["signups"][0]
    assert [{key: signup[key] for key in keys} for signup in document["signups"]] == expected["signups"]
    assert [problem["row"] for problem in document["problems"]] == [row["row"] for row in expected["problems"]]
    assert not event.people.exists()


def test_it_imports_what_it_can_and_says_how_to_settle_the_rest(signups, event):
    out, errors = signups(LISTS / "problems.csv")
    assert "row 5: left out. The spreadsheet rounded the phone to “4,85E+10”." in out
    assert '--answer "game:szachy=…"' in errors

    signups(LISTS / "problems.csv", "--answer", "game:szachy=-", "--exempt", "--column", "C=phone")

    assert [person.last_name for person in event.people.all()] == ["Nowak", "Nowak", "Lis", "Duda"]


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
