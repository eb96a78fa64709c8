import json
from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from registration.importing.columns.cells import NO, YES
from registration.importing.columns.name import SWAP
from registration.importing.entries import Decision, Setting
from registration.importing.files.source import open_source
from registration.importing.files.text import ENCODINGS
from registration.importing.findings import Cause, Finding, Topic, Unreadable
from registration.importing.matching.fates import LeftOut, Newcomer, Plan
from registration.importing.matching.services import import_entries, plan_import, setting_of
from registration.importing.pages import words
from registration.importing.reading.locating import Located, locate
from registration.importing.reading.rows import Reading
from registration.importing.sheets import letter
from registration.models import Consent, Seat
from tournament.management.base import DatabaseCommand, event_named, read_file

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
        setting = setting_of(event)
        answers = {key: answer for key, _sign, answer in (given.rpartition("=") for given in options["answer"])}
        try:
            located = _locate(setting, options)
            reading = located.read(setting, answers)
        except Unreadable as error:
            raise CommandError(f"{options['file']}: {words.explain(error.finding)}") from None
        _check_answers(answers, reading)
        run = plan_import if options["dry_run"] else import_entries
        plan = run(event=event, actor=None, entries=reading.entries, admit_short=options["exempt"])
        if options["json"]:
            with translation.override("en"):
                self.stdout.write(json.dumps(_document(plan, reading, located), ensure_ascii=False, indent=1))
        else:
            self._print_rows(plan, located)
        self._print_remarks(plan, located, reading, answers)
        self._print_totals(plan, located, saved=not options["dry_run"])

    def _print_rows(self, plan: Plan, located: Located) -> None:
        waits = f" ({pgettext('import', 'waiting list')})"
        for new in plan.newcomers:
            games = ", ".join(game.name + waits * (game.name in _waiting(new)) for game in new.seats)
            groups = "".join(f" [{name}]" for name in (*new.entry.categories, new.entry.team) if name)
            said = " ".join([f"{new.entry.name}{groups}: {games}.", *_remarks(new)])
            self.stdout.write(_("row %(row)s: %(text)s") % {"row": new.entry.key, "text": said})
        for row in plan.left_out:
            text = _("row %(row)s: %(text)s") if row.is_update else _("row %(row)s: left out. %(text)s")
            self.stdout.write(text % {"row": row.entry.key, "text": _reasons(row)})
        for prose in located.letters:
            said = words.explain(Finding(Cause.PROSE))
            self.stdout.write(_("row %(row)s: left out. %(text)s") % {"row": prose.line, "text": said})

    def _print_remarks(self, plan: Plan, located: Located, reading: Reading, answers: dict[str, str]) -> None:
        lines = [_columns(located)]
        if unused := located.unused_columns:
            lines.append(
                _("Columns that hold something and are not imported: %(columns)s")
                % {"columns": ", ".join(map(letter, unused))}
            )
        if reading.skipped:
            lines.append(f"{_('Rows without a person:')} {words.skipped_rows(reading.skipped)}")
        other_list = _("The sheet “%(sheet)s” looks like a list too; --sheet reads it.")
        lines += [other_list % {"sheet": name} for name in located.other_lists]
        lines += map(words.explain, located.unread)
        advice = _('%(question)s Use --answer "%(key)s=…" with one of: %(options)s')
        lines += [
            advice % {"question": text, "key": key, "options": ", ".join(options)}
            for key, text, options in _questions(plan, reading)
            if key not in answers
        ]
        if plan.consents_kept:
            lines.append(words.consents_kept(plan.consents_kept))
        self.stderr.write("\n".join(lines), str)

    def _print_totals(self, plan: Plan, located: Located, *, saved: bool) -> None:
        text = (
            _("Imported: %(new)d. Left out: %(left)d.")
            if saved
            else _("Nothing saved. To import: %(new)d. Left out: %(left)d.")
        )
        text %= {"new": len(plan.newcomers), "left": len(plan.left_out) - len(plan.updates) + len(located.letters)}
        if plan.updates:
            updated = _("Updated: %(count)d.") if saved else _("To update: %(count)d.")
            text += " " + updated % {"count": len(plan.updates)}
        self.stderr.write(text, str)


