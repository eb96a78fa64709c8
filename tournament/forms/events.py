from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.forms.base import LineField, OneTimeKeyField, model_form_field
from tournament.models import Event


class NewEventForm(forms.ModelForm):  # type: ignore[type-arg]
    key = OneTimeKeyField()

    class Meta:
        model = Event
        fields = ["name", "starts_at", "place", "organiser"]
        widgets = {"name": forms.TextInput({"autofocus": True})}
        formfield_callback = model_form_field


class TypedNameForm(forms.Form):
    typed_name = LineField(label=_("Type the event's name to confirm"), widget=forms.TextInput({"autocomplete": "off"}))
