from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournament.lan.masking import on_lan
from tournament.models import Role, Staff
from tournament.staff.services import staff_named, username_key
from tournament.web.forms import LineField


class UsernameField(LineField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(label=_("Name or nickname"), max_length=60, **kwargs)

    def to_python(self, value: Any) -> str:
        # The stored form can be longer than what was typed, so it is the one to measure.
        return Staff.normalize_username(super().to_python(value))


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {"invalid_login": _("The name or the password is wrong.")}

    def clean_username(self) -> str:
        """Failures are counted by what this returns, so all spellings of a name share one allowance."""
        typed = self.cleaned_data["username"]
        staff = staff_named(typed)
        return staff.username if staff else username_key(typed)


class RoleForm(forms.Form):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, initial=Role.DESK, widget=forms.RadioSelect)


class VolunteerForm(RoleForm):
    username = UsernameField()
    field_order = ["username"]


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        validators=[validate_password],
        help_text=_("At least 8 characters."),
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class JoinForm(PasswordForm):
    username = UsernameField(widget=forms.TextInput({"autofocus": True, "autocomplete": "username"}))
    field_order = ["username"]

    def __init__(self, data: QueryDict | None, staff: Staff | None) -> None:
        super().__init__(data)
        if staff:
            del self.fields["username"]
        if on_lan.get():
            del self.fields["password"]
        elif staff and staff.has_usable_password():
            self.fields["password"].required = False
            self.fields["password"].label = _("New password")
            self.fields["password"].help_text = _(
                "Leave it blank to keep the one you have. A new one signs out your other devices."
            )
        elif staff and not staff.is_organiser:
            self.fields["password"].required = False
            self.fields["password"].help_text = _("You can leave it blank, and stay signed in on this device.")