def _locate(setting: Setting, options: dict[str, Any]) -> Located:
    source = open_source(read_file(options["file"]), options["encoding"])
    names = [sheet.name for sheet in source.sheets]
    if options["sheet"] and options["sheet"] not in names:
        text = _("there is no sheet '%(sheet)s' (sheets: %(sheets)s)")
        raise CommandError(text % {"sheet": options["sheet"], "sheets": ", ".join(names) or "—"})
    located = locate(source, setting, sheet_name=options["sheet"], header_row=options["header_row"])
    columns = {letter(column): column for column in range(len(located.layout.roles))}
    roles = words.roles_in(setting)
    for given in options["column"]:
        column, _sign, role = given.partition("=")
        if column.upper() not in columns or role not in roles:
            text = _("--column %(given)s: give a letter up to %(last)s and one of: %(options)s")
            raise CommandError(text % {"given": given, "last": [*columns][-1], "options": ", ".join(roles)})
        located = located.with_roles({columns[column.upper()]: role})
    if obstacle := located.obstacle:
        advice = "" if obstacle.cause == Cause.PROSE else " " + _("Name them with --column.") + f" {_columns(located)}"
        raise CommandError(f"{options['file']}: {words.explain(obstacle)}{advice}")
    return located


def _check_answers(answers: dict[str, str], reading: Reading) -> None:
    options = {SWAP: (YES, NO)} | {question.key: question.options for question in reading.questions}
    for entry in reading.entries:
        options |= {f"{Topic.ROW}:{entry.key}": tuple(Decision), f"{SWAP}:{entry.key}": (YES, NO)}
    for key, answer in answers.items():
        values = {"given": f"{key}={answer}", "options": ", ".join(options.get(key, ()))}
        if key not in options:
            raise CommandError(_("--answer %(given)s: the list raises no such question") % values)
        if answer not in options[key]:
            raise CommandError(_("--answer %(given)s: give one of: %(options)s") % values)


def _questions(plan: Plan, reading: Reading) -> list[tuple[str, str, tuple[str, ...]]]:
    """The key, text and options of each: those about the list, then those about single rows."""
    about_rows = [
        (
            f"{Topic.ROW}:{row.entry.key}",
            _("What should be done with row %(row)s?") % {"row": row.entry.key},
            row.choices,
        )
        for row in plan.left_out
        if row.awaits_decision
    ]
    return [(question.key, words.ask(question), question.options) for question in reading.questions] + about_rows


def _columns(located: Located) -> str:
    columns = enumerate(zip(located.layout.headings, located.layout.roles, strict=True))
    listed = ", ".join(f"{letter(column)} {words.short(heading)!r}={role}" for column, (heading, role) in columns)
    return _("Columns: %(columns)s") % {"columns": listed}


def _differences(row: Newcomer | LeftOut) -> list[str]:
    return [f"{words.difference(found, {})}." for found in row.differences]


def _remarks(newcomer: Newcomer) -> list[str]:
    return [*map(words.explain, newcomer.remarks), *_differences(newcomer)]


def _reasons(row: LeftOut) -> str:
    return " ".join([words.explain(*row.problems, *row.notes), *_differences(row)])


def _waiting(newcomer: Newcomer) -> list[str]:
    return [game.name for game, status in newcomer.seats.items() if status == Seat.Status.WAITING]


def _document(plan: Plan, reading: Reading, located: Located) -> dict[str, object]:
    prose = [{"row": one.line, "message": words.explain(Finding(Cause.PROSE))} for one in located.letters]
    return {
        "signups": [_signup(newcomer) for newcomer in plan.newcomers],
        "problems": [{"row": row.entry.row, "message": _reasons(row)} for row in plan.left_out] + prose,
        "questions": [
            {"key": key, "text": text, "options": options} for key, text, options in _questions(plan, reading)
        ],
        "updated": [row.entry.row for row in plan.updates],
        "unused_columns": [
            {"column": letter(column), "heading": located.layout.headings[column]} for column in located.unused_columns
        ],
        "unread": [words.explain(finding) for finding in located.unread],
    }


def _signup(newcomer: Newcomer) -> dict[str, object]:
    signup = newcomer.signup
    return {
        "row": newcomer.entry.row,
        **{name: getattr(signup, name) for name in ("first_name", "last_name", "phone", "minor", "guardian", "exempt")},
        "games": [game.name for game in signup.games],
        **({"categories": [category.name for category in signup.categories]} if signup.categories else {}),
        **({"team": signup.team.name} if signup.team else {}),
        "waiting": _waiting(newcomer),
        **{key: kind in signup.consents for key, kind in CONSENT_KEYS.items()},
        "signed_up_at": signup.signed_up_at and signup.signed_up_at.isoformat(),
        "remarks": _remarks(newcomer),
    }
