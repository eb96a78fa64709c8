from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournament.events.presets import EVENING, PRESETS, Preset
from tournament.events.services import last_organiser
from tournament.limits import MAX_NAME_LENGTH, MAX_PEOPLE
from tournament.models import Event
from tournament.web.forms import LineField, OneTimeKeyField, model_form_field


class NewEventForm(forms.ModelForm):  # type: ignore[type-arg]
    key = OneTimeKeyField()
    preset = forms.TypedChoiceField(
        label=_("What are you running?"),
        choices=[(key, preset.label) for key, preset in PRESETS.items()],
        required=False,
        empty_value=EVENING,
    )
    game_name = LineField(label=_("Name of the game"), max_length=MAX_NAME_LENGTH, required=False)
    players = forms.IntegerField(
        label=_("About how many players?"),
        min_value=2,
        max_value=MAX_PEOPLE,
        required=False,
        help_text=_("It sets the number of rounds or groups, and of boards, which you can change later."),
    )

    class Meta:
        model = Event
        fields = ["name", "starts_at", "place", "organiser"]
        widgets = {"name": forms.TextInput({"autofocus": True})}
        formfield_callback = model_form_field

    def __init__(self, data: QueryDict | None) -> None:
        super().__init__(data, initial={"organiser": last_organiser()})

    def presets(self) -> list[tuple[str, Preset, bool]]:
        """The presets, each with its key and whether it is the chosen one."""
        chosen = self["preset"].value() or EVENING
        return [(key, preset, key == chosen) for key, preset in PRESETS.items()]


class TypedNameForm(forms.Form):
    typed_name = LineField(label=_("Type the event's name to confirm"), widget=forms.TextInput({"autocomplete": "off"}))


class DeleteEventForm(TypedNameForm):
    from_backups = forms.BooleanField(
        label=_("Remove those backups at once. The event cannot then be brought back."), required=False
    )
    field_order = ["from_backups"]
