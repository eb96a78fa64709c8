"""Placeholders such as [event name], which stand in an organiser's own text for a detail of the event.

A placeholder's language is the one that its detail is written in, so a Polish text has Polish dates for every reader.
Stored texts hold them, and a migration writes them: none may be reworded.
"""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from django.utils import timezone, translation
from django.utils.formats import date_format

PLACEHOLDERS = {
    "event": {"pl": "[nazwa turnieju]", "en": "[event name]"},
    "organiser": {"pl": "[organizator]", "en": "[organiser]"},
    "contact": {"pl": "[kontakt]", "en": "[contact]"},
    "until": {"pl": "[data usunięcia danych]", "en": "[erasure date]"},
    "start": {"pl": "[data turnieju]", "en": "[event date]"},
    "deadline": {"pl": "[koniec zapisów]", "en": "[sign-up deadline]"},
    "rulebook": {"pl": "[regulamin]", "en": "[rulebook]"},
}
MEANINGS = {
    placeholder: (detail, language)
    for detail, placeholders in PLACEHOLDERS.items()
    for language, placeholder in placeholders.items()
}
ANY_PLACEHOLDER = re.compile("|".join(map(re.escape, MEANINGS)))

# As a name, one of these cannot be told from the ordinary word.
_ORDINARY = {"turniej", "zawody", "organizator", "tournament", "event", "organiser"}
_ENGLISH = re.compile(r"(?i)\b(?:the|your|our|and|is|agree|consent|accept)\b")
_POLISH = re.compile(r"(?i)\b(?:jest|dan(?:e|ych)|na|się|zgod[aęy]|akceptuję)\b")


def has_placeholder(text: str, detail: str) -> bool:
    return any(placeholder in text for placeholder in PLACEHOLDERS[detail].values())


def language_of(text: str) -> str:
    return "en" if len(_ENGLISH.findall(text)) > len(_POLISH.findall(text)) else "pl"


def details_of(event: Any) -> dict[str, str | date | None]:
    return {
        "event": event.name,
        "organiser": event.organiser,
        "contact": event.contact,
        "until": event.keep_until,
        "start": event.starts_at and timezone.localdate(event.starts_at),
        "deadline": event.signup_deadline and timezone.localdate(event.signup_deadline),
    }


def spellings(details: Mapping[str, str | date | None]) -> dict[str, str]:
    """Each way that one of the details may be written, with which it is. Of two that are equal, the first wins."""
    found: dict[str, str] = {}
    for detail, value in details.items():
        if isinstance(value, date):
            for language in PLACEHOLDERS[detail]:
                with translation.override(language):
                    for pattern in ("j E Y", "d E Y", "j.m.Y", "d.m.Y", "j.n.Y", "Y-m-d"):
                        found.setdefault(date_format(value, pattern), detail)
        elif value and len(value) > 2 and value.casefold() not in _ORDINARY:
            found.setdefault(value, detail)
    return found


def put_placeholders(text: str, spelt: Mapping[str, str], language: str) -> str:
    """Replaces those spellings with placeholders, unless they are part of a word, an address or a file's name."""
    if not spelt:
        return text
    longest_first = "|".join(map(re.escape, sorted(spelt, key=len, reverse=True)))
    whole = rf"(?<![\w@/])(?<!\w[.-])(?P<spelling>{longest_first})(?!\w|[.@/-]\w)"
    return re.sub(
        f"{ANY_PLACEHOLDER.pattern}|{whole}",
        lambda found: PLACEHOLDERS[spelt[found["spelling"]]][language] if found["spelling"] else found[0],
        text,
    )
