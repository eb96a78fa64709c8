"""What a heading or a note says beyond its role: whom it is about, and whether it can be taken at its word."""

import re
from typing import NamedTuple

from registration.importing.phrases.headings import (
    ABOUT_CHILD,
    ABOUT_CONSENT,
    ABOUT_DATA,
    ABOUT_IMAGE,
    ABOUT_NOTICE,
    ABOUT_PROMOTION,
    AGES,
    CONSENT_KINDS,
    LONG_ASIDE,
    REFUSAL,
    Role,
    heading_words,
    read_heading,
)
from registration.importing.sheets import plain_words
from tournament.polish import fold

_LITTLE_WORDS = "czy i a na do w z o oraz lub dla the an of to for and or is are you s t n y tak nie yes no 1 2 3 4"
_OF_THE_PLAYER = (
    r"dziec(ko|ka)|uczestni\w+|zawodni\w+|ucz(en|nia)|gracza?"
    r"|osob[ay]|(pierwsz|drugi|trzeci)\w+|child|player|participant"
)
_CONSENT_WORDS = re.compile(
    rf"{_OF_THE_PLAYER}|zgod[aey]|akceptacja|oswiadczenie|regulaminu?|rodo|gdpr|dan(e|ych)"
    r"|osobow(e|ych)|przetw(arzanie|arzania)?"
    r"|ochrona|wizerun(ek|ku)|zdje(cia|c)|foto|fotografi\w+|publikacj\w|wykorzystanie"
    r"|promocj\w|marketing\w*|organizacj\w"
    r"|rodzic(a|ow)?|opiekuna?|prawnego|udzial|turnieju|(nie)?pelnoletni\w*|dorosl\w+"
    r"|consent|approval|acceptance|rules|terms"
    r"|data|processing|privacy|photos?|image|use|promotion|organi[sz]ing|parent(al)?|guardian"
)
_AGE_WORDS = re.compile(
    rf"{_OF_THE_PLAYER}|(nie)?pelno(letni\w*|letnosc)?|letni\w?|nieletni\w*|maloletni\w*"
    r"|dorosl\w+|wiek(u|owa)?|kategoria|grupa"
    r"|przedzial|wiekowy|ile|lata?|latach|18|[<>+]|mam?|masz|jest(em|es)?"
    r"|(nie)?[us]koncz\w+|ponizej|powyzej|mniej|niz|wiecej|roku?"
    r"|zycia|rocznik|data|ur|urodzenia|twoj|podaj|dniu|turnieju|adult|minor|under|over"
    r"|older|age|how|old|years?|date|birth|born"
    r"|dob|yob|your|dd|mm|rrrr|yyyy"
)
_ASKS_CONSENT = re.compile(
    r"(\d+ )?(czy |do you |i |niniejszym )?(wyraza\w+( pani?)* zgode|zgadza\w* sie"
    r"|akceptuj|zezwala|agree|consent|accept"
    r"|zgoda (\w+ ){0,3}na|(oswiadczam ze )?zapoznal[\w ]* (akceptuje|wyrazam zgode))"
)
_TURNS_ROUND = re.compile(
    rf"\b({REFUSAL}|nie(?!odplat|pelnolet|letn|zbedn)|oprocz|procz|poza\b|wyjatk|wylacz|zastrze|usun|ukry|except|but\b)"
    r"|cofn"
)
# Where a heading goes on to its next subject. "Rodzica/opiekuna" and "promocyjnych i reklamowych" are each one.
_NEXT_SUBJECT = re.compile(
    r"(?i)[,;+&]|/(?! ?(?:opiekun|guardian))|(?<!informacyjnych)(?<!promocyjnych) (?:i|oraz|a także|and) "
)
# A part that only describes the consent beside it: "zgodnie z RODO", or "na przetwarzanie" before "i publikację zdjęć".
_DESCRIBES = re.compile(r"^(zgodnie|na podstawie|w rozumieniu|w cel\w+|do celow|under|in accordance)\b|przetwarzanie$")


def is_plain_heading(text: str, role: Role) -> bool:
    """Whether a yes under the heading can only mean what the role says.

    Either all its words belong to the subject, or it opens by asking for consent and nothing in it turns that round.
    """
    words = heading_words(text)
    if role in AGES:
        # An aside such as "(wymagana zgoda rodzica)" does not change whose age it is.
        aside = LONG_ASIDE.search(text)
        if aside and not re.search(r"\b(nie|not?)\b|=", heading_words(aside[0])):
            words = heading_words(text.replace(aside[0], " "))
    elif _TURNS_ROUND.search(words):
        return False
    elif _ASKS_CONSENT.match(words):
        return True
    known = _AGE_WORDS if role in AGES else _CONSENT_WORDS
    little = set(_LITTLE_WORDS.split()) - ({"z", "nie", "no", "dla"} if role in AGES else set())
    return all(word in little or known.fullmatch(word) for word in words.split())


