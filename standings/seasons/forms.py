"""A season's settings, new or edited."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from standings.models import Season
from tournament.models import Event
from tournament.web.forms import EditForm, OneTimeKeyField
from tournament.web.point_fields import PointsListField, points_text

_STORED = (
    *("name", "counting", "how_many", "keep_until", "podium", "public_pages"),
    *("category_places", "overall", "teams_by", "team_counted"),
)
_USUAL_PLACE_POINTS = [11, 9, 8, 7, 6, 5, 4, 3, 2, 1]


def event_label(event: Event) -> str:
    return (
        f"{event.name} ({date_format(timezone.localdate(event.starts_at), 'j E Y')})" if event.starts_at else event.name
    )


class _EventsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Event) -> str:
        return event_label(obj)


class SeasonForm(EditForm):
    scoring = forms.ChoiceField(
        label=_("What is added up"),
        choices=[("points", _("The points won in each event")), ("places", _("Points for the place in each event"))],
        help_text=_("Finals and knock-outs pay no points. To make them count, choose points for places."),
        widget=forms.RadioSelect,
        show_hidden_initial=True,
    )
    place_points = PointsListField(
        label=_("Points for places"),
        help_text=_("From first place down, with spaces between. Any lower place gets 0."),
        required=False,
        show_hidden_initial=True,
    )

    def __init__(self, data: QueryDict | None, season: Season) -> None:
        super().__init__(data, season, list(_STORED))
        self.initial.update(
            scoring="points" if season.place_points is None else "places",
            place_points=" ".join(map(points_text, season.place_points or _USUAL_PLACE_POINTS)),
        )
        for name, choices in (("counting", Season.Counting.choices), ("teams_by", Season.TeamsBy.choices)):
            self.fields[name].widget = forms.RadioSelect(choices=choices)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("scoring") != "places":
            self.errors.pop("place_points", None)
            data["place_points"] = None
        elif "place_points" in data:
            self._check_place_points(data["place_points"])
        if data.get("counting") == Season.Counting.ALL:
            self.errors.pop("how_many", None)
            data["how_many"] = None
        elif data.get("how_many", 0) is None:
            self.add_error("how_many", _("Say how many."))

    def _check_place_points(self, points: list[float] | None) -> None:
        if not points:
            self.add_error("place_points", _("Give the points for places, such as: 11 9 8 7."))
        elif points != sorted(points, reverse=True):
            self.add_error("place_points", _("A lower place cannot pay more than a higher one."))

    def edits(self) -> dict[str, Any]:
        """Only what was retyped, and with it whatever makes one setting with it."""
        changed = set(self.changed_data)
        for together in ({"scoring", "place_points"}, {"counting", "how_many"}):
            if changed & together:
                changed |= together
        return {name: self.cleaned_data[name] for name in changed - {"scoring"}}


class NewSeasonForm(SeasonForm):
    key = OneTimeKeyField()
    events = _EventsField(
        label=_("Events so far"),
        help_text=_("You can add more at any time."),
        queryset=Event.objects.order_by("archived", "starts_at", "pk"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def __init__(self, data: QueryDict | None) -> None:
        # The usual ninety days would cost the first event's players their names in mid-season.
        super().__init__(data, Season(keep_until=timezone.localdate() + timedelta(days=365)))
        self.fields["name"].widget.attrs["autofocus"] = True

    def edits(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if name != "scoring"}
