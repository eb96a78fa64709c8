from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tournament.forms.base import EditForm, LineField, OneTimeKeyField, model_form_field
from tournament.forms.points import PointsListField
from tournament.game_settings import applies
from tournament.limits import MAX_NAME_LENGTH, MAX_PEOPLE
from tournament.models import Event
from tournament.presets import EVENING, PRESETS, Preset
from tournament.rules import RULE_NAMES
from tournament.services.events import last_organiser

# The event's settings that a game takes unless it has its own, each with the name of that one.
_INHERITED = {name: name for name in ("rounds", "pairing", "win", "loss", "bye")} | {
    "opponents_points_break_ties": "tie_breaks"
}
_OF_GENERAL = ["winner_bonus", "minimum_games", "counted_games", "dropped_games_break_ties", "general_place_points"]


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
        help_text=_("It sets the number of rounds and of boards, which you can change later."),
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


class RulesForm(EditForm):
    """The event's own rules, without those that have no effect on its games."""

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        self.frozen = event.has_begun()
        self.games = [game for game in event.games.all() if self.frozen or not game.ended]
        names = [] if event.single_game and len(self.games) == 1 else self._over_games(event)
        names += ["podium", "team_counted"] if event.team_counted or event.teams.exists() else ["podium"]
        # A page opened before the games changed may have shown more, and what was typed there still counts.
        names += [name for name in RULE_NAMES if data and name in data and name not in names]
        super().__init__(data, event, names)
        self.initial["general"] = event.rules.general
        if "general_place_points" in names:
            self.fields["general_place_points"] = PointsListField(
                label=self.fields["general_place_points"].label,
                required=False,
                show_hidden_initial=True,
                help_text=_("Such as 10; 8; 6. Blank adds up the points won in the games."),
            )

    def _over_games(self, event: Event) -> list[str]:
        inherited = [
            name
            for name, own in _INHERITED.items()
            if any(own not in game.settings and applies(own, game.rules) for game in self.games)
        ]
        return [*inherited, "general", *([] if self.frozen and not event.rules.general else _OF_GENERAL)]


class TypedNameForm(forms.Form):
    typed_name = LineField(label=_("Type the event's name to confirm"), widget=forms.TextInput({"autocomplete": "off"}))


class DeleteEventForm(TypedNameForm):
    from_backups = forms.BooleanField(
        label=_("Remove those backups at once. The event cannot then be brought back."), required=False
    )
    field_order = ["from_backups"]
