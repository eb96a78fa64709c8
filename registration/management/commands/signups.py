import json
from typing import Any

from django.core.management import CommandError, CommandParser
from django.template.defaultfilters import truncatechars
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from registration.importing.columns.base import NO, YES
from registration.importing.columns.name import SWAP
from registration.importing.files.source import ENCODINGS
from registration.importing.findings import Cause, Finding, Question, Topic, Unreadable
from registration.importing.layout import letter
from registration.importing.listed import Decision, EventFacts
from registration.importing.matching.outcome import Outcome, RowOutcome
from registration.importing.matching.services import import_people, preview_import
from registration.importing.reading.lists import FoundList
from registration.importing.reading.rows import Reading
from registration.models import Consent, Seat, joined_names
from registration.services.signup import SignUp
from tournament.management.base import DatabaseCommand, event_named, read_file
from tournament.refusals import Refused

CONSENT_KEYS = {
    "guardian_consent": Consent.Kind.GUARDIAN,
    "data_consent": Consent.Kind.ORGANISING,
    "promotion_consent": Consent.Kind.PROMOTION,
    "image_consent": Consent.Kind.IMAGE,
    "rules_accepted": Consent.Kind.RULES,
}


class Command(DatabaseCommand):
    help = "Imports a sign-up list."
    for_organisers = True

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", help="a list as xlsx, xls, ods, CSV or text, e-mails with labelled lines, or - for standard input")
        add("--event", required=True, metavar="SLUG")
        add("--dry-run", action="store_true", help="show how the list is read, and save nothing")
        add("--json", action="store_true")
        add("--encoding", choices=ENCODINGS, default="", help="of a text file, if it is not found rightly")
        add("--sheet", default="", metavar="NAME")
        add("--header-row", type=int, metavar="ROW", help="0 for a list without headings")
        add("--column", action="append", default=[], metavar="LETTER=ROLE", help="as in C=phone or D=game:Warcaby")
        add(
            "--answer",
            action="append",
            default=[],
            metavar="QUESTION=ANSWER",
            help="to a question that was printed; also row:5=skip|import|another|update, swap=yes and swap:5=yes",
        )
        add("--exempt", action="store_true", help="admit those with too few games")

    def handle(self, *args: Any, **options: Any) -> None:
        event = event_named(options["event"])
        facts = EventFacts(event)
        answers = {key: answer for key, _sign, answer in (given.rpartition("=") for given in options["answer"])}
        try:
            located = _locate(facts, options)
            reading = Reading(located.layout, answers)
        except Unreadable as error:
            raise CommandError(f"{options['file']}: {error.finding}") from None
        _check_answers(answers, reading)
        asked = {"event": event, "actor": None, "people": reading.people, "admit_short": options["exempt"]}
        try:
            outcome = preview_import(**asked) if options["dry_run"] else import_people(**asked)
        except Refused:
            if (outcome := preview_import(**asked)).open_withdrawals:
                self._print(outcome, located, reading, as_json=options["json"])
            raise
        self._print(outcome, located, reading, as_json=options["json"])
        if outcome.open_withdrawals:
            self.tell(outcome.open_withdrawals)
        self._print_totals(outcome, located, saved=not options["dry_run"])

    def _print(self, outcome: Outcome, located: FoundList, reading: Reading, *, as_json: bool) -> None:
        if as_json:
            with translation.override("en"):
                self.stdout.write(json.dumps(_document(outcome, reading, located), ensure_ascii=False, indent=1))
        else:
            self._print_rows(outcome, located)
        self._print_remarks(outcome, located, reading)

    def _print_rows(self, outcome: Outcome, located: FoundList) -> None:
        waits = f" ({pgettext('import', 'waiting list')})"
        for new, mates in ((row, rows) for rows in outcome.players for row in rows):
            indent = "  " if mates[1:] or new.listed.own_name else ""
            if indent and new is mates[0]:
                self.stdout.write(f"{new.listed.own_name or joined_names(row.listed.name for row in mates)}:")
            games = ", ".join(game.name + waits * (game.name in _waiting(new)) for game in new.seats)
            memberships = "".join(f" [{name}]" for name in (*new.listed.categories, new.listed.team) if name)
            said = " ".join([f"{new.listed.name}{memberships}: {games}.", *_said(new)])
            self.stdout.write(indent + _("row %(row)s: %(text)s") % {"row": new.listed.key, "text": said})
        for row in outcome.left_out:
            text = _("row %(row)s: %(text)s") if row.section == "updates" else _("row %(row)s: left out. %(text)s")
            self.stdout.write(text % {"row": row.listed.key, "text": " ".join(_said(row))})
        for prose in located.letters:
            said = str(Finding(Cause.PROSE))
            self.stdout.write(_("row %(row)s: left out. %(text)s") % {"row": prose.line, "text": said})

    def _print_remarks(self, outcome: Outcome, located: FoundList, reading: Reading) -> None:
        lines = [_columns(located)]
        if unused := located.unused_columns:
            lines.append(
                _("Columns that hold something and are not imported: %(columns)s")
                % {"columns": ", ".join(map(letter, unused))}
            )
        lines += located.advice_on_extras
        if reading.skipped:
            lines.append(f"{_('Rows without a person:')} {reading.skipped_rows}")
        other_list = _("The sheet “%(sheet)s” looks like a list too; --sheet reads it.")
        lines += [other_list % {"sheet": name} for name in located.other_lists]
        lines += map(str, located.unread)
        advice = _('%(question)s Use --answer "%(key)s=…" with one of: %(options)s')
        several = _('%(question)s Use --answer "%(key)s=…" with any of these, joined by +: %(options)s')
        lines += [
            (several if question.takes_several else advice)
            % {"question": question, "key": question.key, "options": ", ".join(question.options)}
            for question in _questions(outcome, reading)
            if question.key not in reading.answers
        ]
        self.tell("\n".join(lines))

    def _print_totals(self, outcome: Outcome, located: FoundList, *, saved: bool) -> None:
        text = (
            _("Imported: %(new)d. Left out: %(left)d.")
            if saved
            else _("Nothing saved. To import: %(new)d. Left out: %(left)d.")
        )
        text %= {
            "new": len(outcome.players),
            "left": len(outcome.left_out) - len(outcome.updates) + len(located.letters),
        }
        if outcome.updates:
            updated = _("Updated: %(count)d.") if saved else _("To update: %(count)d.")
            text += " " + updated % {"count": len(outcome.updates)}
        self.tell(text)


