"""What a column holds, going by its heading in Polish or English."""

import re
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from registration.importing.sheets import plain_words


class Role(StrEnum):
    """What a column holds. A column for one game has the role "game:" and the game's name."""

    IGNORED = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    FIRST_LAST = auto()
    LAST_FIRST = auto()
    # Both names, in an order that the heading does not give.
    NAME = auto()
    PHONE = auto()
    GAMES = auto()
    MINOR = auto()
    ADULT = auto()
    AGE = auto()
    BORN = auto()
    GUARDIAN_NAME = auto()
    # These five are the kinds of consent.
    RULES = auto()
    GUARDIAN = auto()
    ORGANISING = auto()
    PROMOTION = auto()
    IMAGE = auto()
    # The consents given, named in one cell.
    CONSENTS = auto()
    TIME = auto()
    # The hour, where it is apart from the date.
    CLOCK = auto()
    EXEMPT = auto()
    HIDDEN = auto()
    # Shown beside the row, and not saved.
    NOTES = auto()
    # Ticks for a game that the heading does not name in full.
    SOME_GAME = auto()
    CATEGORY = auto()
    TEAM = auto()
    CATEGORY_AND_TEAM = auto()


ONE_GAME = "game:"
FULL_NAMES = (Role.FIRST_LAST, Role.LAST_FIRST, Role.NAME)
NAMES = (Role.FIRST_NAME, Role.LAST_NAME, *FULL_NAMES)
AGES = (Role.MINOR, Role.ADULT, Role.AGE, Role.BORN)
CONSENT_KINDS = (Role.RULES, Role.GUARDIAN, Role.ORGANISING, Role.PROMOTION, Role.IMAGE)


class Heading(NamedTuple):
    role: Role
    # Of two columns with one role, the lower rank is read.
    rank: int


ABOUT_CONSENT = r"(zgod[aeyz]?\b|zgadzam|zezw[oa]l|pozwol|consent|agree|approv|permi)"
_PARENT = r"(rodzic|opiekun|matk|ojc|guardian|parent)"
ABOUT_DATA = r"(rodo|gdpr|przetwarz|processing|data protection|ochron\w+ danych|privacy)"
ABOUT_IMAGE = r"(wizerun|zdjec|foto|image|photo|likeness|picture)"
ABOUT_PROMOTION = r"(promoc|promow|promot|marketing|reklam|sponsor|publicity)"
_ORGANISING = r"(organizac|organizacyj|organizow|zorganizow|przeprowadz|organi[sz](e|ing|ation)\b)"
ABOUT_NOTICE = r"(klauzul|notice|informac)"
ABOUT_CHILD = r"(dzieck|dzieci\b|syna?\b|cork|uczen\b|ucznia|uczennic|podopieczn|child|pupil)"
_FIRST = r"(imie|imiona|first ?name|given name|forename)\b"
_LAST = r"(nazwisko|surname|last ?name|family name)\b"
_NTH = r"((pierwsz|drug|trzec|czwart)\w+ |(first|second|third) )"
_PHONE = r"(telefon|tel\b|komork|kom\b|(tele)?phone|mobile|numer kontaktowy|nr kontaktowy|contact number)"
MINOR = (
    r"(nie ?pelno ?let|nieletn|malolet|minor\b|under ?age|not (an )?adult|nie ?(mam?|ukonczyl\w*|ukonczon\w+) (\w+ )?18"
    r"|(under|below|ponizej|mniej niz|do|<) (lat )?18)"
)
ADULT = (
    r"((?<!nie )pelno ?let|dorosl|adult|of age|18 (\+|lat lub|or over|or older)"
    r"|(over|powyzej|(?<!nie )[us]konczo\w+|>) 18)"
)
REFUSAL = (
    r"(nie (wyrazam|zgadzam|chce|zezwalam)|brak|bez\b|sprzeciw|zakaz|odmow|wycof|cofni|no\b|not\b|don t|opt out"
    r"|without|withdr|refus|object|declin)"
)
# Three words or more in brackets.
LONG_ASIDE = re.compile(r"\((?:[^\s()]+ ){2,}[^()]*\)")

