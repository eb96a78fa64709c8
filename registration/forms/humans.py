"""What is asked of one human: whoever signs up, each further member of their lineup, and one who is added later."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from registration.extras import EXTRA_NAMES, asked_of_people, asked_of_staff
from registration.forms.consents import AGE_CHOICES, AGES, OPTIONAL, AgeAndConsentsForm, Kind, ShownWordingForm
from registration.forms.fields import PhoneField, extra_fields
from registration.models import Person
from registration.services.signup import Details
from tournament.lan.masking import keep_behind_masks
from tournament.limits import MAX_NAME_LENGTH
from tournament.models import Event
from tournament.web.forms import LineField


def shared_with_family(relative: Person) -> dict[str, Any]:
    """What a form about one of their family starts from, by field. An adult is taken for a child's guardian."""
    guardian = relative.name if relative.minor is False else relative.guardian
    shared = {"last_name": relative.last_name, "phone": relative.phone, "guardian_name": guardian}
    return shared | {name: getattr(relative, name) for name in asked_of_people(relative.event)}


class HumanForm(AgeAndConsentsForm):
    first_name = LineField(label=_("First name"), max_length=MAX_NAME_LENGTH)
    last_name = LineField(label=_("Surname"), max_length=MAX_NAME_LENGTH)
    phone = PhoneField(label=_("Phone (optional)"), required=False)

    def __init__(
        self,
        data: QueryDict | None,
        event: Event,
        initial: dict[str, Any],
        *,
        by_staff: bool,
        within: ShownWordingForm | None = None,
        prefix: str | None = None,
    ) -> None:
        super().__init__(data, event, Kind.values, initial, within=within, prefix=prefix)
        self.by_staff = by_staff
        self._extras = asked_of_staff(event) if by_staff else asked_of_people(event)
        self.fields |= extra_fields(self._extras)
        keep_behind_masks(self, *EXTRA_NAMES)
        if by_staff:
            self.fields["age"] = forms.ChoiceField(label=_("Age"), choices=AGE_CHOICES, widget=forms.RadioSelect)
        else:
            for name in self._extras:
                self.fields[name].label = _("%(label)s (optional)") % {"label": self.fields[name].label}
        if by_staff and event.members:
            # The door's page has the wording once, for all the members.
            for kind in Kind:
                self.fields[kind].help_text = ""
                optional = gettext("%(label)s (optional)") % {"label": kind.label}
                self.fields[kind].label = optional if kind in OPTIONAL else kind.label

    def extra_boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self._extras if name in EXTRA_NAMES]

    def wording(self) -> list[tuple[object, str]]:
        return [(kind.label, self.texts[kind]) for kind in Kind]

    def require_rules_to_check_in(self) -> None:
        if self.cleaned_data[Kind.ORGANISING] and not self.cleaned_data[Kind.RULES]:
            self.add_error(Kind.RULES, _("This is needed to take part."))  # §10.3

    def as_typed(self) -> Person:
        """An unsaved person, from those fields that have no fault."""
        data = self.cleaned_data
        texts = {name: data[name] for name in ("first_name", "last_name", "phone", *self._extras) if name in data}
        minor, guardian = AGES.get(data.get("age", "")), data.get("guardian_name", "")
        return Person(event=self.event, number=0, minor=minor, guardian=guardian, **texts)

    def details(self) -> Details:
        data = self.cleaned_data
        return Details(
            **{name: data[name] for name in ("first_name", "last_name", "phone", *self._extras)},
            minor=AGES[data["age"]],
            guardian=data["guardian_name"],
            consents=self.consents_given(),
            shown=self.texts,
        )


class MemberForm(HumanForm):
    """Someone beside a lineup's first member. As one family, they take from that `relative` what is left blank."""

    last_name = LineField(label=_("Surname"), max_length=MAX_NAME_LENGTH, required=False)
    family = forms.BooleanField(label=_("Same family as the first person"), required=False)
    relative: Person | None = None

    def __init__(self, data: QueryDict | None, event: Event, **kwargs: Any) -> None:
        super().__init__(data, event, {}, **kwargs)
        for name in ("last_name", "phone", "guardian_name", *asked_of_people(event)):
            self.fields[name].widget.attrs["placeholder"] = _("fills itself in")

    @property
    def is_blank(self) -> bool:
        """An age says nothing here, since a click on it cannot be taken back."""
        return not any(str(box.data or "").strip() for box in self if box.name not in ("age", "family"))

    def clean(self) -> None:
        data = self.cleaned_data
        if data["family"] and self.relative:
            data |= {name: text for name, text in shared_with_family(self.relative).items() if data.get(name) == ""}
        if data.get("last_name") == "":
            self.add_error("last_name", self.fields["last_name"].error_messages["required"])
        super().clean()
