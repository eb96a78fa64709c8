"""The preview. The list and all that staff say of it travel with the page, so that they are stored nowhere."""

import base64
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlencode
from zlib import crc32

from django import forms
from django.http import QueryDict
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.forms.consents import AGE_CHOICES, AGES, age_choice
from registration.forms.fields import PhoneField
from registration.importing.columns.base import YES
from registration.importing.columns.name import SWAP
from registration.importing.files.source import ENCODINGS
from registration.importing.findings import MAX_ROWS, Cause, Options, Topic, Unreadable, Words, short
from registration.importing.layout import letter
from registration.importing.listed import Decision, EventFacts, ListedPerson, Role
from registration.importing.matching.outcome import SECTIONS, Outcome, RowOutcome
from registration.importing.reading.lists import FoundList, Reading
from registration.models import Consent
from registration.phones import readable_phone
from registration.requirements import Missing
from tournament.limits import MAX_NAME_LENGTH
from tournament.models.event import random_token
from tournament.web.forms import LineField, MomentField

# Django takes 1,000 fields in a request. A list with more questions than this has a wrong column.
MAX_QUESTIONS = 100
# Drawing every row of a long list takes as long as reading it. Past these, a clean row is shown on request.
FIRST_ROWS = 200
_ANSWERS = ("answer-", "admit_short")
# A correction says how to read a row. It does not say whether the person is coming, and it hides no note.
_STILL_TRUE = (Cause.STRUCK, Cause.HIDDEN_ROW, Cause.RESIGNED, Cause.WHO_COMES, Cause.NOT_COMING, Cause.BLANK_LINEUP)
_ABOUT_TIME = (Cause.BAD_TIME, Cause.DATE_ORDER, Cause.NO_TIME)
_BUTTONS = {"edit": pgettext_lazy("import", "Correct"), SWAP: _("Swap names"), "undo": _("Undo my changes")}
_TICKS = forms.CheckboxSelectMultiple
ALL_ROWS = "all-rows"


class RowForm(forms.Form):
    prefix = "row"

    first_name = LineField(label=_("First name"), max_length=MAX_NAME_LENGTH)
    last_name = LineField(label=_("Surname"), max_length=MAX_NAME_LENGTH)
    phone = PhoneField(label=_("Phone (optional)"), required=False)
    guardian = LineField(label=_("Parent or guardian"), max_length=2 * MAX_NAME_LENGTH, required=False)
    own_name = LineField(label=Role.LINEUP.label, max_length=MAX_NAME_LENGTH, required=False)
    signed_up_at = MomentField(label=_("Time of sign-up"), required=False)
    team = forms.ChoiceField(label=Role.TEAM.label, required=False)
    age = forms.ChoiceField(label=_("Age"), choices=AGE_CHOICES, widget=forms.RadioSelect)
    games = forms.MultipleChoiceField(label=_("Games"), required=False, widget=_TICKS)
    consents = forms.MultipleChoiceField(label=_("Consents"), choices=Consent.Kind, required=False, widget=_TICKS)
    categories = forms.MultipleChoiceField(label=Role.CATEGORY.label, required=False, widget=_TICKS)

    def __init__(self, data: QueryDict | None, listed: ListedPerson, facts: EventFacts) -> None:
        shown = {"age": age_choice(listed.minor), "phone": readable_phone(listed.phone), "consents": listed.consents}
        super().__init__(data, initial=vars(listed) | shown)
        self.listed = listed
        fields: dict[str, Any] = self.fields
        fields["first_name"].widget.attrs["autofocus"] = True
        fields["games"].choices = facts.labels
        fields["categories"].choices = [(name, name) for name in facts.categories]
        fields["team"].choices = [("", "—"), *((name, name) for name in facts.teams)]
        for name, choices in (("categories", facts.categories), ("team", facts.teams), ("own_name", facts.members)):
            if not choices:
                del fields[name]

    def corrected(self) -> ListedPerson:
        values, listed = dict(self.cleaned_data), self.listed
        values["minor"], values["listed_as"] = AGES[values.pop("age")], listed.listed_as or listed.name
        given = values.pop("consents")
        values["verdicts"] = listed.verdicts | {kind: kind in given for kind in (*listed.consents, *given)}
        kept: tuple[Cause, ...] = (*_STILL_TRUE, Cause.NOTE, Cause.COMMENT)
        if "signed_up_at" not in self.changed_data:
            del values["signed_up_at"]
            kept += _ABOUT_TIME
        values["problems"] = [problem for problem in listed.problems if problem.cause in kept]
        values["remarks"] = [remark for remark in listed.remarks if remark.cause in kept]
        return replace(listed, **values)


