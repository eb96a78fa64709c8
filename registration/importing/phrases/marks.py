"""The ways of writing yes and no. Anything else is unknown, which is never yes."""

import re

from registration.importing.phrases.words import plain_words
from tournament.polish import fold

# These say yes or no to anything. "Zgoda", "ok" or "brak" says nothing about an age.
PLAIN_MARKS = {
    **dict.fromkeys(("tak", "t", "yes", "y", "true", "prawda", "1", "checked", *"x×v+✓✔√☑☒✅"), True),
    **dict.fromkeys(("nie", "n", "no", "false", "falsz", "0", "unchecked", *"-–—☐"), False),
}
_MARKS = PLAIN_MARKS | dict.fromkeys(("ok", "jest", "zgoda", "podpisana", "zaznaczone", "agreed"), True)
NO_MARKS = {"brak", "brak zgody", *(key for key, mark in PLAIN_MARKS.items() if not mark)}
NOT_APPLICABLE = {"", "nd", "n/d", "n/a", "na", "nie dotyczy", "not applicable"}
NOTHING = NOT_APPLICABLE | {"-", "–", "—", "brak", "none", "#n/a", "#n/d"}
# These are matched against plain words, and against all of them.
_HAS_READ = (
    r"(zapoznal(em|am)?( (em|am|a))? sie( z (regulaminem|trescia|klauzula( informacyjna| rodo)?))? i|i have read and)"
)
AGREES = (
    rf"((tak|yes) )?({_HAS_READ} )?"
    r"(wyrazam(y)? zgode|wyrazam|zgadzam(y)? sie|akceptuje|zezwalam|(i )?(agree|consent|accept|permit))"
)
_SAYS_YES = re.compile(AGREES)
_SAYS_NO = re.compile(
    r"((nie|no) )?(nie (wyrazam( zgody)?|zgadzam sie|akceptuje|zezwalam)|i (do not|don t) (agree|consent|accept))"
)
_PLAYS = re.compile(
    r"((tak|yes) )?(?P<no>nie |(i )?(do not|don t|not) |i )?((za)?gra[m]?|chce( (za)?grac)?|play(s|ing)?)"
)


def mark_key(cell: str) -> str:
    """A cell in one spelling: the same for "Tak.", "TAK" and " tak", and for 1 and 1,00."""
    return re.sub(r"^([01])[.,]0+$", r"\1", fold(cell).strip(" .!*_\ufe0f"))


def read_mark(key: str) -> bool | None:
    """A yes or a no, or None unless the whole of the key is one."""
    if key in NO_MARKS or key in _MARKS:
        return _MARKS.get(key, False)
    words = "" if "?" in key else plain_words(key)
    return False if _SAYS_NO.fullmatch(words) else True if _SAYS_YES.fullmatch(words) else None


def read_game_mark(key: str) -> bool | None:
    """As `read_mark`, for a game's column, where "gram" and "nie gram" are marks too."""
    if plays := _PLAYS.fullmatch(key.replace(",", "").replace("'", " ").replace("’", " ")):
        return plays["no"] in (None, "i ")
    return read_mark(key)
