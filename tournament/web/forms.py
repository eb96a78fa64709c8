"""What every form shares."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import models
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from tournament.limits import MAX_PEOPLE
from tournament.models.event import random_token
from tournament.polish import tidy
from tournament.refusals import Refused

T = TypeVar("T")

# Posted with a form that is to be shown again as it was typed, and not saved.
DECLINED = "declined"
NOT_SAVED = _("Nothing was saved. What you typed is still here, to change or to leave.")
# Also shown by static/js/half_typed.js, as a browser posts a half-typed box as a blank.
_WHOLE_MOMENT = _("Give the whole date and the time, or leave the box empty.")
_WHOLE_DAY = _("Give the whole date, or leave the box empty.")


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class MomentField(forms.DateTimeField):
    widget = forms.DateTimeInput({"type": "datetime-local", "data-half-typed": _WHOLE_MOMENT}, "%Y-%m-%dT%H:%M")
    default_error_messages = {"invalid": _WHOLE_MOMENT}

    def to_python(self, value: Any) -> Any:
        moment = super().to_python(value)
        # Django would take a date alone for midnight.
        if moment and ":" not in str(value):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        if moment and not 1970 < moment.year < 9000:
            raise forms.ValidationError(_("Check the year: it needs all four digits."), code="invalid")
        return moment

    def has_changed(self, initial: Any, data: Any) -> bool:
        """The box shows whole minutes, and saving it untouched must not move someone in a queue."""
        return super().has_changed(initial and initial.replace(second=0, microsecond=0), data)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date", "data-half-typed": _WHOLE_DAY}, "%Y-%m-%d")
    default_error_messages = {"invalid": _WHOLE_DAY}


class OneTimeKeyField(forms.RegexField):
    """Sent again with a repeated request, which can then be recognised."""

    def __init__(self) -> None:
        super().__init__(r"^[0-9a-f]{32}$", initial=random_token, widget=forms.HiddenInput)


def model_form_field(field: "models.Field[Any, Any]", **kwargs: Any) -> forms.Field | None:
    classes = {models.CharField: LineField, models.DateTimeField: MomentField, models.DateField: DayField}
    if type(field) in classes:
        kwargs["form_class"] = classes[type(field)]
    if isinstance(field, models.TextField):
        kwargs.setdefault("widget", forms.Textarea({"rows": 5}))
    return field.formfield(**kwargs)


class EditForm(forms.Form):
    """Edits a row's fields through a service. It posts what it showed, so only what was retyped is saved."""

    def __init__(self, data: QueryDict | None, row: models.Model, names: list[str]) -> None:
        super().__init__(data, initial={name: getattr(row, name) for name in names})
        for name in names:
            model_field: Any = row._meta.get_field(name)
            field = model_form_field(model_field, show_hidden_initial=True)
            assert field is not None
            field.validators = model_field.validators
            self.fields[name] = field

    def edits(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def number_in(data: QueryDict, name: str) -> int:
    """A number that one of our own buttons or links sent."""
    return _number(data.get(name, ""))


def numbers_in(data: QueryDict, name: str) -> set[int]:
    return set(numbers_in_order(data, name))


def numbers_in_order(data: QueryDict, name: str) -> list[int]:
    """What our own buttons or tick boxes sent. "1-3.7" and "1,2,3,7" are the same, and the first suits an address."""
    numbers: list[int] = []
    for run in re.findall(r"[^.,]+", ",".join(data.getlist(name))):
        first, dash, last = run.partition("-")
        more = range(_number(first), _number(last if dash else first) + 1)
        if len(numbers) + len(more) > MAX_PEOPLE:
            raise Refused(_("Tick at most %(limit)d people at a time.") % {"limit": MAX_PEOPLE})
        numbers += more
    return numbers


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 19):
        raise BadRequest
    return int(text)


def attempt(form: forms.BaseForm, service: Callable[[], T]) -> T | None:
    """Runs the service if the form is valid. A refusal goes beside its field, and makes the form invalid."""
    if DECLINED in form.data:
        form.add_error(None, NOT_SAVED)
    if form.is_valid():
        try:
            return service()
        except Refused as refusal:
            form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
    # The cursor goes to the fault, which on a phone may be screens away.
    if faulty := next((name for name in form.errors if name in form.fields), None):
        for name, field in form.fields.items():
            field.widget.attrs["autofocus"] = name == faulty
    return None


def saved(request: HttpRequest, form: forms.BaseForm, service: Callable[[], object]) -> bool:
    """As `attempt`, for a form that only needs "Saved." said of it."""
    attempt(form, service)
    if form.is_valid():
        messages.success(request, _("Saved."))
    return form.is_valid()
