from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournament.events.presets import EVENING, PRESETS, Preset
from tournament.events.services import last_organiser
from tournament.limits import MAX_MEMBERS, MAX_NAME_LENGTH, MAX_PEOPLE
from tournament.models import Event
from tournament.web.forms import EditForm, LineField, OneTimeKeyField, model_form_field

_WHO_ENTERS = ("enters", "least", "most")
_PAIRS = [2, 2]


class _WhoEnters(forms.Form):
    """Three boxes, which are cleaned into the event's `members`."""

    enters = forms.ChoiceField(
        label=_("Who enters"),
        choices=[("people", _("Single people")), ("pairs", _("Pairs")), ("teams", _("Teams of several people"))],
        required=False,
        show_hidden_initial=True,
        help_text=_("A pair or a team has one start number, and counts as one player."),
    )
    least = forms.IntegerField(
        label=_("Fewest in a team"), min_value=1, max_value=MAX_MEMBERS, required=False, show_hidden_initial=True
    )
    most = forms.IntegerField(
        label=_("Most, with reserves"), min_value=2, max_value=MAX_MEMBERS, required=False, show_hidden_initial=True
    )

    def clean(self) -> None:
        super().clean()
        enters, least, most = (self.cleaned_data.pop(name, None) for name in _WHO_ENTERS)
        if enters != "teams":
            # Their boxes are out of sight.
            self.errors.pop("least", None)
            self.errors.pop("most", None)
        elif not least and "least" not in self.errors:
            self.add_error("least", self.fields["least"].error_messages["required"])
        elif least and (most := most or least) < max(least, 2) and "most" not in self.errors:
            self.add_error("most", _("This must be at least %(count)d.") % {"count": max(least, 2)})
        if enters:
            self.cleaned_data["members"] = {"pairs": _PAIRS, "teams": [least, most]}.get(enters)


class SignUpSettingsForm(_WhoEnters, EditForm):
    def __init__(self, data: QueryDict | None, event: Event, names: list[str]) -> None:
        EditForm.__init__(self, data, event, names)
        self.order_fields(names)
        if event.members in (None, _PAIRS):
            self.initial["enters"] = "pairs" if event.members else "people"
        else:
            self.initial.update(enters="teams", least=event.least_members, most=event.most_members)

    def edits(self) -> dict[str, Any]:
        changed = dict.fromkeys("members" if name in _WHO_ENTERS else name for name in self.changed_data)
        return {name: self.cleaned_data[name] for name in changed if name in self.cleaned_data}


class NewEventForm(_WhoEnters, forms.ModelForm):  # type: ignore[type-arg]
    key = OneTimeKeyField()
    preset = forms.TypedChoiceField(
        label=_("What are you running?"),
        choices=[(key, preset.label) for key, preset in PRESETS.items()],
        required=False,
        empty_value=EVENING,
    )
    game_name = LineField(label=_("Name of the game"), max_length=MAX_NAME_LENGTH, required=False)
    players = forms.IntegerField(
        label=_("About how many people?"),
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

    def clean(self) -> None:
        super().clean()
        # A preset for pairs hides the box, which then still says "Single people".
        if not self.cleaned_data.get("members"):
            self.cleaned_data.pop("members", None)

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
