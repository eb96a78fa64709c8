import json
from typing import Any

from django.core.management import CommandError, CommandParser

from registration.importing import words
from registration.importing.files import open_source
from registration.importing.findings import Question, Unreadable
from registration.importing.locating import Located, locate
from registration.importing.plan import Newcomer, Plan, import_entries, plan_import, setting_of
from registration.importing.rows import Reading, Setting
from registration.importing.sheets import letter
from registration.importing.text_files import ENCODINGS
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

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", help="a list as xlsx, xls, ods, CSV or text, or - for standard input")
        add("--event", required=True, metavar="SLUG")
        add("--dry-run", action="store_true", help="show how the list is read, and save nothing")
        add("--json", action="store_true")
        add("--encoding", choices=ENCODINGS, default="", help="of a text file, if it is not found rightly")
        add("--sheet", default="", metavar="NAME")
        add("--header-row", type=int, metavar="ROW", help="0 for a list without headings")
        add("--column", action="append", default=[], metavar="LETTER=ROLE", help="as in C=phone or D=game:Warcaby")
        add("--answer", action="append", default=[], metavar="QUESTION=ANSWER", help="to a question that was printed")
        add("--exempt", action="store_true", help="admit those with too few games")

    def handle(self, *args: Any, **options: Any) -> None:
        event = event_named(options["event"])
        setting = setting_of(event)
        answers = {key: answer for key, _, answer in (given.rpartition("=") for given in options["answer"])}
        try:
            located = _locate(setting, options)
            reading = located.read(setting, answers)
        except Unreadable as error:
            raise CommandError(f"{options['file']}: {words.explain(error.finding)}") from None
        _check_answers(answers, reading.questions)
        run = plan_import if options["dry_run"] else import_entries
        plan = run(event=event, actor=None, entries=reading.entries, admit_short=options["exempt"])
        if options["json"]:
            self.stdout.write(json.dumps(_document(plan, reading), ensure_ascii=False, indent=1))
        else:
            self._print_rows(plan)
        self._print_remarks(located, reading, answers)
        verb = "Nothing saved. To import" if options["dry_run"] else "Imported"
        self.stderr.write(f"{verb}: {len(plan.newcomers)}. Left out: {len(plan.left_out)}.", str)

    def _print_rows(self, plan: Plan) -> None:
        for new in plan.newcomers:
            games = ", ".join(game.name + " (waits)" * (game.name in _waiting(new)) for game in new.seats)
            name, remarks = f"{new.entry.first_name} {new.entry.last_name}", words.explain(*new.remarks)
            self.stdout.write(f"row {new.entry.row}: {name}: {games}. {remarks}".strip())
        for row in plan.left_out:
            self.stdout.write(f"row {row.entry.row}: left out. {words.explain(*row.problems)}")

    def _print_remarks(self, located: Located, reading: Reading, answers: dict[str, str]) -> None:
        lines = [f"Columns: {_columns(located)}"]
        if reading.skipped:
            lines.append(f"Rows without a person: {words.skipped_rows(reading.skipped)}")
        lines += [f"The sheet {name!r} looks like a list too; --sheet reads it." for name in located.other_lists]
        lines += [
            f'{words.ask(question)} Use --answer "{question.key}=…" with one of: {", ".join(question.options)}'
            for question in reading.questions
            if question.key not in answers
        ]
        self.stderr.write("\n".join(lines), str)


def _locate(setting: Setting, options: dict[str, Any]) -> Located:
    source = open_source(read_file(options["file"]), options["encoding"])
    names = [sheet.name for sheet in source.sheets]
    if options["sheet"] and options["sheet"] not in names:
        raise CommandError(f"there is no sheet {options['sheet']!r} (sheets: {', '.join(names) or 'none'})")
    located = locate(source, setting, sheet_name=options["sheet"], header_row=options["header_row"])
    columns = {letter(column): column for column in range(len(located.layout.roles))}
    roles = dict(words.role_choices(setting.games.names))
    for given in options["column"]:
        column, _, role = given.partition("=")
        if column.upper() not in columns or role not in roles:
            raise CommandError(f"--column {given}: give a letter up to {[*columns][-1]} and one of: {', '.join(roles)}")
        located = located.with_roles({columns[column.upper()]: role})
    if located.obstacle:
        advice = f"Name them with --column. Columns: {_columns(located)}"
        raise CommandError(f"{options['file']}: {words.explain(located.obstacle)} {advice}")
    return located


def _check_answers(answers: dict[str, str], questions: list[Question]) -> None:
    options = {question.key: question.options for question in questions}
    for key, answer in answers.items():
        if key not in options:
            raise CommandError(f"--answer {key}={answer}: the list raises no such question")
        if answer not in options[key]:
            raise CommandError(f"--answer {key}={answer}: give one of: {', '.join(options[key])}")


def _columns(located: Located) -> str:
    columns = enumerate(zip(located.layout.headings, located.layout.roles, strict=True))
    return ", ".join(f"{letter(column)} {words.short(heading)!r}={role}" for column, (heading, role) in columns)


def _waiting(newcomer: Newcomer) -> list[str]:
    return [game.name for game, status in newcomer.seats.items() if status == Seat.Status.WAITING]


def _document(plan: Plan, reading: Reading) -> dict[str, object]:
    return {
        "signups": [_signup(newcomer) for newcomer in plan.newcomers],
        "problems": [{"row": row.entry.row, "message": words.explain(*row.problems)} for row in plan.left_out],
        "questions": [
            {"key": question.key, "text": words.ask(question), "options": question.options}
            for question in reading.questions
        ],
    }


def _signup(newcomer: Newcomer) -> dict[str, object]:
    signup = newcomer.signup
    return {
        "row": newcomer.entry.row,
        **{name: getattr(signup, name) for name in ("first_name", "last_name", "phone", "minor", "guardian", "exempt")},
        "games": [game.name for game in signup.games],
        "waiting": _waiting(newcomer),
        **{key: kind in signup.consents for key, kind in CONSENT_KEYS.items()},
        "signed_up_at": signup.signed_up_at and signup.signed_up_at.isoformat(),
        "remarks": [words.explain(remark) for remark in newcomer.remarks],
    }
