"""The preview's form. The list and all that staff say of it travel in it, so that they are stored nowhere."""

import base64
from functools import partial
from typing import Any
from urllib.parse import quote, unquote, urlencode
from zlib import crc32

from django import forms
from django.http import QueryDict
from django.template.defaultfilters import truncatechars
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from registration.importing.files.source import ENCODINGS
from registration.importing.findings import MAX_ROWS, Options, Unreadable, Words
from registration.importing.layout import letter
from registration.importing.listed import EventFacts, ListedPerson
from registration.importing.pages.corrections import Corrections
from registration.importing.reading.lists import FoundList
from registration.importing.reading.rows import Reading
from tournament.models.event import random_token

# Django takes 1,000 fields in a request. A list with more questions than this has a wrong column.
MAX_QUESTIONS = 100
_ANSWERS = ("answer-", "admit_short")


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

    def open_row_cells(self) -> list[tuple[str, str]]:
        number = self.corrections.open_form and self.corrections.open_form.listed.row
        cells = next((row.cells for row in self.layout.sheet.rows if row.number == number), {})
        return [(self.headings[column], cell) for column, cell in cells.items()]

    def _locate(self, content: bytes) -> None:
        encoding, typed = self.posted.get("encoding", ""), self.posted.get("header_row", "").strip()
        header_row = int(typed) if typed.isdecimal() and len(typed) < 10 else None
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
        texts = (truncatechars(heading, 200) or _("no heading") for heading in layout.headings)
        self.headings = [f"{letter(column)}: {text}" for column, text in enumerate(texts)]
        # Choices made for another sheet, or for headings read another way, do not apply.
        prefix = crc32(repr((layout.sheet.name, layout.headings)).encode())
        for column, label in enumerate(self.headings):
            examples, name = layout.values(column)[:3], f"column-{prefix}-{column}"
            if (chosen := self.posted.get(name, "")) in self.facts.roles:
                layout.choose(column, chosen)
            if examples or (layout.header and layout.headings[column]):
                self.columns.append((self._choice(name, label, self.facts.roles, layout.roles[column]), examples))
        self.unused = [(self.headings[column], cells) for column, cells in self.located.unused_columns.items()]

    def _read(self) -> list[ListedPerson]:
        prefix = f"answer-{self.corrections.name}-"
        answers = {unquote(name.removeprefix(prefix)): "+".join(values) for name, values in self.answers.items()}
        self.reading = Reading(self.layout, answers | self.corrections.state)
        headings = {letter(column): truncatechars(text, 600) for column, text in enumerate(self.layout.headings)}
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
