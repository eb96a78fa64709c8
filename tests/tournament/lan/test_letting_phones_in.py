import shutil
import subprocess
import sys

import pytest
from django.urls import reverse

from tests.tournament.server.visiting import with_event
from tournament.lan import network
from tournament.lan.switch import OPEN, SHUT, PhonesSwitch, let_in, read_switch

AT_THE_LAPTOP = {"HTTP_HOST": "127.0.0.1:8000"}


@pytest.fixture(autouse=True)
def laptop(settings, tmp_path, monkeypatch):
    settings.DATA_DIR, settings.PHONES, settings.ALLOWED_HOSTS = tmp_path, SHUT, ["*"]
    monkeypatch.setattr(network, "own_addresses", lambda: [("lo", "127.0.0.1"), ("wlan0", "10.12.0.7")])


def panel(client, **headers):
    return client.get(reverse("phones_panel"), **AT_THE_LAPTOP | headers).text


def press(client, fields, **headers):
    return client.post(reverse("switch_phones"), fields, follow=True, **AT_THE_LAPTOP | headers).text


def test_phones_get_in_and_are_shut_out_while_the_server_runs(tmp_path):
    alone = ["unshare", "--map-root-user", "--net"]
    cable = ["ip", "link", "add", "type", "veth"]
    if not shutil.which("unshare") or subprocess.run([*alone, *cable], capture_output=True).returncode:
        pytest.skip("no network namespace can be made here")
    evening = [sys.executable, "-m", "tests.tournament.lan.network_of_its_own", with_event(tmp_path)]
    result = subprocess.run([*alone, *evening], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def test_until_the_server_has_followed_the_page_does_not_claim_that_it_has(organiser):
    assert "Let in phones" in panel(organiser)
    press(organiser, {"on": 1})
    assert "Letting phones in" in panel(organiser)
    assert "<button" not in panel(organiser)


@pytest.mark.parametrize("elsewhere", [{"REMOTE_ADDR": "10.12.0.99"}, {"HTTP_HOST": "turniej.invalid"}])
def test_it_is_switched_only_at_the_laptop(organiser, elsewhere):
    assert "<button" not in panel(organiser, **elsewhere)
    assert "at the laptop" in press(organiser, {"on": 1}, **elsewhere)
    assert read_switch() == PhonesSwitch()


def test_the_desk_is_told_who_can_switch_it(desk):
    assert "Only the organiser" in panel(desk)
    assert "<button" not in panel(desk)


def test_a_hosted_server_has_an_address_and_no_switch(organiser, settings):
    settings.PHONES, settings.PUBLIC_URL = "", "https://turniej.invalid"
    assert "https://turniej.invalid/" in panel(organiser)
    assert not any(text in panel(organiser) for text in ("<button", "firewall", "data-live"))
    assert "nothing to switch" in press(organiser, {"on": 1})
    assert read_switch() == PhonesSwitch()


def test_a_network_that_the_laptop_has_left_cannot_be_chosen(organiser):
    assert "no longer on that network" in press(organiser, {"network": "192.168.1.20"})
    assert read_switch().address == ""


def test_with_no_network_it_shows_no_code_that_leads_nowhere(organiser, settings, monkeypatch):
    settings.PHONES, settings.PUBLIC_URL = OPEN, "http://10.12.0.7:8000"
    let_in()
    monkeypatch.setattr(network, "own_addresses", list)
    assert "on no network" in panel(organiser)
    assert "10.12.0.7" not in panel(organiser)


def test_a_garbled_file_means_off(tmp_path):
    (tmp_path / "phones.json").write_bytes(b'\xff{"on": true')
    assert not read_switch().is_on
