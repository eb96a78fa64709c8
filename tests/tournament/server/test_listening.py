import os
import socket
from types import SimpleNamespace

import pytest

from tournament.lan import network
from tournament.lan.switch import FIXED, SHUT, let_in, read_switch
from tournament.server.listening import Listening
from tournament.web.live import live_etag


@pytest.fixture
def interfaces(monkeypatch):
    """What the system would report. Nothing listens on these addresses, and nothing is sent to them."""
    found = [("lo", "127.0.0.1")]
    monkeypatch.setattr(network, "own_addresses", lambda: found)
    monkeypatch.setattr(os, "environ", {})
    return found


def test_the_system_reports_its_loopback_address():
    assert "127.0.0.1" in [address for _name, address in network.own_addresses()]


def test_the_wifi_comes_before_a_vpn_a_container_and_an_address_that_no_router_gave(interfaces):
    interfaces += [("eth0", "169.254.3.4"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2"), ("wlan0", "172.20.10.2")]
    assert network.lan_addresses("0.0.0.0") == ["172.20.10.2", "10.8.0.2", "172.17.0.1", "169.254.3.4"]


@pytest.mark.parametrize("virtual", ["VMware Network Adapter VMnet8", "vEthernet (Default PhonesSwitch)", "bridge100"])
def test_the_wifi_comes_before_a_virtual_machine_on_windows_and_macos(interfaces, virtual):
    interfaces += [(virtual, "192.168.222.1"), ("Wi-Fi", "10.12.0.7")]
    assert network.lan_addresses("0.0.0.0") == ["10.12.0.7", "192.168.222.1"]


def test_a_port_is_taken_if_someone_answers_on_it_though_the_system_would_bind_it(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()
        monkeypatch.setattr(socket.socket, "bind", lambda self, address: None)
        monkeypatch.setattr(socket.socket, "getsockname", lambda self: taken)
        with pytest.raises(OSError, match="in use"):
            network.claim_port(*taken)


def test_the_address_for_phones_follows_the_laptop_and_rides_out_a_gap(interfaces):
    listening = Listening("0.0.0.0", 8000, FIXED)
    assert os.environ["TURNIEJ_URL"] == ""
    for found, moved, address in [
        ([("wlan0", "192.168.1.20")], True, "http://192.168.1.20:8000"),
        ([], False, "http://192.168.1.20:8000"),
        ([("wlan0", "192.168.1.20")], False, "http://192.168.1.20:8000"),
        ([("wlan0", "192.168.43.7")], True, "http://192.168.43.7:8000"),
    ]:
        interfaces[:] = found
        assert (listening.has_moved(), os.environ["TURNIEJ_URL"]) == (moved, address)


def test_a_new_address_renews_the_pages_that_hold_its_qr_code(settings):
    before = live_etag("stamp", "pl")
    settings.PUBLIC_URL = "http://192.168.43.7:8000"
    assert live_etag("stamp", "pl") != before


def test_a_server_that_cannot_open_to_the_lan_goes_back_to_this_machine(interfaces, settings, tmp_path, monkeypatch):
    monkeypatch.setattr("tournament.server.listening._SECONDS_FOR_THE_PAGE_TO_LOAD", 0)
    settings.DATA_DIR, tried = tmp_path, []
    server = SimpleNamespace(restart_on=lambda host: tried.append(host) or host == "127.0.0.1")
    listening = Listening("127.0.0.1", 8000, SHUT)
    let_in()
    listening.keep_in_step(server)
    assert (tried, os.environ["TURNIEJ_PHONES"]) == (["0.0.0.0", "127.0.0.1"], "shut")
    assert (read_switch().is_on, read_switch().port_taken) == (False, True)
