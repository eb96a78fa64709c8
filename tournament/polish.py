"""Searching and sorting Polish text, which neither SQLite nor Unicode's decomposition gets right."""

import unicodedata
from functools import lru_cache

ALPHABET = " -0123456789aąbcćdeęfghijklłmnńoópqrsśtuvwxyzźż"
_RANK = {letter: rank for rank, letter in enumerate(ALPHABET)}
# Letters with a stroke have no decomposition.
_STROKED = str.maketrans("łđø", "ldo")
_APOSTROPHES = str.maketrans("’‘ʼ`´", "'" * 5)


def tidy(text: str) -> str:
    """One spelling for what looks the same: composed letters, single spaces and no invisible characters."""
    spaced = " ".join(text.split())
    if spaced.isprintable() and unicodedata.is_normalized("NFC", spaced):
        return spaced
    visible = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def fold(text: str) -> str:
    """Lower case without accents: "Łuczak" becomes "luczak"."""
    decomposed = unicodedata.normalize("NFKD", tidy(text).casefold().translate(_APOSTROPHES)).translate(_STROKED)
    return decomposed if decomposed.isascii() else "".join(c for c in decomposed if not unicodedata.combining(c))


@lru_cache(maxsize=20_000)
def sort_key(text: str) -> tuple[int, ...]:
    """Polish order: "ł" follows "l". Other accented letters sort as their base, and other scripts last."""
    letters = "".join(c if c in _RANK else fold(c) for c in tidy(text).casefold())
    return tuple(_RANK.get(c, len(ALPHABET) + ord(c)) for c in letters if c in _RANK or c.isalpha())
