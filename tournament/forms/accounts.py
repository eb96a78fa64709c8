from django import forms
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournament.forms.base import LineField
from tournament.models import Role, Staff


class VolunteerForm(forms.Form):
    username = LineField(label=_("Name or nickname"), max_length=60)
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.DESK, widget=forms.RadioSelect)


class JoinForm(forms.Form):
    username = LineField(label=_("Name or nickname"), max_length=60, widget=forms.TextInput({"autofocus": True}))
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        validators=[validate_password],
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def __init__(self, data: QueryDict | None, staff: Staff | None) -> None:
        super().__init__(data)
        if staff:
            del self.fields["username"]
        if staff and not staff.is_organiser:
            self.fields["password"].required = False
            self.fields["password"].help_text = _("You can leave it blank, and stay signed in on this device.")
