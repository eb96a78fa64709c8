"""An evening with the real server and the real switch. It runs only inside a network namespace made for it."""

import json
import socket
import subprocess
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from tests.serving import PATIENCE, eventually, hurried, serving
from tests.tournament.server.visiting import Visitor, signed_in
from tournament.storage.data_folder import PHONES_FILE, write_private_file

CABLE, WIFI, PHONE = "192.168.7.2", "10.12.0.7", "10.12.0.99"
# The phone's address has a route but no interface, so the laptop does not count it as its own.
NETWORKS = f"""link set lo up
link add name eth0 type veth peer name wlan0
address add {CABLE}/24 dev eth0
address add {WIFI}/24 dev wlan0
link set eth0 up
link set wlan0 up
route add local {PHONE} dev lo
"""


def phone_gets_in(port):
    with suppress(OSError, HTTPException), closing(HTTPConnection(WIFI, port, PATIENCE, (PHONE, 0))) as connection:
        connection.request("GET", "/e/zima/")
        return connection.getresponse().status == 200
    return False


def phone_is_refused(port):
    with socket.socket() as probe:
        return probe.connect_ex((WIFI, port)) != 0


def wait_for(organiser, text):
    def shown():
        # The old worker may close a connection as it hands over.
        with suppress(OSError, HTTPException):
            return text in organiser.get("/phones/panel/?event=zima").text

    eventually(shown)


def press(organiser, **fields):
    def pressed():
        with suppress(OSError, HTTPException):
            return organiser.post("/phones/switch/", **fields).status == 302

    eventually(pressed)


def evening(folder):
    with serving(folder, "--hall") as server:
        assert phone_gets_in(server.port)

    with serving(folder, program=hurried()) as server:
        organiser, port = signed_in(server), server.port
        assert phone_is_refused(port)
        with socket.create_server((WIFI, port)):
            press(organiser, on=1)
            wait_for(organiser, "another program uses the same port")
        press(organiser, on=1)
        wait_for(organiser, f"http://{CABLE}:{port}/e/zima/")
        press(organiser, network=WIFI)
        wait_for(organiser, f"http://{WIFI}:{port}/e/zima/")

    with serving(folder, "--port", port, program=hurried()) as server:
        wait_for(organiser, f"http://{WIFI}:{port}/e/zima/")
        assert Visitor(f"http://{WIFI}:{port}").get("/healthz").status == 200
        wait_for(organiser, "No phone has got through yet")
        assert phone_gets_in(port)
        wait_for(organiser, "A phone has got through")
        press(organiser, on=0)
        eventually(lambda: phone_is_refused(port))
        wait_for(organiser, "only this computer can open the pages")

    with serving(folder, "--hall", program=hurried()) as server:
        assert "Phones will be shut out again" in server.output
        # As after a night's sleep.
        switch = json.loads((folder / PHONES_FILE).read_text()) | {"renewed_at": "2020-01-01T00:00:00Z"}
        write_private_file(folder / PHONES_FILE, json.dumps(switch).encode())
        eventually(lambda: "Phones were shut out, because" in server.output)
        assert phone_is_refused(server.port)
        assert Visitor(server.address).get("/healthz").status == 200
        assert "Traceback" not in server.output


def main():
    assert not subprocess.check_output(["ip", "-oneline", "address"]), "this is a real network"
    subprocess.run(["ip", "-batch", "-"], input=NETWORKS, text=True, check=True)
    evening(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