class Corrections:
    """The changes to single rows, from the posted state and the pressed button: `do`, as "edit:5" or "skip:5,8"."""

    def __init__(self, posted: QueryDict, name: str) -> None:
        self.posted, self.name = posted, name
        # The reader's answers, and under "edit:5" what the row's form posted.
        self.state = dict(parse_qsl(posted.get(name, "")))
        pressed = posted.get("do", "")
        self.action, _colon, self.key = pressed.partition(":")
        self.open_form: RowForm | None = None
        if self.action in Decision.values:
            self.state |= {f"{Topic.ROW}:{key}": self.action for key in self.key.split(",")}
        elif self.action in (SWAP, ALL_ROWS) and not self.state.pop(pressed, ""):
            self.state[pressed] = YES
        elif self.action == "undo":
            self.state = {name: said for name, said in self.state.items() if name.partition(":")[2] != self.key}
        self.changed = {name.partition(":")[2] for name in self.state}

    @property
    def carried(self) -> str:
        return urlencode(self.state)

    def apply(self, listed: ListedPerson, facts: EventFacts) -> ListedPerson:
        """The person as corrected. What was typed into an open form counts, whichever button sent it."""
        name = f"edit:{listed.key}"
        if name in self.state and (form := RowForm(QueryDict(self.state[name]), listed, facts)).is_valid():
            listed = form.corrected()
        is_open = self.posted.get(f"{self.name}-open") == listed.key and self.action not in ("cancel", "undo")
        if is_open and ((form := RowForm(self.posted, listed, facts)).has_changed() or self.action == "save"):
            if form.is_valid():
                typed = {field.html_name: self.posted.getlist(field.html_name) for field in form}
                self.state[name], listed = urlencode(typed, doseq=True), form.corrected()
                self.changed.add(listed.key)
            else:
                self.open_form = form
        if self.posted.get("do") == name and not self.open_form:
            self.open_form = RowForm(None, listed, facts)
        return listed

    def buttons(self, row: RowOutcome) -> dict[str, Words]:
        may_be_reversed = not row.problems or any(one.cause == Cause.NAME_ORDER for one in row.problems)
        offered = {
            "edit": row.section not in ("settled", "known"),
            SWAP: may_be_reversed and f"edit:{row.listed.key}" not in self.state,
            "undo": row.listed.key in self.changed,
        }
        buttons = [(one.value, one.label) for one in row.choices] + [one for one in _BUTTONS.items() if offered[one[0]]]
        return dict(sorted(buttons, key=lambda button: button[0] in (Decision.SKIP, "undo")))


