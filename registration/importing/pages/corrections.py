"""What staff say about single rows in the preview. It travels with the page, like the list itself."""

import json
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from registration.forms.consents import AGE_CHOICES, AGES, age_choice
from registration.forms.fields import PhoneField
from registration.importing.columns.cells import YES
from registration.importing.columns.name import SWAP
from registration.importing.entries import Decision, Entry, Setting
from registration.importing.findings import Cause, Topic
from registration.models import Consent
from registration.phones import readable_phone
from tournament.limits import MAX_NAME_LENGTH
from tournament.web.forms import LineField, MomentField

# A correction says how to read a row. It does not say whether the person is coming, and it hides no note.
_STILL_TRUE = (Cause.STRUCK, Cause.HIDDEN_ROW, Cause.RESIGNED, Cause.NOTE, Cause.COMMENT)
_ABOUT_TIME = (Cause.BAD_TIME, Cause.DATE_ORDER, Cause.NO_TIME)


class RowForm(forms.Form):
    prefix = "row"

    first_name = LineField(label=_("First name"), max_length=MAX_NAME_LENGTH)
    last_name = LineField(label=_("Surname"), max_length=MAX_NAME_LENGTH)
    phone = PhoneField(label=_("Phone (optional)"), required=False)
    guardian = LineField(label=_("Parent or guardian"), max_length=2 * MAX_NAME_LENGTH, required=False)
    signed_up_at = MomentField(label=_("Time of sign-up"), required=False)
    team = forms.ChoiceField(label=pgettext_lazy("column", "Team"), required=False)
    age = forms.ChoiceField(label=_("Age"), choices=AGE_CHOICES, widget=forms.RadioSelect)
    games = forms.MultipleChoiceField(label=_("Games"), required=False, widget=forms.CheckboxSelectMultiple)
    consents = forms.MultipleChoiceField(
        label=_("Consents"), choices=Consent.Kind.choices, required=False, widget=forms.CheckboxSelectMultiple
    )
    categories = forms.MultipleChoiceField(
        label=pgettext_lazy("column", "Categories"), required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, entry: Entry, setting: Setting) -> None:
        shown = {"age": age_choice(entry.minor), "phone": readable_phone(entry.phone)}
        super().__init__(data, initial=vars(entry) | shown)
        self.entry = entry
        fields: dict[str, Any] = self.fields
        fields["first_name"].widget.attrs["autofocus"] = True
        fields["games"].choices = [(name, setting.labels.get(name, name)) for name in setting.games.names]
        fields["categories"].choices = [(name, name) for name in setting.categories]
        fields["team"].choices = [("", "—"), *((name, name) for name in setting.teams)]
        for name, choices in (("categories", setting.categories), ("team", setting.teams)):
            if not choices:
                del fields[name]

    def corrected(self) -> Entry:
        values, entry = dict(self.cleaned_data), self.entry
        values["minor"] = AGES[values.pop("age")]
        kept: tuple[Cause, ...] = _STILL_TRUE
        if "signed_up_at" not in self.changed_data:
            del values["signed_up_at"]
            kept += _ABOUT_TIME
        return replace(
            entry,
            **values,
            listed_as=entry.listed_as or entry.name,
            refused=[kind for kind in (*entry.refused, *entry.consents) if kind not in values["consents"]],
            unticked=[kind for kind in entry.unticked if kind not in values["consents"]],
            problems=[problem for problem in entry.problems if problem.cause in kept],
            remarks=[remark for remark in entry.remarks if remark.cause in kept],
        )


class Corrections:
    """The changes to single rows, from the posted state and the pressed button: `do`, as "skip:5" or "edit:5"."""

    def __init__(self, posted: QueryDict, name: str) -> None:
        self.posted, self.name = posted, name
        # The reader's answers, and under "edit:5" what the row's form posted.
        self.state = _strings(posted.get(name, ""))
        pressed = posted.get("do", "")
        self.action, _colon, self.key = pressed.partition(":")
        self.open_form: RowForm | None = None
        if self.action in set(Decision):
            self.state[f"{Topic.ROW}:{self.key}"] = self.action
        elif self.action == SWAP and not self.state.pop(pressed, ""):
            self.state[pressed] = YES
        elif self.action == "undo":
            for kind in (Topic.ROW, SWAP, "edit"):
                self.state.pop(f"{kind}:{self.key}", "")

    @property
    def carried(self) -> str:
        return json.dumps(self.state)

    @property
    def all_swapped(self) -> bool:
        return SWAP in self.state

    def is_edited(self, entry: Entry) -> bool:
        return f"edit:{entry.key}" in self.state

    def is_changed(self, entry: Entry) -> bool:
        return any(f"{kind}:{entry.key}" in self.state for kind in (Topic.ROW, SWAP, "edit"))

    def apply(self, entries: list[Entry], setting: Setting) -> list[Entry]:
        """The entries as corrected. What was typed into an open form counts, whichever button sent it."""
        corrected = []
        for entry in entries:
            if self.is_edited(entry):
                form = RowForm(QueryDict(self.state[f"edit:{entry.key}"]), entry, setting)
                entry = form.corrected() if form.is_valid() else entry
            if self.posted.get(f"{self.name}-open") == entry.key and self.action not in ("cancel", "undo"):
                entry = self._take_open_form(entry, setting)
            corrected.append(entry)
        if self.action == "edit" and not self.open_form:
            self.open_form = next((RowForm(None, one, setting) for one in corrected if one.key == self.key), None)
        return corrected

    def _take_open_form(self, entry: Entry, setting: Setting) -> Entry:
        form = RowForm(self.posted, entry, setting)
        if self.action != "save" and not form.has_changed():
            return entry
        if not form.is_valid():
            self.open_form = form
            return entry
        typed = QueryDict(mutable=True)
        for field in form:
            typed.setlist(field.html_name, self.posted.getlist(field.html_name))
        self.state[f"edit:{entry.key}"] = typed.urlencode()
        return form.corrected()


def _strings(text: str) -> dict[str, str]:
    try:
        return {key: value for key, value in json.loads(text).items() if isinstance(value, str)}
    except (ValueError, AttributeError, RecursionError):
        return {}
