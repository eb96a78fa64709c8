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
from registration.importing.columns.lineup import Lineup
from registration.importing.columns.name import SWAP
from registration.importing.columns.reader import YES
from registration.importing.findings import Cause, Topic
from registration.importing.listed import Decision, EventFacts, ListedPerson
from registration.models import Consent
from registration.phones import readable_phone
from tournament.limits import MAX_NAME_LENGTH
from tournament.web.forms import LineField, MomentField

# A correction says how to read a row. It does not say whether the person is coming, and it hides no note.
_STILL_TRUE = (Cause.STRUCK, Cause.HIDDEN_ROW, Cause.RESIGNED, Cause.WHO_COMES, Cause.NOT_COMING, Cause.BLANK_LINEUP)
_ABOUT_TIME = (Cause.BAD_TIME, Cause.DATE_ORDER, Cause.NO_TIME)
ALL_ROWS = "all-rows"


class RowForm(forms.Form):
    prefix = "row"

    first_name = LineField(label=_("First name"), max_length=MAX_NAME_LENGTH)
    last_name = LineField(label=_("Surname"), max_length=MAX_NAME_LENGTH)
    phone = PhoneField(label=_("Phone (optional)"), required=False)
    guardian = LineField(label=_("Parent or guardian"), max_length=2 * MAX_NAME_LENGTH, required=False)
    own_name = LineField(label=Lineup.role.label, max_length=MAX_NAME_LENGTH, required=False)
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

    def __init__(self, data: QueryDict | None, listed: ListedPerson, facts: EventFacts) -> None:
        shown = {"age": age_choice(listed.minor), "phone": readable_phone(listed.phone)}
        super().__init__(data, initial=vars(listed) | shown)
        self.listed = listed
        fields: dict[str, Any] = self.fields
        fields["first_name"].widget.attrs["autofocus"] = True
        fields["games"].choices = [(name, facts.label(name)) for name in facts.games.names]
        fields["categories"].choices = [(name, name) for name in facts.categories]
        fields["team"].choices = [("", "—"), *((name, name) for name in facts.teams)]
        for name, choices in (("categories", facts.categories), ("team", facts.teams), ("own_name", facts.members)):
            if not choices:
                del fields[name]

    def corrected(self) -> ListedPerson:
        values, listed = dict(self.cleaned_data), self.listed
        values["minor"] = AGES[values.pop("age")]
        kept: tuple[Cause, ...] = (*_STILL_TRUE, Cause.NOTE, Cause.COMMENT)
        if "signed_up_at" not in self.changed_data:
            del values["signed_up_at"]
            kept += _ABOUT_TIME
        return replace(
            listed,
            **values,
            listed_as=listed.listed_as or listed.name,
            refused=[kind for kind in (*listed.refused, *listed.consents) if kind not in values["consents"]],
            unticked=[kind for kind in listed.unticked if kind not in values["consents"]],
            problems=[problem for problem in listed.problems if problem.cause in kept],
            remarks=[remark for remark in listed.remarks if remark.cause in kept],
        )


class Corrections:
    """The changes to single rows, from the posted state and the pressed button: `do`, as "edit:5" or "skip:5,8"."""

    def __init__(self, posted: QueryDict, name: str) -> None:
        self.posted, self.name = posted, name
        # The reader's answers, and under "edit:5" what the row's form posted.
        self.state = _strings(posted.get(name, ""))
        pressed = posted.get("do", "")
        self.action, _colon, self.key = pressed.partition(":")
        self.open_form: RowForm | None = None
        if self.action in set(Decision):
            self.state |= {f"{Topic.ROW}:{key}": self.action for key in self.key.split(",")}
        elif self.action in (SWAP, ALL_ROWS) and not self.state.pop(pressed, ""):
            self.state[pressed] = YES
        elif self.action == "undo":
            for kind in (Topic.ROW, SWAP, "edit"):
                self.state.pop(f"{kind}:{self.key}", "")

    @property
    def carried(self) -> str:
        return json.dumps(self.state)

    def is_edited(self, listed: ListedPerson) -> bool:
        return f"edit:{listed.key}" in self.state

    def is_changed(self, listed: ListedPerson) -> bool:
        return any(f"{kind}:{listed.key}" in self.state for kind in (Topic.ROW, SWAP, "edit"))

    def apply(self, people: list[ListedPerson], facts: EventFacts) -> list[ListedPerson]:
        """The people as corrected. What was typed into an open form counts, whichever button sent it."""
        corrected = []
        for listed in people:
            if self.is_edited(listed):
                form = RowForm(QueryDict(self.state[f"edit:{listed.key}"]), listed, facts)
                listed = form.corrected() if form.is_valid() else listed
            if self.posted.get(f"{self.name}-open") == listed.key and self.action not in ("cancel", "undo"):
                listed = self._take_open_form(listed, facts)
            corrected.append(listed)
        if self.action == "edit" and not self.open_form:
            self.open_form = next((RowForm(None, one, facts) for one in corrected if one.key == self.key), None)
        return corrected

    def _take_open_form(self, listed: ListedPerson, facts: EventFacts) -> ListedPerson:
        form = RowForm(self.posted, listed, facts)
        if self.action != "save" and not form.has_changed():
            return listed
        if not form.is_valid():
            self.open_form = form
            return listed
        typed = QueryDict(mutable=True)
        for field in form:
            typed.setlist(field.html_name, self.posted.getlist(field.html_name))
        self.state[f"edit:{listed.key}"] = typed.urlencode()
        return form.corrected()


def _strings(text: str) -> dict[str, str]:
    try:
        return {key: value for key, value in json.loads(text).items() if isinstance(value, str)}
    except (ValueError, AttributeError, RecursionError):
        return {}