class PreviewForm(forms.Form):
    """Reads the list as the posted choices say. They depend on each other, so each is settled before the next."""

    def __init__(self, content: bytes, facts: EventFacts, posted: QueryDict, answered: QueryDict) -> None:
        """The answers to its questions are taken from `answered`."""
        super().__init__()
        self.facts, self.posted = facts, posted
        self.alert: Words = ""
        self.answers = {name: values for name, values in answered.lists() if name.startswith(_ANSWERS) and any(values)}
        self.answered, self.admit_short = urlencode(self.answers, doseq=True), "admit_short" in self.answers
        self.content = base64.b64encode(content).decode()
        self.key = posted.get("key") or random_token()
        self._locate(content)
        self._correct_columns()
        self.corrections = Corrections(posted, f"rows-{crc32(self.layout.sheet.name.encode())}")
        self.questions: dict[str, forms.BoundField] = {}
        people = [] if self.located.obstacle else [self.corrections.apply(listed, facts) for listed in self._read()]
        self.to_import: dict[str, Any] = {"people": people, "admit_short": self.admit_short, "key": self.key}

    def unused(self) -> list[tuple[str, list[str]]]:
        return [(self.headings[column], cells) for column, cells in self.located.unused_columns.items()]

    def open_row_cells(self) -> list[tuple[str, str]]:
        number = self.corrections.open_form and self.corrections.open_form.listed.row
        cells = next((row.cells for row in self.layout.sheet.rows if row.number == number), {})
        return [(self.headings[column], cell) for column, cell in cells.items()]

    def _locate(self, content: bytes) -> None:
        encoding, typed = self.posted.get("encoding", ""), self.posted.get("header_row", "").strip()
        header_row = int(typed) if re.fullmatch(r"\d{1,9}", typed) else None
        find = partial(FoundList, content, self.facts, sheet=self.posted.get("sheet", ""), header_row=header_row)
        try:
            self.located = find(encoding if encoding in ENCODINGS else "")
        except Unreadable:
            if not encoding:
                raise
            # Trying an encoding must not cost staff their list.
            self.located, self.alert = find(""), _("The list cannot be read in that encoding.")
        self.layout = self.located.layout
        if self.located.encoding:
            hint = _("Change it if the Polish letters look wrong.")
            self._choice("encoding", _("Encoding"), ENCODINGS, self.located.encoding, hint)
        if len(self.located.sheets) > 1:
            self._choice("sheet", _("Sheet"), {name: name for name in self.located.sheets}, self.layout.sheet.name)
        self.fields["header_row"] = forms.IntegerField(
            label=_("Row with the headings"),
            help_text=_("Blank to find it automatically, 0 if there is none."),
            required=False,
            initial=header_row,
            widget=forms.NumberInput({"min": 0, "max": MAX_ROWS, "placeholder": self.layout.last_header_row}),
        )
        self.file_fields = list(self)

    def _correct_columns(self) -> None:
        layout, self.columns = self.layout, []
        texts = (short(heading, 200) or _("no heading") for heading in layout.headings)
        self.headings = [f"{letter(column)}: {text}" for column, text in enumerate(texts)]
        # Choices made for another sheet, or for headings read another way, do not apply.
        prefix = crc32(repr((layout.sheet.name, layout.headings)).encode())
        for column, label in enumerate(self.headings):
            examples, name = [short(value) for value in layout.values(column)[:3]], f"column-{prefix}-{column}"
            if (chosen := self.posted.get(name, "")) in self.facts.roles:
                layout.choose(column, chosen)
            if examples or (layout.header and layout.headings[column]):
                self.columns.append((self._choice(name, label, self.facts.roles, layout.roles[column]), examples))

    def _read(self) -> list[ListedPerson]:
        prefix = f"answer-{self.corrections.name}-"
        answers = {unquote(name.removeprefix(prefix)): "+".join(values) for name, values in self.answers.items()}
        self.reading = Reading(self.layout, answers | self.corrections.state)
        headings = {letter(column): short(text, 600) for column, text in enumerate(self.layout.headings)}
        for key, question in list(self.reading.questions.items())[:MAX_QUESTIONS]:
            name, hint = prefix + quote(key, safe=""), headings.get(question.column, "")
            options = question.options if question.takes_several else {"": _("I do not know"), **question.options}
            answer = self.answers.get(name, []) if question.takes_several else answers.get(key, "")
            self.questions[key] = self._choice(name, str(question), options, answer, hint)
        return self.reading.people

    def _choice(self, name: str, label: Words, choices: Options, value: object, hint: Words = "") -> forms.BoundField:
        """A select, or tick boxes for a list of values. The hint is escaped, since Django trusts it to be HTML."""
        widget = forms.CheckboxSelectMultiple if isinstance(value, list) else forms.Select({"class": "form-select"})
        words: dict[str, Any] = {"label": label, "choices": choices, "help_text": escape(str(hint))}
        self.fields[name] = forms.ChoiceField(**words, initial=value, required=False, widget=widget)
        return self[name]


