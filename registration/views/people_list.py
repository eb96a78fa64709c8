"""The door's list of people: its columns, its search and its filters."""

import re
from collections.abc import Callable
from typing import Any

import django_tables2 as tables
from django import forms
from django.http import HttpResponseBase, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from registration.models import Person, Seat
from registration.privacy.guardians import Guardian, families
from registration.requirements import Missing
from registration.roster import RosterRow, roster
from tournament.lan.masking import on_lan
from tournament.models import Event
from tournament.polish import fold, sort_key
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import LineField
from tournament.web.live import live

PAGE_SIZE = 60


@for_door
@live
def people(request: StaffRequest, event: Event) -> HttpResponseBase:
    everyone, search = roster(event), RosterFilter(request.GET, event)
    table = PeopleTable(search.apply(everyone))
    tables.RequestConfig(request, paginate={"per_page": PAGE_SIZE}).configure(table)
    context = {
        "table": table,
        "search": search,
        "families": search.families_found(everyone)[:PAGE_SIZE],
        "anyone": bool(everyone),
        "signed_up": sum(not row.person.cancelled for row in everyone),
        "present": sum(row.person.checked_in for row in everyone),
        "fees_paid": sum(row.person.fee for row in everyone if row.person.paid),
        "fees_owed": sum(row.person.fee for row in everyone if row.owes_fee),
    }
    return render(request, "registration/people.html", context)


def _column(cell: str, heading: Any, **options: Any) -> tables.TemplateColumn:
    return tables.TemplateColumn(template_name=f"registration/cells/{cell}.html", verbose_name=heading, **options)


class PeopleTable(tables.Table):
    number = _column("tick", _("No."), order_by="person__number")
    name = _column("name", _("Surname and first name"), order_by="order")
    games = _column("seats", _("Games"), orderable=False)
    notes = _column("notes", _("Notes"), orderable=False)
    presence = _column("presence", _("Presence"), order_by=("person__checked_in", "order"))

    class Meta:
        attrs = {"class": "table people", "tbody": {"data-hold": ""}}
        row_attrs = {"data-key": lambda record: record.person.number}
        empty_text = _("Nobody matches.")
        order_by = "name"


FILTERS: dict[str, tuple[Any, Callable[[RosterRow], object]]] = {
    "absent": (_("Not checked in"), lambda row: not (row.person.checked_in or row.person.cancelled)),
    "present": (_("Checked in"), lambda row: row.person.checked_in),
    "lacking": (_("Anything missing"), lambda row: row.missing or row.short),
    "consent": (_("Consent missing"), lambda row: Missing.CONSENT in row.missing),
    "guardian": (
        _("Guardian's approval missing"),
        lambda row: {Missing.GUARDIAN, Missing.CONFIRMATION} & {*row.missing},
    ),
    "age": (_("Age missing"), lambda row: Missing.AGE in row.missing),
    "short": (_("Too few games"), lambda row: row.short),
    "waiting": (_("On a waiting list"), lambda row: any(s.status == Seat.Status.WAITING for s in row.seats)),
    "phone": (_("To tell of a seat"), lambda row: row.seats_to_tell),
    "duplicate": (_("Possible duplicates"), lambda row: row.duplicate),
    "unpaid": (_("Fee to pay"), lambda row: row.owes_fee),
}


class RosterFilter(forms.Form):
    q = LineField(required=False)
    game = forms.TypedChoiceField(required=False, coerce=int, widget=forms.Select({"class": "form-select"}))
    group = forms.ChoiceField(required=False, widget=forms.Select({"class": "form-select"}))
    only = forms.ChoiceField(
        required=False,
        choices=[("", _("Everyone")), *((key, label) for key, (label, _test) in FILTERS.items())],
        widget=forms.Select({"class": "form-select"}),
    )

    def __init__(self, data: QueryDict, event: Event) -> None:
        super().__init__(data)
        field: Any = self.fields["game"]
        field.choices = [("", _("All games")), *((game.pk, game.label) for game in event.games.all())]
        if event.fee is None:
            field = self.fields["only"]
            field.choices = [choice for choice in field.choices if choice[0] != "unpaid"]
        categories = [(f"c{category.pk}", category.name) for category in event.categories.all()]
        teams = sorted(((f"t{team.pk}", team.name) for team in event.teams.all()), key=lambda team: sort_key(team[1]))
        self.has_groups = bool(categories or teams)
        field = self.fields["group"]
        field.choices = [
            ("", _("All categories and teams")),
            *([(_("Categories"), [*categories, ("c", _("No category"))])] if categories else []),
            *([(_("Teams"), [*teams, ("t", _("No team"))])] if teams else []),
        ]

    def apply(self, rows: list[RosterRow]) -> list[RosterRow]:
        words = self._terms()
        game, group, only = (self.cleaned_data.get(name) for name in ("game", "group", "only"))
        return [
            row
            for row in rows
            if all(_is_found_by(row.person, word) for word in words)
            and (not game or any(seat.game_id == game for seat in row.seats))
            and (not group or group in _group_keys(row.person))
            and (not only or FILTERS[only][1](row))
        ]

    def families_found(self, rows: list[RosterRow]) -> list[list[Person]]:
        """The children of each guardian whom the search finds. None over the hall's network, where those are masked."""
        words = self._terms()
        if on_lan.get() or len("".join(words)) < 3:
            return []
        return families(
            row.person
            for row in rows
            if (guardian := Guardian.of(row.person)) and all(_is_found_by(guardian.as_person(), word) for word in words)
        )

    def _terms(self) -> list[str]:
        self.is_valid()
        return _SEARCH_TERM.findall(fold(self.cleaned_data.get("q", "")))


def _group_keys(person: Person) -> list[str]:
    """The filter's choices that hold for the person. A bare letter stands for no category, or no team."""
    return [f"t{person.team_id or ''}", *([f"c{category.pk}" for category in person.categories.all()] or ["c"])]


# An e-mail address, a number with whatever people put between a phone's digits, or else a word.
_SEARCH_TERM = re.compile(r"[^\s@]{0,64}@\S*|[+(]*[0-9][0-9\s()./\-‐-―]*|\S+")


def _is_found_by(person: Person, term: str) -> bool:
    if "@" in term:
        return not on_lan.get() and term in fold(person.email)
    if not re.match(r"[+(]*[0-9]", term):
        return term in fold(f"{person.first_name} {person.last_name}")
    digits = re.sub(r"\D", "", term)
    if on_lan.get():
        # Digit by digit, a search would spell out a masked phone.
        return digits == str(person.number)
    # Neither 00 before a country code nor a trunk zero is stored.
    spellings = (digits, digits.removeprefix("00") if digits.startswith("00") else digits.removeprefix("0"))
    if "+" in term:
        return person.phone.startswith(f"+{digits}")
    return digits == str(person.number) or any(len(part) >= 3 and part in person.phone for part in spellings)
