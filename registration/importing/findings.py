"""What the reader has to say, as data. The module `words` puts it into the user's language."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Cause(StrEnum):
    # The file is refused.
    EMPTY = auto()
    NOT_A_LIST = auto()
    WEB_PAGE = auto()
    DAMAGED = auto()
    PASSWORD = auto()
    OPEN_QUOTE = auto()
    FILE_TOO_LARGE = auto()
    UNPACKS_TOO_LARGE = auto()
    SHEET_TOO_LARGE = auto()
    TOO_MANY_PEOPLE = auto()
    # No row can be read until the columns are corrected.
    NO_NAME_COLUMN = auto()
    NO_GAMES_COLUMN = auto()
    PROSE = auto()
    # The row is not imported.
    NO_NAME = auto()
    HALF_A_NAME = auto()
    LONG_NAME = auto()
    BROKEN_LETTERS = auto()
    SEVERAL_NAMES = auto()
    WHO_PLAYS = auto()
    NOT_A_PERSON = auto()
    MAYBE_A_GAME = auto()
    STRUCK = auto()
    HIDDEN_ROW = auto()
    RESIGNED = auto()
    NAMES_A_CHILD = auto()
    ERASED = auto()
    SKIPPED = auto()
    UNKNOWN_GAME = auto()
    UNKNOWN_GAME_MARK = auto()
    NAME_ORDER = auto()
    EXTRA_CELLS = auto()
    ABOVE_HEADINGS = auto()
    OTHER_HEADINGS = auto()
    NO_GAMES = auto()
    TOO_FEW_GAMES = auto()
    REPEATED = auto()
    REPLACED = auto()
    LIKE_ROW = auto()
    LIKE_PERSON = auto()
    REGISTERED = auto()
    UPDATED = auto()
    NO_OPEN_GAME = auto()
    CANCELLED = auto()
    # The row is imported, with a remark.
    BAD_PHONE = auto()
    ROUNDED_PHONE = auto()
    PHONE_COUNTRY = auto()
    BAD_TIME = auto()
    DATE_ORDER = auto()
    NOTE = auto()
    COMMENT = auto()
    SHARED_ROW = auto()
    REVERSED_NAME = auto()
    ADULT_WITH_GUARDIAN = auto()
    UNCLEAR_HEADING = auto()
    UNCLEAR_CONSENTS = auto()
    SECOND_CONSENT = auto()
    CONSENTS_DISAGREE = auto()
    CONSENT_IN_DOUBT = auto()
    CONSENTS_UNCHECKED = auto()
    UNKNOWN_CATEGORY = auto()
    UNKNOWN_TEAM = auto()
    UNCLEAR_BAND = auto()
    CLOSED_GAME = auto()
    REPLACES = auto()
    NAMESAKE = auto()
    FAMILY = auto()
    GUARDIAN_ERASED = auto()
    ODD_NAME = auto()
    LONG_SURNAME = auto()
    UNKNOWN_MARK = auto()
    UNCLEAR_AGE = auto()
    AGES_DISAGREE = auto()
    PHONE_PICKED = auto()
    NO_TIME = auto()
    GAME_OVER = auto()
    # The row is not a person.
    TITLE = auto()
    HEADINGS = auto()
    TOTAL = auto()
    UNFILLED = auto()
    # Something in the file is not read.
    OTHER_SHEET = auto()
    HIDDEN_SHEET = auto()
    FORMATTING_UNSEEN = auto()


@dataclass(frozen=True)
class Finding:
    cause: Cause
    value: str | int = ""
    # The column's letter.
    column: str = ""


class Unreadable(Exception):
    def __init__(self, cause: Cause, value: str | int = "") -> None:
        super().__init__(cause)
        self.finding = Finding(cause, value)


class Topic(StrEnum):
    NAME_ORDER = "name-order"
    DATE_ORDER = "date-order"
    GAME = "game"
    MARK = "mark"
    BLANK = "blank"
    AGE = "age"
    HEADING = "heading"
    CONSENTS = "consents"
    SECOND_CONSENT = "second-consent"
    PLAYER = "player"
    GAME_COLUMN = "game-column"
    PHONE = "phone"
    HIDDEN_ROWS = "hidden-rows"
    UNSEEN_CONSENTS = "unseen-consents"
    CATEGORY = "category"
    TEAM = "team"
    # What to do with one row.
    ROW = "row"


@dataclass(frozen=True)
class Question:
    """Asked once, however many rows it settles."""

    key: str
    topic: Topic
    example: str
    column: str
    options: tuple[str, ...]
