"""The upload, and the preview that carries the list from one request to the next so that it is stored nowhere."""

import base64
import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import quote, unquote, urlencode

from django import forms
from django.http import QueryDict
from django.utils.html import escape
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from registration.importing.columns import roles_in
from registration.importing.files.sheets import Row, letter
from registration.importing.files.source import ENCODINGS, open_source
from registration.importing.findings import MAX_ROWS, Cause, Unreadable, short
from registration.importing.listed import EventFacts
from registration.importing.pages.corrections import Corrections
from registration.importing.reading.locating import locate
from registration.importing.reading.rows import Reading, read_rows
from tournament.limits import MAX_FILE_BYTES
from tournament.models.event import random_token

# Django takes 1,000 fields in a request. A list with more questions than this has a wrong column.
MAX_QUESTIONS = 100
_ANSWERS = ("answer-", "admit_short")


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("A file"),
        required=False,
        allow_empty_file=True,
        help_text=_("Excel (xlsx, xls), LibreOffice (ods), CSV or text."),
        widget=forms.FileInput({"accept": ".xlsx,.xlsm,.xls,.ods,.csv,.tsv,.txt"}),
    )
    pasted = forms.CharField(
        label=_("Or pasted text"),
        required=False,
        strip=False,
        help_text=_("Rows from a spreadsheet with their headings, a typed list, or one or several e-mails."),
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocomplete": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        file, pasted = self.cleaned_data.get("file"), self.cleaned_data.get("pasted", "")
        if not self.errors and bool(file) == bool(pasted.strip()):
            raise forms.ValidationError(gettext("Either choose a file or paste some text."))
        return {"content": file.read(MAX_FILE_BYTES + 1) if file else pasted.encode()}


def unpack(carried: str) -> bytes:
    try:
        return base64.b64decode(carried, validate=True)
    except ValueError:
        return b""


def before_answering(posted: QueryDict) -> QueryDict:
    """What was posted, but with the answers that the page was drawn for."""
    earlier = QueryDict(posted.get("answered", ""), mutable=True)
    for name, values in posted.lists():
        if not name.startswith(_ANSWERS):
            earlier.setlist(name, values)
    return earlier


class PreviewForm(forms.Form):
    """Reads the list as the posted choices say. They depend on each other, so each is settled before the next."""

    def __init__(self, content: bytes, posted: QueryDict, facts: EventFacts, *, may_exempt: bool) -> None:
        super().__init__()
        self.posted, self.alert = posted, ""
        given = [(name, value) for name, values in posted.lists() for value in values if value]
        self.answered = urlencode([item for item in given if item[0].startswith(_ANSWERS)])
        self.content = base64.b64encode(content).decode()
        self.key = posted.get("key") or random_token()
        self._locate(content, facts)
        self.corrections = Corrections(posted, f"rows-{_digest(self.located.layout.sheet.name)}")
        self._correct_columns(facts)
        self.reading = Reading([], {}, [])
        self.questions: dict[str, forms.BoundField] = {}
        if not self.located.obstacle:
            self._read(facts)
        self.admit_short = may_exempt and "admit_short" in posted

    @property
    def to_import(self) -> dict[str, Any]:
        return {"people": self.reading.people, "admit_short": self.admit_short, "key": self.key}

    def titles(self) -> list[Row]:
        return [row for row in self.located.layout.sheet.rows if self.reading.skipped.get(row.number) == Cause.TITLE]

    def unused(self) -> list[tuple[str, Sequence[str]]]:
        return [(self._heading(column), cells) for column, cells in self.located.unused_columns.items()]

    def open_row_cells(self) -> list[tuple[str, str]]:
        number = self.corrections.open_form and self.corrections.open_form.listed.row
        cells = next((row.cells for row in self.located.layout.sheet.rows if row.number == number), ())
        return [(self._heading(column), cell) for column, cell in enumerate(cells) if cell]

    def _heading(self, column: int) -> str:
        return f"{letter(column)}: " + (short(self.located.layout.headings[column], 200) or gettext("no heading"))

    def _locate(self, content: bytes, facts: EventFacts) -> None:
        encoding, sheet_name = self.posted.get("encoding", ""), self.posted.get("sheet", "")
        try:
            source = open_source(content, encoding if encoding in ENCODINGS else "")
        except Unreadable:
            if not encoding:
                raise
            # Trying an encoding must not cost staff their list.
            source, self.alert = open_source(content), gettext("The list cannot be read in that encoding.")
        typed = self.posted.get("header_row", "").strip()
        header_row = int(typed) if re.fullmatch(r"\d{1,9}", typed) else None
        self.located = locate(source, facts, sheet_name=sheet_name, header_row=header_row)
        self.file_fields = []
        if source.encoding:
            field = self._choice("encoding", gettext("Encoding"), ENCODINGS, source.encoding)
            field.help_text = gettext("Change it if the Polish letters look wrong.")
            self.file_fields.append(field)
        if len(source.sheets) > 1:
            names = {sheet.name: sheet.name for sheet in source.sheets}
            self.file_fields.append(self._choice("sheet", gettext("Sheet"), names, self.located.layout.sheet.name))
        self.fields["header_row"] = forms.IntegerField(
            label=gettext("Row with the headings"),
            help_text=gettext("Blank to find it automatically, 0 if there is none."),
            required=False,
            min_value=0,
            max_value=MAX_ROWS,
            initial=header_row,
            widget=forms.NumberInput({"placeholder": self.located.layout.last_header_row}),
        )
        self.file_fields.append(self["header_row"])

    def _correct_columns(self, facts: EventFacts) -> None:
        layout = self.located.layout
        # Choices made for another sheet, or for headings read another way, do not apply.
        prefix = _digest(repr((layout.sheet.name, layout.headings)))
        self.columns, roles, choices = [], {}, roles_in(facts)
        for column, heading in enumerate(layout.headings):
            examples = [short(value) for value in layout.values(column)[:3]]
            if (heading and layout.header) or examples:
                name = f"column-{prefix}-{column}"
                chosen = self.posted.get(name, "")
                roles[column] = chosen if chosen in choices else layout.roles[column]
                self.columns.append((self._choice(name, self._heading(column), choices, roles[column]), examples))
        self.located = self.located.with_roles(roles)

    def _read(self, facts: EventFacts) -> None:
        prefix = f"answer-{_digest(self.located.layout.sheet.name)}-"
        given = (item for item in self.posted.lists() if item[0].startswith(prefix))
        answers = {unquote(name.removeprefix(prefix)): "+".join(values) for name, values in given}
        reading = read_rows(self.located.layout, facts, answers | self.corrections.state)
        self.reading = replace(reading, people=self.corrections.apply(reading.people, facts))
        headings = {letter(column): text for column, text in enumerate(self.located.layout.headings)}
        for question in reading.questions[:MAX_QUESTIONS]:
            name, answer = prefix + quote(question.key, safe=""), answers.get(question.key, "")
            if question.takes_several:
                field = self._choice(name, str(question), question.options, answer.split("+") if answer else [])
            else:
                field = self._choice(name, str(question), {"": gettext("I do not know"), **question.options}, answer)
            # Django trusts a help text to be HTML.
            field.help_text = escape(short(headings.get(question.column, ""), 600))
            self.questions[question.key] = field

    def _choice(self, name: str, label: str, choices: Mapping[str, Any], value: str | list[str]) -> forms.BoundField:
        """A select, or tick boxes for a list of values."""
        widget = forms.CheckboxSelectMultiple if isinstance(value, list) else forms.Select({"class": "form-select"})
        field = forms.ChoiceField(label=label, choices=choices, initial=value, required=False, widget=widget)
        self.fields[name] = field
        return self[name]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]
