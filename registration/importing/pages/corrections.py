"""What staff change in single rows of the preview."""

from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from registration.forms.consents import AGE_CHOICES, AGES, age_choice
from registration.forms.fields import PhoneField, extra_fields
from registration.importing.columns.base import YES
from registration.importing.columns.name import SWAP
from registration.importing.findings import Cause, Topic
from registration.importing.listed import Decision, EventFacts, ListedPerson, Role
from registration.models import Consent
from registration.phones import readable_phone
from tournament.web.forms import MomentField

# A correction says how to read a row. It does not say whether the person is coming, and it hides no note.
_STILL_TRUE = (Cause.STRUCK, Cause.HIDDEN_ROW, Cause.RESIGNED, Cause.WHO_COMES, Cause.NOT_COMING, Cause.BLANK_LINEUP)
_ABOUT_TIME = (Cause.BAD_TIME, Cause.DATE_ORDER, Cause.NO_TIME)
_TICKS = forms.CheckboxSelectMultiple
ALL_ROWS = "all-rows"


class RowForm(forms.Form):
    prefix = "row"

    phone = PhoneField(label=_("Phone (optional)"), required=False)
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
        self.fields = extra_fields(["first_name", "last_name", "phone", "guardian", "own_name"]) | self.fields
        fields: dict[str, Any] = self.fields
        fields["first_name"].required = fields["last_name"].required = True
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
            else:
                self.open_form = form
        if self.posted.get("do") == name and not self.open_form:
            self.open_form = RowForm(None, listed, facts)
        return listed
