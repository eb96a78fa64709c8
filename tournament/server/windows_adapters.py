"""Windows' list of network adapters, with the descriptions that tell a virtual one from the Wi-Fi."""

import ctypes
import sys

_ERROR_BUFFER_OVERFLOW = 111


class _Address(ctypes.Structure):
    """IP_ADDR_STRING, from iptypes.h."""

    _fields_ = (
        ("next", ctypes.c_void_p),
        ("address", ctypes.c_char * 16),
        ("mask", ctypes.c_char * 16),
        ("context", ctypes.c_uint32),
    )


class _Adapter(ctypes.Structure):
    """IP_ADAPTER_INFO, as far as its addresses."""

    _fields_ = (
        ("next", ctypes.c_void_p),
        ("combo_index", ctypes.c_uint32),
        ("name", ctypes.c_char * 260),
        ("description", ctypes.c_char * 132),
        ("hardware_address_length", ctypes.c_uint32),
        ("hardware_address", ctypes.c_ubyte * 8),
        ("index", ctypes.c_uint32),
        ("type", ctypes.c_uint32),
        ("dhcp_enabled", ctypes.c_uint32),
        ("current_address", ctypes.c_void_p),
        ("addresses", _Address),
    )


def described_addresses() -> list[tuple[str, str]]:
    """The description and IPv4 address of each connected adapter. Empty on other systems."""
    found: list[tuple[str, str]] = []
    if sys.platform == "win32":
        size, status = ctypes.c_ulong(16_384), _ERROR_BUFFER_OVERFLOW
        while status == _ERROR_BUFFER_OVERFLOW:
            buffer = ctypes.create_string_buffer(size.value)
            status = ctypes.windll.iphlpapi.GetAdaptersInfo(buffer, ctypes.byref(size))
        next_adapter = None if status else ctypes.addressof(buffer)
        while next_adapter:
            adapter = _Adapter.from_address(next_adapter)
            next_adapter, next_address = adapter.next, ctypes.addressof(adapter.addresses)
            while next_address:
                entry = _Address.from_address(next_address)
                next_address = entry.next
                found.append((adapter.description.decode("mbcs", "replace"), entry.address.decode()))
    return [(description, address) for description, address in found if address not in ("", "0.0.0.0")]
