"""The reader's findings, roles and questions in the user's language."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.importing.columns.cells import NO, NO_GAME, YES
from registration.importing.columns.phone import POLISH, UKRAINIAN
from registration.importing.columns.time import DAY_FIRST, MONTH_FIRST
from registration.importing.entries import Setting
from registration.importing.findings import Cause, Finding, Question, Topic
from registration.importing.matching.differences import Difference
from registration.importing.phrases.headings import ONE_GAME, Role
from registration.importing.reading import subjects
from registration.importing.sheets import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from registration.models import Consent, Person, names_in_brief
from registration.phones import readable_phone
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
    Cause.BAD_PHONE: _("“%(value)s” is not a phone number, so it is not saved."),
    Cause.ROUNDED_PHONE: _("The spreadsheet rounded the phone to “%(value)s”, so it is not saved."),
    Cause.BAD_TIME: _("“%(value)s” is not a time of sign-up, so the row keeps its place beside its neighbour."),
    Cause.UNKNOWN_GAME: _("“%(value)s” is not one of this event's games."),
    Cause.UNKNOWN_GAME_MARK: _("It is not clear whether “%(value)s” in column %(column)s chooses the game."),
    Cause.NAME_ORDER: _("It is not clear which part of “%(value)s” is the surname."),
    Cause.DATE_ORDER: _("It is not clear whether “%(value)s” starts with the day or the month."),
    Cause.EXTRA_CELLS: _("The row has more cells than there are headings, so they may have shifted."),
    Cause.ABOVE_HEADINGS: _("The row is above the headings. Move it below them."),
    Cause.OTHER_HEADINGS: _("The row is under other headings. To import it, make %(value)s the row with the headings."),
    Cause.ADULT_WITH_GUARDIAN: _("Read as an adult, though a guardian is named. Check whose age it is."),
    Cause.NO_GAMES: _("No game is chosen."),
    Cause.TOO_FEW_GAMES: _("Too few games: the least is %(value)s. The organiser can make an exception."),
    Cause.REPEATED: _("The same person as in row %(value)s."),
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
    Cause.PROSE: _("This is an e-mail in prose. Paste it under People → Import a list, which opens a form for it."),
    Cause.SEVERAL_NAMES: _("“%(value)s” may be more than one person."),
    Cause.WHO_PLAYS: _("It is not clear who plays: %(value)s."),
    Cause.NOT_A_PERSON: _("“%(value)s” does not look like a person."),
    Cause.MAYBE_A_GAME: _("Column %(column)s, “%(value)s”, may be one of the games."),
    Cause.STRUCK: _("Something in the row is struck through."),
    Cause.HIDDEN_ROW: _("The row is hidden in the spreadsheet."),
    Cause.RESIGNED: _("This may be a resignation: “%(value)s”."),
    Cause.NAMES_A_CHILD: _("A note signs up a child, who may be the player: “%(value)s”."),
    Cause.ERASED: _(
        "Someone of this name had their data erased, so no consent is taken from this row. If it is a new sign-up or "
        "a namesake, record the consents on the person's page."
    ),
    Cause.GUARDIAN_ERASED: _("A guardian of this name had their data erased, so the guardian and phone are left out."),
    Cause.SKIPPED: _("Left out by you."),
    Cause.REPLACED: _("Sent again in row %(value)s, whose answers stand."),
    Cause.LIKE_ROW: _("This may be the same person as in row %(value)s."),
    Cause.LIKE_PERSON: _("This may be no. %(value)s, who is already on the list."),
    Cause.UPDATED: _("No. %(value)s takes this row's answers."),
    Cause.NO_OPEN_GAME: _("No game is open to this person until they have a category."),
    Cause.CLOSED_GAME: _("%(value)s is for another category, and is left out."),
    Cause.PHONE_COUNTRY: _("“%(value)s” may be a Ukrainian number, so it is not saved until you say."),
    Cause.NOTE: _("Column %(column)s says “%(value)s”."),
    Cause.COMMENT: _("A comment in the spreadsheet says “%(value)s”."),
    Cause.SHARED_ROW: _("One of several people in this row. Check what they share: phone, games and consents."),
    Cause.REVERSED_NAME: _("Check that “%(value)s” is the first name."),
    Cause.UNCLEAR_HEADING: _("The heading of column %(column)s can be read in other ways, so its answer is not taken."),
    Cause.UNCLEAR_CONSENTS: _("“%(value)s” in column %(column)s is not wholly understood, so it gives no consent."),
    Cause.SECOND_CONSENT: _("The heading of column %(column)s names a further consent, not recorded until you say."),
    Cause.CONSENTS_DISAGREE: _("The columns disagree about a consent, so it is not recorded."),
    Cause.CONSENT_IN_DOUBT: _("A note speaks of a consent, so that one is not recorded. Correct the row if it stands."),
    Cause.CONSENTS_UNCHECKED: _("No consent is taken until you answer the question about struck-through rows."),
    Cause.UNKNOWN_CATEGORY: _("“%(value)s” in column %(column)s is not one of this event's categories."),
    Cause.UNKNOWN_TEAM: _("“%(value)s” in column %(column)s is not one of this event's teams."),
    Cause.UNCLEAR_BAND: _("It is not settled whether the person is in the category “%(value)s”."),
    Cause.REPLACES: _("Replaces row %(value)s, and takes its place in the queue."),
    Cause.NAMESAKE: _("Taken to be someone other than the person in row %(value)s, whose name is alike."),
    Cause.FAMILY: _("Has the same phone as %(value)s."),
    Cause.OTHER_SHEET: _("The sheet “%(value)s” is not read."),
    Cause.HIDDEN_SHEET: _("The sheet “%(value)s” is hidden, and is not read."),
    Cause.FORMATTING_UNSEEN: _(
        "In this file, rows that are struck through, hidden or commented on may go unnoticed. Look for them yourself."
    ),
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
    Role.NOTES: pgettext_lazy("column", "Notes: shown, not imported"),
    Role.SOME_GAME: pgettext_lazy("column", "A game, to be named"),
    Role.CATEGORY: pgettext_lazy("column", "Categories"),
    Role.TEAM: pgettext_lazy("column", "Team"),
    Role.CATEGORY_AND_TEAM: pgettext_lazy("column", "Category and team"),
}
QUESTIONS = {
    Topic.NAME_ORDER: _("What comes first in column %(column)s, as in “%(value)s”?"),
    Topic.DATE_ORDER: _("How are dates written in column %(column)s, as in “%(value)s”?"),
    Topic.GAME: _("Which game is “%(value)s”?"),
    Topic.MARK: _("What does “%(value)s” mean in column %(column)s?"),
    Topic.BLANK: _("What does a blank mean in column %(column)s?"),
    Topic.AGE: _("Which age is “%(value)s” in column %(column)s?"),
    Topic.HEADING: _("Is column %(column)s rightly read as “%(value)s”, for the player?"),
    Topic.CONSENTS: _("Which consents does “%(value)s” give?"),
    Topic.SECOND_CONSENT: _("Does a yes in column %(column)s also give “%(value)s”?"),
    Topic.PLAYER: _("Who plays, where a row has several names, as in “%(value)s”?"),
    Topic.GAME_COLUMN: _("Which game is column %(column)s, “%(value)s”?"),
    Topic.PHONE: _("Which country's number is “%(value)s”?"),
    Topic.HIDDEN_ROWS: _("Should the hidden rows be imported?"),
    Topic.UNSEEN_CONSENTS: _(
        "Struck-through and hidden rows cannot be told from the rest in this file. Look for them in the spreadsheet, "
        "and leave them out. Should the consents be taken from the other rows?"
    ),
    Topic.CATEGORY: _("Which category is “%(value)s” in column %(column)s?"),
    Topic.TEAM: _("Which team is “%(value)s” in column %(column)s?"),
}
OPTIONS = {
    YES: pgettext_lazy("mark", "yes"),
    NO: pgettext_lazy("mark", "no"),
    NO_GAME: _("None of them: leave it out"),
    DAY_FIRST: _("day/month/year"),
    MONTH_FIRST: _("month/day/year"),
    Role.FIRST_LAST: ROLES[Role.FIRST_NAME],
    Role.LAST_FIRST: ROLES[Role.LAST_NAME],
    Role.MINOR: ROLES[Role.MINOR],
    Role.ADULT: ROLES[Role.ADULT],
    POLISH: _("Poland (+48)"),
    UKRAINIAN: _("Ukraine (+380)"),
    subjects.REST_WITH_GUARDIAN: _("The later name plays, and the first is the guardian's"),
    subjects.FIRST_WITH_GUARDIAN: _("The first name plays, and the second is the guardian's"),
    subjects.FIRST: _("Only the first"),
    subjects.REST: _("All but the first"),
    subjects.ALL: _("All of them"),
}
_DIFFERENCES = {
    "name": ROLES[Role.FIRST_LAST],
    "phone": ROLES[Role.PHONE],
    "minor": ROLES[Role.MINOR],
    "guardian_name": ROLES[Role.GUARDIAN_NAME],
    "games": ROLES[Role.GAMES],
    "categories": ROLES[Role.CATEGORY],
    "team": ROLES[Role.TEAM],
}


def explain(*findings: Finding) -> str:
    return " ".join(
        MESSAGES[finding.cause] % {**LIMITS, "value": _quoted(finding), "column": finding.column}
        for finding in findings
    )


def _quoted(finding: Finding) -> str:
    """The finding's value, shortened. A note is shown whole, since its point may be at its end."""
    return str(finding.value) if finding.cause in (Cause.NOTE, Cause.COMMENT) else short(str(finding.value))


