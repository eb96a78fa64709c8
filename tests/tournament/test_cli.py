import json

import pytest
from django.core.management import CommandError, call_command

from tests.serving import turniej, with_tables


def test_without_a_command_it_lists_its_own_and_makes_no_folder(tmp_path):
    result = turniej(tmp_path / "data")
    assert result.returncode == 0
    assert [line.split()[0] for line in result.stdout.splitlines()[2:4]] == ["serve", "demo"]
    assert "makemigrations" not in result.stdout
    assert not (tmp_path / "data").exists()


def test_an_unknown_command_is_named_above_the_help(tmp_path):
    result = turniej(tmp_path, "strat")
    assert result.returncode == 1
    assert result.stderr.startswith("turniej: there is no command 'strat'")
    assert "serve" in result.stderr


def test_output_is_utf8_whatever_the_terminal_says(tmp_path):
    record = {"format": 1, "event": "x", "players": [{"number": 1}], "games": [{"name": "Młynek", "players": [1]}]}
    (tmp_path / "record.json").write_text(json.dumps(record))
    result = turniej(tmp_path, "score", tmp_path / "record.json", env={"LC_ALL": "C", "PYTHONIOENCODING": "cp1252"})
    assert "Młynek" in result.stdout


@pytest.mark.parametrize(
    ("options", "env", "cause"),
    [
        (["--workers", "2"], {}, "--workers needs PostgreSQL"),
        ([], {"TURNIEJ_URL": "turniej.example.org"}, "TURNIEJ_URL must be like"),
        ([], {"TURNIEJ_TIME_ZONE": "Europe/Warszawa"}, "Europe/Warszawa"),
        ([], {"DATABASE_URL": "turniej.db"}, "DATABASE_URL must be like"),
    ],
)
def test_a_bad_option_or_setting_is_named_without_a_traceback(tmp_path, options, env, cause):
    result = turniej(with_tables(tmp_path), "serve", "--no-browser", "--port", 0, *options, env=env)
    assert result.returncode != 0
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_a_port_out_of_range_is_named_with_the_limit():
    with pytest.raises(CommandError, match="'70000' is not a whole number from 0 to the limit of 65535"):
        call_command("serve", "--port", "70000")
