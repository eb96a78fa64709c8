"""Choosing people's categories and teams. An event that has none gets no field for them."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from registration.models import Person
from registration.services.membership import CHOICE_GONE
from tournament.models import Category, Event, Team
from tournament.polish import sort_key
from tournament.web.forms import EditForm

_GONE: dict[str, Any] = {"invalid_choice": CHOICE_GONE}
_TEAM = pgettext_lazy("of players", "Team")


class _CategoriesField(forms.TypedMultipleChoiceField):
    """A box for each category. Its label carries the age band, by which static/js/signup.js ticks it."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = _GONE

    def __init__(self, categories: Iterable[Category], label: Any) -> None:
        self.by_key = {str(category.pk): category for category in categories}
        markup = '<span data-from="{}" data-to="{}">{}</span>'
        choices = [
            (key, format_html(markup, *("" if age is None else age for age in (one.min_age, one.max_age)), one.name))
            for key, one in self.by_key.items()
        ]
        super().__init__(label=label, choices=choices, coerce=self.by_key.__getitem__, required=False)


class _TeamField(forms.TypedChoiceField):
    default_error_messages = _GONE

    def __init__(self, teams: Iterable[Team]) -> None:
        by_key = {str(team.pk): team for team in sorted(teams, key=lambda team: sort_key(team.name))}
        choices = [("", gettext("No team")), *((key, team.name) for key, team in by_key.items())]
        super().__init__(label=_TEAM, choices=choices, coerce=by_key.get, empty_value=None, required=False)


def membership_fields(event: Event) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    if categories := list(event.categories.all()):
        fields["categories"] = _CategoriesField(categories, _("Categories"))
    if teams := list(event.teams.all()):
        fields["team"] = _TeamField(teams)
    return fields


class EditWithMemberships(EditForm):
    def add_membership_fields(self, player: Person) -> None:
        """Adds their categories and team, with a hidden field that posts what was shown."""
        if fields := membership_fields(player.event):
            categories = [category.pk for category in player.categories.all()]
            shown = f"{player.team_id or ''}/{' '.join(map(str, categories))}"
            self.fields |= fields | {"memberships": forms.CharField(required=False, widget=forms.HiddenInput)}
            self.initial.update({"categories": categories, "team": player.team_id, "memberships": shown})
        for field in fields.values() if player.event.locked else ():
            field.help_text = _("This cannot change while the results are locked.")

    def edits(self) -> dict[str, Any]:
        """With what was changed in those fields as `add`, `remove` and `team`. Someone else's change is left alone."""
        data = self.cleaned_data
        edits = {name: data[name] for name in self.changed_data if name not in ("categories", "team", "memberships")}
        if not data.get("memberships"):
            return edits
        team, _slash, categories = data["memberships"].partition("/")
        if isinstance(field := self.fields.get("categories"), _CategoriesField):
            shown = {field.by_key[key] for key in categories.split() if key in field.by_key}
            if shown != (chosen := set(data["categories"])):
                edits |= {"add": chosen - shown, "remove": shown - chosen}
        if "team" in data and team != self.data.get("team", ""):
            edits["team"] = data["team"]
        return edits


class SelectedMembershipsForm(forms.Form):
    """Categories and a team for several people at once."""

    KEEP = "keep"

    def __init__(self, data: QueryDict | None, event: Event, people: Sequence[Person]) -> None:
        super().__init__(data, initial={"team": self.KEEP})
        categories = list(event.categories.all())
        held = {category for person in people for category in person.categories.all()}
        if categories:
            self.fields["add"] = _CategoriesField(categories, _("Add them to"))
        if held:
            self.fields["remove"] = _CategoriesField([one for one in categories if one in held], _("Take them out of"))
        if teams := list(event.teams.all()):
            team: Any = _TeamField(teams)
            team.choices = [(self.KEEP, _("Leave as it is")), *team.choices]
            self.fields["team"] = team

    def clean(self) -> None:
        if set(self.cleaned_data.get("add", ())) & set(self.cleaned_data.get("remove", ())):
            self.add_error("remove", _("A category cannot be both added and taken away."))
        elif not (self.errors or any(self.edits().values()) or "team" in self.edits()):
            self.add_error(None, _("Choose what to change."))

    def edits(self) -> dict[str, Any]:
        keeps_team = self.data.get("team", self.KEEP) == self.KEEP
        return {name: value for name, value in self.cleaned_data.items() if not (name == "team" and keeps_team)}