def ask(question: Question) -> str:
    values = {"value": short(question.example, 200), "column": question.column}
    if question.topic in (Topic.HEADING, Topic.SECOND_CONSENT):
        values["value"] = str(ROLES[Role(question.example)])
    return QUESTIONS[question.topic] % values


def options(question: Question, labels: Mapping[str, str]) -> list[tuple[str, str]]:
    """A question's options, each with its words. `labels` are the games' names for pages."""

    def label(option: str) -> str:
        if question.topic == Topic.CONSENTS:
            return ", ".join(
                str(Consent.Kind(kind).label if kind != NO else _("No consent")) for kind in option.split("+")
            )
        if option != NO_GAME and question.topic in (Topic.GAME, Topic.GAME_COLUMN):
            return labels.get(option, option)
        is_own_name = option != NO_GAME and question.topic in (Topic.CATEGORY, Topic.TEAM)
        return option if is_own_name else str(OPTIONS[option])

    return [(option, label(option)) for option in question.options]


def role_choices(
    games: Iterable[str], labels: Mapping[str, str], *, categories: bool, teams: bool
) -> list[tuple[str, str]]:
    """The roles that a column can have in an event that has, or lacks, categories and teams."""
    one_each = [(ONE_GAME + game, _("Game: %(game)s") % {"game": labels.get(game, game)}) for game in games]
    used = {Role.CATEGORY: categories, Role.TEAM: teams, Role.CATEGORY_AND_TEAM: categories and teams}
    return [(role.value, str(label)) for role, label in ROLES.items() if used.get(role, True)] + one_each


