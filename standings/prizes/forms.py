"""The forms of the prizes' page."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.people import by_surname
from registration.models import Person
from standings.models import PrizePlan, SpecialAward
from standings.prizes.listing import group_titles
from standings.scoreboard import Scoreboard
from standings.scoring.honours import PrizeGroup, in_order
from tournament.limits import MAX_PEOPLE
from tournament.web.forms import EditForm, LineField


class _OrderingForm(EditForm):
    """Has a row for each group of prizes, with a number that puts it in order."""

    def add_rows(self, titles: dict[str, str], order: list[str]) -> None:
        self.titles = {key: titles[key] for key in in_order(titles, order)}
        for position, key in enumerate(self.titles, 1):
            field = forms.IntegerField(min_value=0, max_value=MAX_PEOPLE, initial=position, required=False)
            self.add_box("order", key, field, _("Order"))

    def add_box(self, column: str, key: str, field: forms.Field, heading: str) -> None:
        style = "form-check-input" if isinstance(field, forms.BooleanField) else "form-control"
        field.widget.attrs |= {"class": style, "aria-label": f"{heading}: {self.titles[key]}"}
        self.fields[f"{column}-{key}"] = field

    def has_own_boxes(self) -> bool:
        return any(f"own-{key}" in self.fields for key in self.titles)

    def rows(self) -> list[tuple[str, forms.BoundField, forms.BoundField | None]]:
        return [
            (title, self[f"order-{key}"], self[f"own-{key}"] if f"own-{key}" in self.fields else None)
            for key, title in self.titles.items()
        ]

    def order(self, stored: list[str]) -> list[str]:
        """The keys as numbered. Of two with one number, the retyped one goes where it was sent."""

        def position(key: str) -> tuple[int, int]:
            was, now = self.fields[f"order-{key}"].initial, self.cleaned_data[f"order-{key}"]
            return (was, 0) if now is None else (now, now - was)

        order = sorted(self.titles, key=position)
        return stored if order == list(self.titles) else order

    def own(self) -> dict[str, Any]:
        return {key: self.cleaned_data.get(f"own-{key}") for key in self.titles}


class RulesForm(_OrderingForm):
    def __init__(self, data: QueryDict | None, scoreboard: Scoreboard, plan: PrizePlan) -> None:
        super().__init__(data, plan, ["one_each"])
        self.plan, event = plan, scoreboard.state.event
        self.fields["podium"] = EditForm(None, event, ["podium"]).fields["podium"]
        self.initial["podium"] = event.rules.podium
        if scoreboard.record.begun:
            self.fields["podium"].disabled = True
            self.fields["podium"].help_text = _("The scoring rules cannot change after the first draw.")
        main, categories = group_titles(scoreboard)
        self.add_rows(main | categories | {PrizeGroup.AWARDS: _("Special awards")}, plan.priority)
        for key in categories:
            size = forms.IntegerField(min_value=0, max_value=MAX_PEOPLE, required=False, initial=plan.places.get(key))
            size.widget.attrs["placeholder"] = event.rules.podium
            self.add_box("own", key, size, _("Places with a prize"))

    def values(self) -> dict[str, Any]:
        places = {key: size for key, size in self.own().items() if size is not None}
        return {"one_each": self.cleaned_data["one_each"], "priority": self.order(self.plan.priority), "places": places}


class CeremonyForm(_OrderingForm):
    def __init__(self, data: QueryDict | None, scoreboard: Scoreboard, plan: PrizePlan) -> None:
        super().__init__(data, plan, ["full_names"])
        self.plan = plan
        main, categories = group_titles(scoreboard)
        titles: dict[str, str] = {PrizeGroup.AWARDS: _("Special awards")}
        titles |= {PrizeGroup.TITLES: _("Winners of the games")} if scoreboard.standings.has_general else {}
        titles |= categories
        titles |= {PrizeGroup.TEAMS: _("Team classification")} if scoreboard.state.event.teams.exists() else {}
        self.add_rows(titles | main, plan.ceremony_order)
        for key in titles:
            self.add_box("own", key, forms.BooleanField(required=False, initial=key in plan.skipped), _("Skip"))

    def values(self) -> dict[str, Any]:
        return {
            "full_names": self.cleaned_data["full_names"],
            "ceremony_order": self.order(self.plan.ceremony_order),
            "skipped": [key for key, is_skipped in self.own().items() if is_skipped],
        }


class AwardForm(forms.Form):
    title = LineField(label=gettext_lazy("Name of the award"), max_length=SpecialAward.LONGEST_TITLE)
    holder = forms.TypedChoiceField(label=gettext_lazy("Who gets it"), required=False, coerce=int, empty_value=None)
    is_extra = forms.BooleanField(label=gettext_lazy("It does not count for “one prize each”"), required=False)

    def __init__(self, data: QueryDict | None, people: list[Person], award: SpecialAward | None) -> None:
        initial = {"title": award.title, "is_extra": award.is_extra} if award else {}
        super().__init__(data, initial=initial | {"holder": award and award.holder and award.holder.number})
        self.people = {person.number: person for person in people}
        choices = [(person.number, person.numbered_name) for person in sorted(people, key=by_surname)]
        self.fields["holder"].choices = [("", _("Not chosen yet")), *choices]  # type: ignore[attr-defined]

    def clean_holder(self) -> Person | None:
        return self.people.get(self.cleaned_data["holder"])
