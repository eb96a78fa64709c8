"""Everything that the importer has to say or to ask, each with its words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from django.db.models import TextChoices
from django.template.defaultfilters import truncatechars
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

# Text that may be translated only when it is shown.
Words = str | Promise
# Each answer's words.
Options = Mapping[str, Words]
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 20_000, 200, 500_000
_SHEET_LIMITS = {"rows": MAX_ROWS, "columns": MAX_COLUMNS, "cells": MAX_CELLS}


class Cause(StrEnum):
    """Each is its English sentence, which is translated when it is shown."""

    # The file is refused.
    EMPTY = _("The list is empty.")
    NOT_A_LIST = _("This is not a list that can be read. Save it as xlsx, xls, ods or CSV, or paste its rows.")
    WEB_PAGE = _("This is a web page or XML, whatever its name says. Open it in a spreadsheet and save it as xlsx.")
    DAMAGED = _("The file is damaged, or is not a workbook. Open it in a spreadsheet and save it again.")
    PASSWORD = _("The workbook has a password. Save a copy without it, or paste its rows.")
    OPEN_QUOTE = _("A stray quotation mark in row %(value)s runs on into the rows below. Remove it.")
    FILE_TOO_LARGE = _("The file is larger than the limit of %(value)s MB.")
    UNPACKS_TOO_LARGE = _("Unpacked, the workbook is larger than the limit of %(value)s MB.")
    SHEET_TOO_LARGE = _(
        "The file goes past the limit of %(rows)d rows, %(columns)d columns or %(cells)d cells. Copy just the"
        " list into a new file."
    )
    TOO_MANY_PEOPLE = _("The list is longer than the limit of %(value)s people.")
    FIXED_WIDTH = _(
        "The columns are lined up with spaces. Open it in a spreadsheet as fixed-width text and save it as xlsx."
    )
    # No row can be read until the columns are corrected.
    GARBLED_HEADINGS = _("The headings are garbled. Choose another encoding, most likely UTF-8.")
    NO_NAME_COLUMN = _("No columns with the first name and surname were found.")
    NO_GAMES_COLUMN = _("No column with this event's games was found.")
    PROSE = _("This is an e-mail in prose. Paste it under People → Import a list, which opens a form for it.")
    # The row is not imported.
    NO_NAME = _("There is no name.")
    HALF_A_NAME = _("“%(value)s” is not both a first name and a surname.")
    LONG_NAME = _("A name is longer than %(value)s characters.")
    BROKEN_LETTERS = _("Some letters of a name cannot be read. Try another encoding.")
    SEVERAL_NAMES = _("“%(value)s” may be more than one person.")
    WHO_PLAYS = _("It is not clear who plays: %(value)s.")
    NOT_A_PERSON = _("“%(value)s” does not look like a person.")
    MAYBE_A_GAME = _("Column %(column)s, “%(value)s”, may be one of the games.")
    STRUCK = _("Something in the row is struck through.")
    HIDDEN_ROW = _("The row is hidden in the spreadsheet.")
    RESIGNED = _("This may be a resignation: “%(value)s”.")
    NAMES_A_CHILD = _("A note signs up a child, who may be the player: “%(value)s”.")
    ERASED = _(
        "Someone of this name had their data erased, so no consent is taken from this row. If it is a new sign-up "
        "or a namesake, record the consents on the person's page."
    )
    WHO_COMES = _("Waits for your answer about column %(column)s, which may say who is coming.")
    NOT_COMING = _("Not coming: column %(column)s says “%(value)s”.")
    CANCELS = _("The sign-up of no. %(value)s is cancelled by this row.")
    SKIPPED = _("Left out by you.")
    UNKNOWN_GAME = _("“%(value)s” is not one of this event's games.")
    UNKNOWN_GAME_MARK = _("It is not clear whether “%(value)s” in column %(column)s chooses the game.")
    NAME_ORDER = _("It is not clear which part of “%(value)s” is the surname.")
    EXTRA_CELLS = _("The row has more cells than there are headings, so they may have shifted.")
    ABOVE_HEADINGS = _("The row is above the headings. Move it below them.")
    OTHER_HEADINGS = _("The row is under other headings. To import it, make %(value)s the row with the headings.")
    NO_GAMES = _("No game is chosen.")
    TOO_FEW_GAMES = _("Too few games: the least is %(value)s. The organiser can make an exception.")
    REPEATED = _("The same person as in row %(value)s.")
    REPLACED = _("Sent again in row %(value)s, whose answers stand.")
    LIKE_ROW = _("This may be the same person as in row %(value)s.")
    LIKE_PERSON = _("This may be no. %(value)s, who is already on the list.")
    REGISTERED = _("Already signed up as no. %(value)s, and left unchanged.")
    UPDATED = _("No. %(value)s takes this row's answers.")
    NO_OPEN_GAME = _("No game is open to this person until they have a category.")
    CANCELLED = _("Signed up as no. %(value)s and then cancelled, which stands.")
    BLANK_LINEUP = _("Waits for your answer about the blanks in column %(column)s.")
    IN_TWO_LINEUPS = _("Someone of this name is also in row %(value)s, and one person can be in only one pair or team.")
    TOO_MANY_MEMBERS = _("Too many members: the most is %(value)s. Leave someone out, or correct the list.")
    MEMBERS_DISAGREE = _("The members' rows give different games, teams or names for one pair or team.")
    MATE_WAITS = _("Waits for row %(value)s, which is in the same pair or team.")
    MATE_SIGNED_UP = _("Listed with %(value)s, who is already signed up. Add a member on that pair's or team's page.")
    SIGNED_UP_APART = _("The list joins people who are signed up apart. An import does not move them.")
    # The row is imported, with a remark.
    TOO_FEW_MEMBERS = _("Too few members to play yet: the least is %(value)s.")
    SHARED_CELL = _("Column %(column)s has one answer for several people, so it is not taken until you say.")
    SHARED_SURNAME = _("The surname is written once for several people. Check “%(value)s”.")
    LINEUP_OR_PERSON = _("Check that “%(value)s” is a pair or team, and not a person.")
    NOT_OF_ALL = _("The category “%(value)s” is not given, since it is not that of every member.")
    BAD_PHONE = _("“%(value)s” is not a phone number, so it is not saved.")
    BAD_EMAIL = _("“%(value)s” is not an e-mail address, so it is not saved.")
    CUT_SHORT = _("“%(value)s” is too long, so only its start is saved.")
    ROUNDED_PHONE = _("The spreadsheet rounded the phone to “%(value)s”, so it is not saved.")
    PHONE_COUNTRY = _("“%(value)s” may be a Ukrainian number, so it is not saved until you say.")
    BAD_TIME = _("“%(value)s” is not a time of sign-up, so the row keeps its place beside its neighbour.")
    DATE_ORDER = _("It is not clear whether “%(value)s” starts with the day or the month.")
    NOTE = _("Column %(column)s says “%(value)s”.")
    COMMENT = _("A comment in the spreadsheet says “%(value)s”.")
    SHARED_ROW = _("One of several people in this row. Check what they share: phone, games and consents.")
    REVERSED_NAME = _("Check that “%(value)s” is the first name.")
    ADULT_WITH_GUARDIAN = _("Read as an adult, though a guardian is named. Check whose age it is.")
    UNCLEAR_HEADING = _("The heading of column %(column)s can be read in other ways, so its answer is not taken.")
    UNCLEAR_CONSENTS = _("“%(value)s” in column %(column)s is not wholly understood, so it gives no consent.")
    SECOND_CONSENT = _("The heading of column %(column)s names a further consent, not recorded until you say.")
    CONSENTS_DISAGREE = _("The columns disagree about a consent, so it is not recorded.")
    CONSENT_IN_DOUBT = _("A note speaks of a consent, so that one is not recorded. Correct the row if it stands.")
    CONSENTS_UNCHECKED = _("No consent is taken until you answer the question about struck-through rows.")
    UNKNOWN_CATEGORY = _("“%(value)s” in column %(column)s is not one of this event's categories.")
    UNKNOWN_TEAM = _("“%(value)s” in column %(column)s is not one of this event's teams.")
    UNCLEAR_BAND = _("It is not settled whether the person is in the category “%(value)s”.")
    CLOSED_GAME = _("%(value)s is for another category, and is left out.")
    REPLACES = _("Replaces row %(value)s, and takes its place in the queue.")
    NAMESAKE = _("Taken to be someone other than the person in row %(value)s, whose name is alike.")
    FAMILY = _("Has the same phone as %(value)s.")
    GUARDIAN_ERASED = _("A guardian of this name had their data erased, so the guardian and phone are left out.")
    ODD_NAME = _("Check the spelling of “%(value)s”.")
    LONG_SURNAME = _("Check that “%(value)s” is the surname.")
    UNKNOWN_MARK = _("“%(value)s” in column %(column)s is not taken as a yes.")
    UNCLEAR_AGE = _("“%(value)s” in column %(column)s does not settle whether the person is under 18.")
    AGES_DISAGREE = _("The columns disagree about the age, so it is not recorded.")
    PHONE_PICKED = _("The phone was picked out of “%(value)s”.")
    NO_TIME = _("There is no time of sign-up, so this one comes after the others.")
    GAME_OVER = _("%(value)s is over, and is left out.")
    # The row is not a person.
    TITLE = _("a title")
    HEADINGS = _("headings")
    TOTAL = _("a total")
    UNFILLED = _("not filled in")
    # Something in the file is not read.
    OTHER_SHEET = _("The sheet “%(value)s” is not read.")
    HIDDEN_SHEET = _("The sheet “%(value)s” is hidden, and is not read.")
    NOT_ASKED_FOR = _("To keep the column “%(value)s”, the organiser first turns it on under Settings → Signing up.")
    FORMATTING_UNSEEN = _(
        "In this file, rows that are struck through, hidden or commented on may go unnoticed. Look for them yourself."
    )


@dataclass(frozen=True)
class Finding:
    cause: Cause
    value: str | int = ""
    # The column's letter.
    column: str = ""
    # The key of the question whose answer would settle it.
    question: str = field(default="", compare=False)

    def __str__(self) -> str:
        # A note is shown whole, since its point may be at its end.
        value = self.value if self.cause in (Cause.NOTE, Cause.COMMENT) else truncatechars(str(self.value), 60)
        return gettext(self.cause) % {**_SHEET_LIMITS, "value": value, "column": self.column}


class Unreadable(Exception):
    def __init__(self, cause: Cause, value: str | int = "") -> None:
        self.finding = Finding(cause, value)


class Topic(TextChoices):
    NAME_ORDER = "name-order", _("What comes first in column %(column)s, as in “%(value)s”?")
    DATE_ORDER = "date-order", _("How are dates written in column %(column)s, as in “%(value)s”?")
    GAME = "game", _("Which game is “%(value)s”?")
    MARK = "mark", _("What does “%(value)s” mean in column %(column)s?")
    BLANK = "blank", _("What does a blank mean in column %(column)s?")
    AGE = "age", _("Which age is “%(value)s” in column %(column)s?")
    HEADING = "heading", _("Is column %(column)s rightly read as “%(value)s”, for the player?")
    CONSENTS = "consents", _("Which consents does “%(value)s” give?")
    SECOND_CONSENT = "second-consent", _("Does a yes in column %(column)s also give “%(value)s”?")
    PLAYER = "player", _("Who plays, where a row has several names, as in “%(value)s”?")
    WHOSE = "whose", _("Whom is column %(column)s, “%(value)s”, about, where several people share a cell?")
    GAME_COLUMN = "game-column", _("Which game is column %(column)s, “%(value)s”?")
    PHONE = "phone", _("Which country's number is “%(value)s”?")
    WHO_COMES = "coming", _("Column %(column)s, “%(value)s”, may say who is coming. Who should be imported?")
    HIDDEN_ROWS = "hidden-rows", _("Should the hidden rows be imported?")
    UNSEEN_CONSENTS = (
        "unseen-consents",
        _(
            "Struck-through and hidden rows cannot be told from the rest in this file. Look for them in the "
            "spreadsheet, and leave them out. Should the consents be taken from the other rows?"
        ),
    )
    CATEGORY = "category", _("Which category is “%(value)s” in column %(column)s?")
    TEAM = "team", _("Which team is “%(value)s” in column %(column)s?")
    ROW = "row", _("What should be done with row %(value)s?")


@dataclass(frozen=True)
class Question:
    """Asked once, however many rows it settles."""

    key: str
    topic: Topic
    example: Words
    column: str
    options: Options

    @property
    def takes_several(self) -> bool:
        """Whether its answer may join several options, as in "rules+image"."""
        return self.topic in (Topic.CONSENTS, Topic.WHO_COMES)

    def accepts(self, answer: str) -> bool:
        return all(part in self.options for part in (answer.split("+") if self.takes_several else [answer]))

    def __str__(self) -> str:
        return gettext(self.topic.label) % {"value": truncatechars(str(self.example), 200), "column": self.column}
