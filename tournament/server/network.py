"""This computer's addresses and ports. Nothing here sends a packet, so it works in a hall with no internet."""

import socket
import struct
import sys
from contextlib import suppress
from ipaddress import IPv4Address, ip_address

# Containers, virtual machines and VPNs, whose addresses no phone in the hall can reach.
VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "lxc", "lxd", "tun", "utun", "tap", "wg", "tailscale")
_IFF_RUNNING = 0x40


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
    return address, port


def reachable_here(host: str) -> str:
    """Where this computer finds a server that listens on `host`."""
    address = ip_address(host)
    return {4: "127.0.0.1", 6: "::1"}[address.version] if address.is_unspecified else host


def http_address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def hall_addresses(host: str) -> list[str]:
    """Where phones may find a server that listens on `host`, the likeliest first."""
    return likeliest_first(own_addresses()) if ip_address(host).is_unspecified else [host]


def likeliest_first(found: list[tuple[str, str]]) -> list[str]:
    def doubts(entry: tuple[str, str]) -> tuple[bool, ...]:
        interface, address = entry[0], IPv4Address(entry[1])
        # VirtualBox's adapter has no telling name on Windows, but always this network.
        virtual = interface.startswith(VIRTUAL) or entry[1].startswith("192.168.56.")
        return address.is_link_local, virtual, not address.is_private, *(address.packed[0] != n for n in (192, 10))

    return [address for _interface, address in sorted(found, key=doubts) if not IPv4Address(address).is_loopback]


def own_addresses() -> list[tuple[str, str]]:
    """The name and IPv4 address of each interface that is connected."""
    found = []
    if sys.platform == "win32":
        # Windows answers for its own name from its list of adapters.
        with suppress(OSError):
            found = [("", address) for address in socket.gethostbyname_ex(socket.gethostname())[2]]
    else:
        import fcntl

        # SIOCGIFFLAGS and SIOCGIFADDR
        get_flags, get_address = (0x8913, 0x8915) if sys.platform == "linux" else (0xC0206911, 0xC0206921)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            for _index, name in socket.if_nameindex():
                request = struct.pack("256s", name.encode())
                with suppress(OSError):
                    if struct.unpack_from("H", fcntl.ioctl(handle, get_flags, request), 16)[0] & _IFF_RUNNING:
                        found.append((name, socket.inet_ntoa(fcntl.ioctl(handle, get_address, request)[20:24])))
    return found