@dataclass
class _Matter:
    """A question or a cause, with the rows that it keeps out, and the new people under each remark that it makes."""

    question: forms.BoundField | None = None
    rows: list[dict[str, Any]] = field(default_factory=list)
    remarks: dict[str, list[dict[str, Any]]] = field(default_factory=dict)

    def shared(self) -> dict[str, Any]:
        """What is said of all the rows, and what can be decided for them at once."""
        return {
            "sentences": [one for one in self.rows[0]["sentences"] if all(one in r["sentences"] for r in self.rows)],
            "decisions": [one for one in Decision if all(one in row["buttons"] for row in self.rows)],
            "keys": ",".join(row["listed"].key for row in self.rows),
        }


def rows_shown(form: PreviewForm, outcome: Outcome) -> dict[str, Any]:
    """The rows by section, and gathered under the question or the cause that concerns them."""
    corrections, asked = form.corrections, {key: _Matter(field) for key, field in form.questions.items()}
    sections: dict[str, list[dict[str, Any]]] = {name: [] for name in SECTIONS}
    by_cause: dict[str, dict[Cause, _Matter]] = {name: defaultdict(_Matter) for name in SECTIONS}
    most = len(outcome.newcomers) if ALL_ROWS in corrections.state else FIRST_ROWS
    touched = {corrections.key, *corrections.changed}
    later = [mates for mates in outcome.players[most:] if any(r.remarks or r.listed.key in touched for r in mates)]
    first_rows = {mates[0]: mates for mates in outcome.players}
    for row in chain(*outcome.players[:most], *later, outcome.left_out):
        shown = vars(row) | {
            "mates": first_rows.get(row),
            "sentences": row.sentences,
            "phone": readable_phone(row.listed.phone),
            "differences": [(one.describe(form.facts.labels), one.withdraws) for one in row.differences],
            "consents": [Consent.Kind(kind).label for kind in row.listed.consents],
            "buttons": corrections.buttons(row),
            "is_edited": f"edit:{row.listed.key}" in corrections.state,
        }
        sections[row.section].append(shown)
        for finding in row.problems[:1] or row.remarks:
            matter = asked.get(finding.question) or by_cause[row.section][finding.cause]
            (matter.rows if row.problems else matter.remarks.setdefault(str(finding), [])).append(shown)
    return sections | {
        "lacked_by_all": _lacked_by_all([row.listed for row in outcome.newcomers]),
        "questions": list(asked.values()),
        "is_asking": not all(field.value() for field in form.questions.values()),
        "matters": {name: list(causes.values()) for name, causes in by_cause.items()},
    }


def _lacked_by_all(people: list[ListedPerson]) -> dict[str, Words]:
    """What no row gives, as where the list has no column for it. That is said once, and not on each row."""
    needed: dict[str, Words] = {Role.RULES: _("rules not accepted"), Role.ORGANISING: Missing.CONSENT.label}
    needed |= {Role.APPROVAL: Missing.GUARDIAN.label} if any(one.minor for one in people) else {}
    lacked = {kind: words for kind, words in needed.items() if not any(one.verdicts.get(kind) for one in people)}
    return lacked | ({Role.AGE: Missing.AGE.label} if all(one.minor is None for one in people) else {})