# The first line whose patterns all start a word of the heading decides. Within a role, earlier lines rank first.
_RULES: list[tuple[Role, *tuple[str, ...]]] = [
    (
        Role.IGNORED,
        r"^(\w+ )?(e ?mail|uwagi|notes?|comments?|waiting|oczekuje|lista rezerwowa|liczba|ilosc|number of)\b",
    ),
    (Role.IGNORED, r"^(data (zgody|wyrazenia|udzielenia)|date of consent|consent date)"),
    (Role.EXEMPT, r"(exempt|zwolnien)"),
    (Role.HIDDEN, r"(hidden|ukryt|ukryj)"),
    # A tick under "No photos" is the opposite of consent.
    (Role.IGNORED, rf"^(\S+ ){{0,3}}{REFUSAL}", rf"({ABOUT_CONSENT}|{ABOUT_DATA}|{ABOUT_IMAGE}|{ABOUT_PROMOTION})"),
    # Having read the notice is not consent either.
    (Role.IGNORED, ABOUT_NOTICE, ABOUT_DATA, rf"^(?!.*\b{ABOUT_CONSENT})"),
    (Role.ORGANISING, rf"(rodo|gdpr|dan\w+|osobow\w+|data) (i|oraz|and|\+) (\w+ ){{0,2}}{ABOUT_IMAGE}"),
    (Role.IMAGE, ABOUT_IMAGE),
    (Role.ORGANISING, _ORGANISING, rf"({ABOUT_DATA}|{ABOUT_CONSENT}|dan[ey]|data)"),
    (Role.PROMOTION, ABOUT_PROMOTION),
    (Role.ORGANISING, ABOUT_CONSENT, rf"({ABOUT_DATA}|dan[ey])"),
    (Role.ORGANISING, rf"({ABOUT_DATA}|data consent|consent (\w+ )*data)"),
    (Role.GUARDIAN, rf"({ABOUT_CONSENT}|oswiadczenie)", rf"({_PARENT}|dzieck|child)"),
    (Role.RULES, r"(regulamin|rules|terms)"),
    (Role.CONSENTS, r"^(zgody|consents|oswiadczenia)$"),
    (Role.PHONE, _PHONE, rf"^(?!.*\b{_PARENT})"),
    (Role.PHONE, _PHONE),
    (Role.IGNORED, r"(e ?mail|adres|address|podpis|signature|nauczyciel|wychowawc|trener|teacher|coach|zglaszajac)"),
    (Role.IGNORED, _PARENT, r"(wiek\b|urodz|pesel|pelnolet|age\b|birth)"),
    (Role.GUARDIAN_NAME, _PARENT),
    (Role.FIRST_LAST, rf"({_FIRST}|name) .*{_LAST}|first (and )?last name|full ?name"),
    (Role.LAST_FIRST, rf"{_LAST} .*({_FIRST}|name)"),
    (Role.FIRST_NAME, rf"(?<!drugie ){_FIRST}|^first$"),
    (Role.LAST_NAME, rf"{_LAST}|^last$"),
    (Role.AGE, MINOR, ADULT),
    (Role.MINOR, rf"{MINOR}|^(czy )?(dziecko|child)$"),
    (Role.ADULT, rf"{ADULT}|(masz|ma|[us]konczyl\w*) 18"),
    (Role.BORN, r"(urodz|rocznik|(rok|data) ur\b|birth|born|dob$|yob$)"),
    (Role.AGE, r"(wiek\b|wiekowa|age\b|ile (\w+ )?lat|how old|^lata?$)"),
    (Role.TIME, r"(sygnatura czasowa|znacznik czasu|time ?stamp|(godzina|czas) ukonczenia|completion time|submitted)"),
    (Role.TIME, r"(data|czas|date|time|kiedy)\b", r"(zglosz|zapis|rejestr|wplyn|wplyw|wysla|sign|regist|submi)"),
    (Role.TIME, r"^(data|date|data i (godzina|czas)|date (and )?time|signed up( at| on)?|created( at)?|received)$"),
    (Role.TIME, r"^(godzina rozpoczecia|start time|zgloszono|wyslano|wyslane|sent)$"),
    (Role.CLOCK, r"^(godzina|godz|czas|time|hour)( zgloszenia| zapisu)?$"),
    (Role.GAMES, r"(gry|gra|gier|grach|z?a?grac|games?|konkurencj\w+|dyscyplin\w+|play)\b"),
    (
        Role.NAME,
        rf"^{_NTH}?(uczestni|zawodni|gracz|osoba|dane uczestnika|kto\b|player|participant|person\b)"
        r"\w*( \w{1,4})?$",
    ),
    (Role.NAME, rf"^{_NTH}?(uczen|uczennica|podopieczny|pupil|student)( (uczennica|\w{{1,4}}))?$"),
    (Role.NAME, rf"^({_NTH}(dziecko|child)|(dziecko|child) \d)$"),
    (Role.NAME, r"^((what is )?your |(player|participant|child)( s)? )?name$"),
]
_COMPILED = [(role, [re.compile(rf"(?<!\S)(?:{pattern})") for pattern in patterns]) for role, *patterns in _RULES]


# Each cell near the top is tried for every row that may be the headings.
def read_heading(text: str) -> Heading | None:
    """A heading's role: None if it says nothing known, and IGNORED if it is known to be something else."""
    return _read_heading(text)


@lru_cache(maxsize=1024)
def _read_heading(text: str) -> Heading | None:
    # A long aside explains, and may mention anything. A short one, as in "Zgoda (wizerunek)", is part of the heading.
    for reading in dict.fromkeys((LONG_ASIDE.sub(" ", text), text)):
        words = heading_words(reading[:600])
        for rank, (role, patterns) in enumerate(_COMPILED):
            if words and all(pattern.search(words) for pattern in patterns):
                return Heading(role, rank)
    return None


def heading_words(text: str) -> str:
    """Its plain words, without the "tak/nie" that says how to answer."""
    return re.sub(r"\b(tak nie|yes no|t n|y n)\b", "", plain_words(_split_camel_case(text))).strip()


def _split_camel_case(text: str) -> str:
    return re.sub(r"(?<=[a-ząćęłńóśźż])(?=[A-ZŁŚŻ])", " ", text)
