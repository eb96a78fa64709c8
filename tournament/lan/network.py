"""This computer's addresses and ports. No packet leaves it, so it works in a hall with no internet."""

import errno
import os
import re
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Address, ip_address

import psutil

# Containers, virtual machines and VPNs, whose addresses no phone can reach. Hyper-V's are called vEthernet.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vbox|vmnet|lxc|lxd|tun|utun|tap|wg|tailscale)"
    r"|bridge|vmenet|vmware|virtualbox|vpn|wireguard|wintun|zerotier"
)


def claim_port(host: str, port: int) -> tuple[str, int]:
    """The address and port, or OSError if they are taken: granian would share a busy port without a word."""
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        if sys.platform == "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            # The connections of a server that has just stopped linger for a minute.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
        address, port = probe.getsockname()[:2]
    # Windows and macOS let one program bind 127.0.0.1 over another's 0.0.0.0, and take its visitors.
    if is_listening(reachable_here(address), port):
        raise OSError(errno.EADDRINUSE, os.strerror(errno.EADDRINUSE))
    return address, port


def is_listening(host: str, port: int) -> bool:
    # Windows takes two seconds to refuse a connection, and no time to accept one.
    with suppress(OSError), socket.create_connection((host, port), timeout=0.25):
        return True
    return False


def reachable_here(host: str) -> str:
    """Where this computer finds a server that listens on `host`."""
    address = ip_address(host)
    return {4: "127.0.0.1", 6: "::1"}[address.version] if address.is_unspecified else host


def http_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_addresses(host: str) -> list[str]:
    """Where phones may find a server that listens on `host`, the likeliest first."""
    return [address for _name, address in networks_for_phones()] if ip_address(host).is_unspecified else [host]


def networks_for_phones() -> list[tuple[str, str]]:
    """The name and address of each interface that phones might reach, the likeliest first."""

    def doubts(entry: tuple[str, str]) -> tuple[bool, ...]:
        address = IPv4Address(entry[1])
        # VirtualBox always takes this network.
        virtual = bool(_VIRTUAL.search(entry[0].lower())) or entry[1].startswith("192.168.56.")
        return address.is_link_local, virtual, not address.is_private, *(address.packed[0] != n for n in (192, 10))

    return sorted((entry for entry in own_addresses() if not IPv4Address(entry[1]).is_loopback), key=doubts)


def own_addresses() -> list[tuple[str, str]]:
    """The name and IPv4 address of each interface that is connected."""
    connected = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return [
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in connected and entry.family == socket.AF_INET
    ]