def roles_in(setting: Setting) -> dict[str, str]:
    games, categories, teams = setting.games.names, bool(setting.categories), bool(setting.teams)
    return dict(role_choices(games, setting.labels, categories=categories, teams=teams))


def difference(found: Difference, labels: Mapping[str, str]) -> str:
    """A difference in words, as in "Phone: 600 100 200 → 600 100 201"."""

    def shown(value: object) -> str:
        if isinstance(value, bool):
            return str(OPTIONS[YES if value else NO])
        if isinstance(value, list):
            return ", ".join(labels.get(name, name) if found.about == "games" else name for name in value) or "—"
        return (readable_phone(str(value)) if found.about == "phone" else str(value or "")) or "—"

    about = _DIFFERENCES.get(found.about) or Consent.Kind(found.about).label
    return f"{about}: {shown(found.before)} → {shown(found.after)}"


def consents_kept(people: Sequence[Person]) -> str:
    text = _("The list withdraws a consent that stays in force until the person is updated: %(names)s.")
    return text % {"names": names_in_brief(people)}


def short(text: str, most: int = 60) -> str:
    return Truncator(text).chars(most)


def skipped_rows(skipped: Mapping[int, Cause]) -> str:
    """The rows without a person, as in "1 (a title), 11–13 (not filled in)"."""
    runs = groupby(enumerate(skipped), key=lambda item: (item[1] - item[0], skipped[item[1]]))
    spans = [([row for _position, row in run], cause) for (_offset, cause), run in runs]
    return ", ".join(f"{rows[0]}{f'–{rows[-1]}' if rows[1:] else ''} ({MESSAGES[cause]})" for rows, cause in spans)
