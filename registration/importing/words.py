"""The reader's findings, roles and questions in the user's language."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.findings import Cause, Finding, Question, Topic
from registration.importing.headings import ONE_GAME, Role
from registration.importing.rows import DAY_FIRST, MONTH_FIRST, NO, NO_GAME, YES
from registration.importing.sheets import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from tournament.limits import MAX_FILE_BYTES, MAX_NAME_LENGTH, MAX_PEOPLE, MAX_UNPACKED_BYTES, MEGABYTE

LIMITS = {
    "file": MAX_FILE_BYTES // MEGABYTE,
    "unpacked": MAX_UNPACKED_BYTES // MEGABYTE,
    "rows": MAX_ROWS,
    "columns": MAX_COLUMNS,
    "cells": MAX_CELLS,
    "people": MAX_PEOPLE,
    "name": MAX_NAME_LENGTH,
}
MESSAGES = {
    Cause.EMPTY: _("The list is empty."),
    Cause.NOT_A_LIST: _("This is not a list that can be read. Save it as xlsx, xls, ods or CSV, or paste its rows."),
    Cause.WEB_PAGE: _(
        "This is a web page or XML, whatever its name says. Open it in a spreadsheet and save it as xlsx."
    ),
    Cause.DAMAGED: _("The file is damaged, or is not a workbook. Open it in a spreadsheet and save it again."),
    Cause.PASSWORD: _("The workbook has a password. Save a copy without it, or paste its rows."),
    Cause.OPEN_QUOTE: _("A stray quotation mark in row %(value)s runs on into the rows below. Remove it."),
    Cause.FILE_TOO_LARGE: _("The file is larger than the limit of %(file)d MB."),
    Cause.UNPACKS_TOO_LARGE: _("Unpacked, the workbook is larger than the limit of %(unpacked)d MB."),
    Cause.SHEET_TOO_LARGE: _(
        "The file goes past the limit of %(rows)d rows, %(columns)d columns or %(cells)d cells. Copy just the"
        " list into a new file."
    ),
    Cause.TOO_MANY_PEOPLE: _("The list is longer than the limit of %(people)d people."),
    Cause.NO_NAME_COLUMN: _("No columns with the first name and surname were found."),
    Cause.NO_GAMES_COLUMN: _("No column with this event's games was found."),
    Cause.NO_NAME: _("There is no name."),
    Cause.HALF_A_NAME: _("“%(value)s” is not both a first name and a surname."),
    Cause.LONG_NAME: _("A name is longer than %(name)d characters."),
    Cause.BROKEN_LETTERS: _("Some letters of a name cannot be read. Try another encoding."),
    Cause.BAD_PHONE: _("“%(value)s” is not a phone number."),
    Cause.ROUNDED_PHONE: _("The spreadsheet rounded the phone to “%(value)s”. Type it again, with spaces."),
    Cause.BAD_TIME: _("“%(value)s” is not a time of sign-up. Write it as 2026-01-31 18:30."),
    Cause.UNKNOWN_GAME: _("“%(value)s” is not one of this event's games."),
    Cause.UNKNOWN_GAME_MARK: _("It is not clear whether “%(value)s” in column %(column)s chooses the game."),
    Cause.NAME_ORDER: _("It is not clear which part of “%(value)s” is the surname."),
    Cause.DATE_ORDER: _("It is not clear whether “%(value)s” starts with the day or the month."),
    Cause.EXTRA_CELLS: _("The row has more cells than there are headings, so they may have shifted."),
    Cause.ABOVE_HEADINGS: _("The row is above the headings. Move it below them."),
    Cause.NO_GAMES: _("No game is chosen."),
    Cause.TOO_FEW_GAMES: _("Too few games: the least is %(value)s. The organiser can make an exception."),
    Cause.REPEATED: _("The same person as in row %(value)s. A namesake needs a different phone in each row."),
    Cause.REGISTERED: _("Already signed up as no. %(value)s, and left unchanged."),
    Cause.CANCELLED: _("Signed up as no. %(value)s and then cancelled, which stands."),
    Cause.ODD_NAME: _("Check the spelling of “%(value)s”."),
    Cause.LONG_SURNAME: _("Check that “%(value)s” is the surname."),
    Cause.UNKNOWN_MARK: _("“%(value)s” in column %(column)s is not taken as a yes."),
    Cause.UNCLEAR_AGE: _("“%(value)s” in column %(column)s does not settle whether the person is under 18."),
    Cause.AGES_DISAGREE: _("The columns disagree about the age, so it is not recorded."),
    Cause.PHONE_PICKED: _("The phone was picked out of “%(value)s”."),
    Cause.NO_TIME: _("There is no time of sign-up, so this one comes after the others."),
    Cause.GAME_OVER: _("%(value)s is over, and is left out."),
    Cause.TITLE: _("a title"),
    Cause.HEADINGS: _("headings"),
    Cause.TOTAL: _("a total"),
    Cause.UNFILLED: _("not filled in"),
}
# The export takes its headings from here, so those it uses must read back as their roles in both languages.
ROLES = {
    Role.IGNORED: pgettext_lazy("column", "Not imported"),
    Role.FIRST_NAME: pgettext_lazy("column", "First name"),
    Role.LAST_NAME: pgettext_lazy("column", "Surname"),
    Role.FIRST_LAST: pgettext_lazy("column", "First name and surname"),
    Role.LAST_FIRST: pgettext_lazy("column", "Surname and first name"),
    Role.NAME: pgettext_lazy("column", "Both names, order to be found"),
    Role.PHONE: pgettext_lazy("column", "Phone"),
    Role.GAMES: pgettext_lazy("column", "Games"),
    Role.MINOR: pgettext_lazy("column", "Under 18"),
    Role.ADULT: pgettext_lazy("column", "Adult"),
    Role.AGE: pgettext_lazy("column", "Age"),
    Role.BORN: pgettext_lazy("column", "Year or date of birth"),
    Role.GUARDIAN_NAME: pgettext_lazy("column", "Parent or guardian"),
    Role.GUARDIAN: pgettext_lazy("column", "Guardian's approval"),
    Role.RULES: pgettext_lazy("column", "Acceptance of the rules"),
    Role.ORGANISING: pgettext_lazy("column", "Consent for organising (GDPR)"),
    Role.PROMOTION: pgettext_lazy("column", "Consent for promotion"),
    Role.IMAGE: pgettext_lazy("column", "Consent to use of image"),
    Role.CONSENTS: pgettext_lazy("column", "Consents, named in one cell"),
    Role.TIME: pgettext_lazy("column", "Time of sign-up"),
    Role.CLOCK: pgettext_lazy("column", "Hour, beside a date"),
    Role.EXEMPT: pgettext_lazy("column", "Exempt from the minimum"),
    Role.HIDDEN: pgettext_lazy("column", "Name hidden in public"),
}
QUESTIONS = {
    Topic.NAME_ORDER: _("What comes first in column %(column)s, as in “%(value)s”?"),
    Topic.DATE_ORDER: _("How are dates written in column %(column)s, as in “%(value)s”?"),
    Topic.GAME: _("Which game is “%(value)s”?"),
    Topic.MARK: _("What does “%(value)s” mean in column %(column)s?"),
    Topic.BLANK: _("What does a blank mean in column %(column)s?"),
}
OPTIONS = {
    YES: pgettext_lazy("mark", "yes"),
    NO: pgettext_lazy("mark", "no"),
    NO_GAME: _("None of them: leave it out"),
    DAY_FIRST: _("day/month/year"),
    MONTH_FIRST: _("month/day/year"),
    Role.FIRST_LAST: ROLES[Role.FIRST_NAME],
    Role.LAST_FIRST: ROLES[Role.LAST_NAME],
}


def explain(*findings: Finding) -> str:
    return " ".join(
        MESSAGES[finding.cause] % {**LIMITS, "value": short(str(finding.value)), "column": finding.column}
        for finding in findings
    )


def ask(question: Question) -> str:
    return QUESTIONS[question.topic] % {"value": short(question.example), "column": question.column}


def options(question: Question) -> list[tuple[str, str]]:
    return [(option, str(OPTIONS.get(option, option))) for option in question.options]


def role_choices(games: Iterable[str]) -> list[tuple[str, str]]:
    one_each = [(ONE_GAME + game, _("Game: %(game)s") % {"game": game}) for game in games]
    return [(role.value, str(label)) for role, label in ROLES.items()] + one_each


def short(text: str, most: int = 60) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def skipped_rows(skipped: Mapping[int, Cause]) -> str:
    """As in "1 (a title), 11–13 (not filled in)"."""
    runs = groupby(enumerate(skipped), key=lambda item: (item[1] - item[0], skipped[item[1]]))
    spans = [([row for _position, row in run], cause) for (_offset, cause), run in runs]
    return ", ".join(f"{rows[0]}{f'–{rows[-1]}' if rows[1:] else ''} ({MESSAGES[cause]})" for rows, cause in spans)
