"""What the organiser reads in the terminal. No browser says which language to use, so it is in both."""

import errno
import io
import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor

import segno
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

FIRST_ACCOUNT = _("Create the organiser's account with this one-time link:")
DEMO = _("This is a demo, and nothing in it is kept. This link signs you in:")
SHUT = _("Phones are shut out. Only this computer can open the pages.")
WILL_LAPSE = _("Phones will be shut out again once staff have changed nothing in any event for 12 hours.")
LAPSED = _("Phones were shut out, because staff had changed nothing in any event for 12 hours.")

# Windows halts whoever prints while text is selected, so a thread of its own prints, in order.
_printer = ThreadPoolExecutor(max_workers=1)


def in_both_languages(text: object, **values: object) -> str:
    lines = []
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            lines.append(str(text) % values)
    return "\n".join(lines)


def show(text: object, *details: object) -> Future[None]:
    """Returns at once. To wait until the text is out, ask for the result."""
    lines = ["", in_both_languages(text), *(f"    {detail}" for detail in details)]
    return _printer.submit(print, "\n".join(lines), flush=True)


def show_lan(addresses: list[str]) -> None:
    if not addresses:
        show(_("This computer is on no network yet. Join the hall's Wi-Fi, and the address will appear here."))
        return
    drawing = io.StringIO()
    segno.make_qr(addresses[0]).terminal(drawing, border=2, compact=True)
    show(_("Phones on the hall's network open this address:"), addresses[0], "", *drawing.getvalue().splitlines())
    if addresses[1:]:
        show(_("If it does not open, try these, and choose the one that works under Screens:"), *addresses[1:])
    show(_("Others on this network can overhear the connection. Use a Wi-Fi that has a password."))


def cannot_listen(host: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        text = _("Another program is using port %(port)s. Close it, or add --port %(other)s.")
    elif error.errno == errno.EACCES:
        text = _("The system does not allow port %(port)s. Add --port %(other)s.")
    else:
        text = _("%(host)s is not an address of this computer. Leave out --host, and let in phones under Screens.")
    return in_both_languages(text, host=host, port=port, other=port + 1 if 1024 <= port < 65535 else 8000)


_WINDOWS_LANGUAGES = {0x09: "en", 0x15: "pl"}


def terminal_language() -> str:
    """TURNIEJ_LANGUAGE, or else the system's. If that is neither of ours, a person gets Polish and a script English."""
    for named in (os.environ.get("TURNIEJ_LANGUAGE", ""), _system_language()):
        if (code := named[:2].lower()) in dict(settings.LANGUAGES):
            return code
    return settings.LANGUAGE_CODE if sys.stderr and sys.stderr.isatty() else "en"


def _system_language() -> str:
    if sys.platform == "win32":
        import ctypes

        # The low ten bits name the language, and the rest its country.
        return _WINDOWS_LANGUAGES.get(ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF, "")
    return next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
