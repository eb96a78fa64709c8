"""The ways of writing yes and no. Anything else is unknown, which is never yes."""

import re

from tournament.polish import fold

YES_MARKS = {
    *("tak", "t", "yes", "y", "true", "prawda", "1", "x", "×", "v", "+", "ok", "jest", "zgoda", "podpisana"),
    *("checked", "zaznaczone", "agreed", "✓", "✔", "√", "☑", "☒", "✅"),
}
NO_MARKS = {"nie", "n", "no", "false", "falsz", "0", "-", "–", "—", "brak", "brak zgody", "unchecked", "☐"}
NOT_APPLICABLE = {"", "nd", "n/d", "n/a", "na", "nie dotyczy", "not applicable"}
NOTHING = NOT_APPLICABLE | {"-", "–", "—", "brak", "none", "#n/a", "#n/d"}

_SAYS_NO = re.compile(r"(nie|no) ?[,(–-]|nie (wyrazam|zgadzam|akceptuje|zezwalam)|i (do not|don.t) (agree|consent|acc)")
_SAYS_YES = re.compile(
    r"(tak|yes) ?[,(–-]|(wyrazam|zgadzam sie|akceptuje|zezwalam|(i )?(agree|consent|accept|permit))\b"
)
_HEDGES = re.compile(r"\?|\b(nie|no|not|ale|but|tylko|only|jesli|jezeli|if|bez|oprocz|except|pozniej|later|sprzeciw)\b")


def mark_key(cell: str) -> str:
    """The same for "Tak.", "TAK" and " tak", and for 1 and 1,00."""
    return re.sub(r"^([01])[.,]0+$", r"\1", fold(cell).strip(" .!*_\ufe0f"))


def read_mark(key: str) -> bool | None:
    if key in NO_MARKS or _SAYS_NO.match(key):
        return False
    if key in YES_MARKS or (_SAYS_YES.match(key) and not _HEDGES.search(key)):
        return True
    return None


def is_nothing(cell: str) -> bool:
    """A blank, or what people and spreadsheets put in a cell that has no value."""
    return len(cell) < 20 and mark_key(cell) in NOTHING
