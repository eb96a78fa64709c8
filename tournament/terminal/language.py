"""Which language a command speaks to an organiser. No browser is there to say."""

import os
import sys

from django.conf import settings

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