def is_against_games(text: str) -> bool:
    """Whether games under the heading are not chosen ones, as under "Nie chcę grać w" or "Gra rezerwowa"."""
    words = re.sub(r"\b(nie (mniej|wiecej)|not? (fewer|less|more))\b", "", heading_words(text))
    against = r"\b(nie|bez|oprocz|poza|not?|don t|except|(rezygn|rezerw|zapasow|ulubion|favou?r)\w+)\b"
    return bool(re.search(against, words))


def speaks_to_the_sender(text: str) -> bool:
    """Whether the heading asks whoever fills in the form, as "Czy jesteś pełnoletni?" does. Their child may play."""
    return bool(re.search(r"\b(jestes|jestem|masz|mam|twoj|you|your)\b", plain_words(text))) and not whom(text).child


def is_legend(text: str) -> bool:
    """A line such as "x = brak zgody", which may turn a column's marks round."""
    words = plain_words(text)
    return bool(re.search(r"\bx\b|=|\b(oznacz|zaznacz|means)", words) and _TURNS_ROUND.search(words))


def is_notice(text: str) -> bool:
    words = plain_words(text)
    return bool(re.search(ABOUT_NOTICE, words) and re.search(ABOUT_DATA, words) and not _TURNS_ROUND.search(words))


def speaks_of_consent(text: str) -> bool:
    return bool(re.search("zgod|zgadzam|agree|consent", fold(text)))


def is_for_notes(text: str) -> bool:
    return bool(re.search(r"\b(uwag|notat|komentarz|notes?\b|comment|remark)|^$", plain_words(text)))


def is_beside_the_point(text: str) -> bool:
    """A column whose cells cannot change how a person is read, such as an address."""
    return bool(
        re.search(
            r"^(l ?p|nr|no|id|numer|nr startowy|nazwa|name|waiting list|lista rezerwowa"
            r"|oczekuje( na)?)$|^(godzina|czas|start)\b"
            r"|^(\w+ )?(e ?mail|adres|address|pesel|miejscowosc|miasto|szkola|school"
            r"|klasa|kl|class|plec|klub|liczba gier)\b"
            r"|\b(nauczyciel|wychowawc|trener|teacher|coach)",
            plain_words(text),
        )
    )


def group_role(text: str) -> Role | None:
    """For a heading that says outright that it holds categories or teams."""
    words = plain_words(text)
    if re.match(r"(kategori|categor)", words):
        return Role.CATEGORY
    return Role.TEAM if re.match(r"(nazwa )?(druzyn|zespol|team)", words) else None


def consents_mentioned(text: str) -> set[str]:
    """The consents that a note may be about. One that speaks of consent and names none may be about any."""
    words = plain_words(text)
    subjects = {Role.IMAGE: rf"{ABOUT_IMAGE}|film|nagryw", Role.PROMOTION: ABOUT_PROMOTION, Role.ORGANISING: ABOUT_DATA}
    if re.search(ABOUT_NOTICE, words) and not _TURNS_ROUND.search(words):
        return set()
    found: set[str] = {kind for kind, pattern in subjects.items() if re.search(rf"\b({pattern})", words)}
    if not found and re.search(rf"\b({ABOUT_CONSENT}|zgod\b)", words) and _TURNS_ROUND.search(words):
        return set(CONSENT_KINDS)
    return found


def consents_joined(heading: str) -> set[Role]:
    """The consents that a heading lists side by side, as "RODO i wizerunek" does. Empty unless there are several."""
    pieces = map(plain_words, _NEXT_SUBJECT.split(heading[:600]))
    subjects = (piece for piece in pieces if not _DESCRIBES.search(piece))
    found = {known.role for known in map(read_heading, subjects) if known and known.role in CONSENT_KINDS}
    return found if len(found) > 1 else set()


class _Whom(NamedTuple):
    child: bool
    ordinal: int


def whom(text: str) -> _Whom:
    """Whether the heading is about a child, and about which of several people: 1 unless it says otherwise."""
    words = plain_words(text)
    nths = (r"drugi\w*|druga|second|kolejn\w+|2", r"trzec\w+|third|3", r"czwart\w+|fourth|4")
    found = (nth for nth, pattern in enumerate(nths, 2) if re.search(rf"\b({pattern})\b", words))
    # A number in a long heading is more likely an article of the law.
    return _Whom(bool(re.search(rf"\b{ABOUT_CHILD}", words)), next(found, 1) if len(words.split()) < 10 else 1)
