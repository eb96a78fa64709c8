"""A school class, however it is written: "3a", "III a", "kl. 3 A"."""

import re

_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii")
CLASS_WORD = r"(?:kl|klas[ay]?|class|classes|grades?)"
YEAR = rf"([0-9]{{1,2}}|{'|'.join(reversed(_ROMAN))})"
_ALONE = re.compile(rf"(?i)(?:{CLASS_WORD}[.: ]*)?{YEAR}[ .-]?([a-h]?)\.?")
# Among other words it needs "klasa" or its letter, or it could be any number. "Via" and "Iva" are names.
AMONG_WORDS = re.compile(
    rf"\b((?i:{CLASS_WORD}[.: ]*{YEAR}( ?[a-h])?)|[0-8] ?[a-hA-H]|(I{{1,3}}|IV|VI{{0,3}}) ?[a-h]|[IV]{{1,4}} [A-H])"
    r"\b(?![-–/]\w| [-–] [\dIV]+\b)"
)


def school_year(written: str) -> int:
    return _ROMAN.index(written.lower()) + 1 if written.isalpha() else int(written)


def school_years(text: str) -> range:
    """The years of a name such as "klasy iv–vi", or none."""
    span = re.fullmatch(rf"{CLASS_WORD}\.? ?{YEAR} ?[-–—] ?{YEAR}", text)
    return range(school_year(span[1]), school_year(span[2]) + 1) if span else range(0)


def school_class(text: str) -> str:
    """The class in one spelling, "3a", or a blank if the text is anything else."""
    found = _ALONE.fullmatch(text) if text.isascii() else None
    return f"{school_year(found[1])}{found[2].lower()}" if found else ""


def take_class(text: str) -> tuple[str, str]:
    """The text without the class that it mentions, and that class."""
    if (found := AMONG_WORDS.search(text)) and (name := school_class(found[0])):
        return f"{text[: found.start()]} {text[found.end() :].lstrip('.')}".replace("( )", "").strip(" ,:-–—"), name
    return text, ""