def _locate(facts: EventFacts, options: dict[str, Any]) -> FoundList:
    located = FoundList(read_file(options["file"]), facts, options["encoding"], options["sheet"], options["header_row"])
    if options["sheet"] and options["sheet"] not in located.sheets:
        text = _("there is no sheet '%(sheet)s' (sheets: %(sheets)s)")
        raise CommandError(text % {"sheet": options["sheet"], "sheets": ", ".join(located.sheets) or "—"})
    columns = {letter(column): column for column in range(len(located.layout.roles))}
    for given in options["column"]:
        column, _sign, role = given.partition("=")
        if column.upper() not in columns or role not in facts.roles:
            text = _("--column %(given)s: give a letter up to %(last)s and one of: %(options)s")
            raise CommandError(text % {"given": given, "last": [*columns][-1], "options": ", ".join(facts.roles)})
        located.layout.choose(columns[column.upper()], role)
    if obstacle := located.obstacle:
        is_about_columns = obstacle.cause in (Cause.NO_NAME_COLUMN, Cause.NO_GAMES_COLUMN)
        advice = " " + _("Name them with --column.") + f" {_columns(located)}" if is_about_columns else ""
        raise CommandError(f"{options['file']}: {obstacle}{advice}")
    return located


def _check_answers(answers: dict[str, str], reading: Reading) -> None:
    asked = reading.questions
    options = {SWAP: (YES, NO)} | {key: tuple(question.options) for key, question in asked.items()}
    for listed in reading.people:
        options |= {f"{Topic.ROW}:{listed.key}": tuple(Decision), f"{SWAP}:{listed.key}": (YES, NO)}
    for key, answer in answers.items():
        values = {"given": f"{key}={answer}", "options": ", ".join(options.get(key, ()))}
        if key not in options:
            raise CommandError(_("--answer %(given)s: the list raises no such question") % values)
        if not (asked[key].accepts(answer) if key in asked else answer in options[key]):
            raise CommandError(_("--answer %(given)s: give one of: %(options)s") % values)


def _questions(outcome: Outcome, reading: Reading) -> list[Question]:
    """Those about the list, then those about single rows."""
    return list(reading.questions.values()) + [
        Question(f"{Topic.ROW}:{row.listed.key}", Topic.ROW, row.listed.key, "", {one: one for one in row.choices})
        for row in outcome.left_out
        if row.section == "undecided"
    ]


def _columns(located: FoundList) -> str:
    columns = enumerate(zip(located.layout.headings, located.layout.roles, strict=True))
    described = ", ".join(
        f"{letter(column)} {truncatechars(heading, 60)!r}={role}" for column, (heading, role) in columns
    )
    return _("Columns: %(columns)s") % {"columns": described}


def _said(row: RowOutcome) -> list[str]:
    return [*row.sentences, *(f"{found.describe({})}." for found in row.differences)]


def _waiting(newcomer: RowOutcome) -> list[str]:
    return [game.name for game, status in newcomer.seats.items() if status == Seat.Status.WAITING]


def _document(outcome: Outcome, reading: Reading, located: FoundList) -> dict[str, object]:
    prose = [{"row": one.line, "message": str(Finding(Cause.PROSE))} for one in located.letters]
    players = [(mates[0], [_signup(row, row.signup) for row in mates if row.signup]) for mates in outcome.players]
    return {
        "signups": [
            {"name": first.listed.own_name, "members": members} if reading.facts.members else members[0]
            for first, members in players
        ],
        "problems": [{"row": row.listed.row, "message": " ".join(_said(row))} for row in outcome.left_out] + prose,
        "questions": [
            {"key": one.key, "text": str(one), "options": [*one.options]} for one in _questions(outcome, reading)
        ],
        "updated": [row.listed.row for row in outcome.updates],
        "unused_columns": [
            {"column": letter(column), "heading": located.layout.headings[column]} for column in located.unused_columns
        ],
        "unread": [str(finding) for finding in located.unread],
    }


def _signup(newcomer: RowOutcome, signup: SignUp) -> dict[str, object]:
    details = newcomer.listed
    return {
        "row": newcomer.listed.row,
        **{name: getattr(details, name) for name in ("first_name", "last_name", "phone", "minor", "guardian")},
        "exempt": signup.exempt,
        "games": [game.name for game in signup.games],
        **({"categories": [category.name for category in signup.categories]} if signup.categories else {}),
        **({"team": signup.team.name} if signup.team else {}),
        "waiting": _waiting(newcomer),
        **{key: kind in details.consents for key, kind in CONSENT_KEYS.items()},
        "signed_up_at": signup.signed_up_at and signup.signed_up_at.isoformat(),
        "remarks": _said(newcomer),
    }
