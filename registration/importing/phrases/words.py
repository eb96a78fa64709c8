"""Plain words, for comparing, and those in headings that more than one column goes by."""

import re

from tournament.polish import fold

ABOUT_PARENT = r"(rodzic|opiekun|matk|ojc|guardian|parent)"
ABOUT_CHILD = r"(dzieck|dzieci\b|syna?\b|cork|uczen\b|ucznia|uczennic|podopieczn|child|pupil)"
LINEUP_WORD = r"(?:par[ay]|druzyn[ay]|zespolu?|skladu?|pair|team)"
MEMBER_WORD = r"kapitan\w*|partner\w*|rezerw\w+|captain|reserve|substitute"
# What stands in the place of a partner, or over those who have none.
ALONE = re.compile(
    r"(bez|brak|szuka\w*|no|without|needs?|looking for)( a)? (par|druzyn|zespol|team|pair)\w*|(do |z )?losowani\w"
    r"|sam[ai]?|solo|alone|indywidualn\w+|pojedyncz\w+|(osoby|zawodnicy) (bez \w+|indywidualn\w+|pojedyncz\w+)"
)
# Three words or more in brackets.
LONG_ASIDE = re.compile(r"\((?:[^\s()]+ ){2,}[^()]*\)")
# What any heading may hold without changing its subject.
_LITTLE_WORDS = r"czy|[iawzostny1-4]|na|do|oraz|lub|dla|the|an|of|to|for|and|or|is|are|you|tak|nie|yes|no"
_THE_PLAYER = r"dzieck[oa]|uczestni\w+|zawodni\w+|ucz(en|nia)|gracza?|osob[ay]|child|player|participant"
_BESIDE_THE_POINT = re.compile(
    r"^(l ?p|nr|no|id|numer|nr startowy|nazwa|name|waiting list|lista rezerwowa|oczekuje( na)?)$"
    r"|^(\w+ )?(e ?mail|adres|address|pesel|miejscowosc|miasto|town|city|gmina|wies|szkola|school|klasa|kl|class|plec"
    r"|klub|liczba gier)\b|^(godzina|czas|start)\b|\b(nauczyciel|wychowawc|trener|teacher|coach)"
)


def plain_words(text: str) -> str:
    """For comparing: folded words and symbols, with one space between them and no punctuation."""
    return " ".join(re.findall(r"""[^\W_]+|[^\w\s.,;:!?'"`()\[\]{}/\\|*#‐-‧-]""", fold(text)))


def heading_words(text: str) -> str:
    """Its plain words, with "FirstName" taken apart, and without the "tak/nie" that says how to answer."""
    words = plain_words(re.sub(r"(?<=[a-ząćęłńóśźż])(?=[A-ZŁŚŻ])", " ", text))
    return re.sub(r"\b(tak nie|yes no|t n|y n)\b", "", words).strip()


def has_only_words(heading: str, subject: str) -> bool:
    """Whether each word of the heading is a little one, about the player, or matches the subject's pattern."""
    allowed = rf"{_LITTLE_WORDS}|{_THE_PLAYER}|(pierwsz|drugi|trzeci)\w+|{subject}"
    return all(re.fullmatch(allowed, word) for word in heading_words(heading).split())


class Heading:
    """What a heading says beside its role: whom it is about, and whether it is for remarks."""

    def __init__(self, text: str) -> None:
        words = plain_words(text)
        self.is_for_notes = bool(re.search(r"\b(uwag|notat|komentarz|notes?\b|comment|remark)|^$", words))
        # Its cells cannot change how a person is read, as with an address.
        self.is_beside_the_point = bool(_BESIDE_THE_POINT.search(words))
        # Which of several people: 1 unless it says otherwise. A number in a long one is more likely a law's article.
        short = words if len(words.split()) < 10 else ""
        nths = (r"drugi\w*|druga|second|kolejn\w+|2", r"trzec\w+|third|3", r"czwart\w+|fourth|4")
        ordinal = next((nth for nth, pattern in enumerate(nths, 2) if re.search(rf"\b({pattern})\b", short)), 1)
        self.child = bool(re.search(rf"\b{ABOUT_CHILD}", words))
        self.whom = self.child, ordinal
        # Which member of a pair or team, the same in "Kapitan" and "Wiek kapitana". Blank for none.
        word = re.search(rf"\b({MEMBER_WORD})", words)
        numbers = re.findall(r"\b1?\d\b(?<!18)", re.sub(r"\b(pierwsz\w+|first(?! name))", "1", short))
        number = numbers[0] if numbers else str(ordinal) if ordinal > 1 else ""
        self.member = (word[0][:6] if word else "") + number or ("child" if self.child else "")
