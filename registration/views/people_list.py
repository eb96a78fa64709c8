"""The door's list of people: its columns, its search and its filters."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

import django_tables2 as tables
from django import forms
from django.http import HttpResponseBase, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from registration.identity import name_words
from registration.models import Person, Seat
from registration.privacy.traces import guardian_of
from registration.requirements import Missing
from registration.roster import RosterRow, fee_totals, in_order, namesakes_of, rows_of
from registration.services.partners import drawn_partners, loners
from tournament.lan.masking import on_lan
from tournament.models import Event
from tournament.polish import fold, sort_key
from tournament.prepared import Prepared
from tournament.web.access import StaffRequest, for_door, go_back
from tournament.web.forms import LineField
from tournament.web.live import live

PAGE_SIZE = 60


@for_door
@live
def people(request: StaffRequest, event: Event) -> HttpResponseBase:
    """Seats and consents are read only for those on the page, unless a filter needs more."""
    search = RosterFilter(request.GET, event)
    worth_reading = search.worth_reading()
    everyone = in_order(event, of_players=True, only=worth_reading)
    humans = [one for player in everyone for one in player.humans]
    among = everyone if worth_reading is None else [*humans, *namesakes_of(event, humans)]
    table = PeopleTable(
        [
            {"person": person, "number": person.start_number, "name": place, "presence": person.checked_in}
            for place, person in enumerate(search.apply(everyone, among))
        ],
        attrs={"class": "table people lineups"} if event.members else None,
    )
    tables.RequestConfig(request, paginate={"per_page": PAGE_SIZE}).configure(table)
    rows = rows_of(event, [row.record["person"] for row in table.paginated_rows], among=among)
    context = {
        "table": table,
        "rows": rows,
        "one_game_each": all(len(row.chips) < 2 for row in rows),
        "search": search,
        "families": search.families_found(everyone)[:PAGE_SIZE],
        "anyone": bool(everyone) or event.people.players().exists(),
        "alone": event.members and loners(event).count(),
        "may_undo_partners": bool(drawn_partners(event)),
    }
    return render(request, "registration/people.html", context | _counts(event))


def back_to_list(request: StaffRequest, person: Person) -> HttpResponseBase:
    """Answers a button in someone's row. The list's script gets that row and the counts; its poll brings the rest."""
    if "X-Quick" not in request.headers:
        return go_back(request)
    event = request.event
    # What a member does may change the rest of their lineup.
    players = in_order(event, of_players=True, only=[person.player.pk]) if event.members else [person]
    humans = [one for player in players for one in player.humans]
    rows = rows_of(event, players, among=[*humans, *namesakes_of(event, humans)])
    response = render(request, "registration/people_patch.html", {"rows": rows} | _counts(event))
    response["Content-Location"] = reverse("people", args=[event.slug])
    return response


_presence = Prepared(
    lambda event: Person.objects.filter(event=event, cancelled=False).players().values_list("checked_in")
)


def _counts(event: Event) -> dict[str, Any]:
    presence = [checked_in for (checked_in,) in _presence(event)]
    paid, owed = fee_totals(event)
    return {"signed_up": len(presence), "present": sum(presence), "fees_paid": paid, "fees_owed": owed}


class PeopleTable(tables.Table):
    """The headings, sorting and pages. Its work for each cell is slow, so the template draws the rows itself."""

    number = tables.Column(_("No."))
    name = tables.Column(_("Surname and first name"))
    games = tables.Column(_("Games"), orderable=False)
    notes = tables.Column(_("Notes"), orderable=False)
    presence = tables.Column(_("Presence"), order_by=("presence", "name"))

    class Meta:
        attrs = {"class": "table people"}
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
    membership = forms.ChoiceField(required=False, widget=forms.Select({"class": "form-select"}))
    only = forms.ChoiceField(
        required=False,
        choices=[("", _("Everyone")), *((key, label) for key, (label, _test) in FILTERS.items())],
        widget=forms.Select({"class": "form-select"}),
    )

    def __init__(self, data: QueryDict, event: Event) -> None:
        super().__init__(data)
        self.event = event
        field: Any = self.fields["game"]
        field.choices = [("", _("All games")), *((game.pk, game.label) for game in event.games.all())]
        if event.fee is None:
            field = self.fields["only"]
            field.choices = [choice for choice in field.choices if choice[0] != "unpaid"]
        categories = [(f"c{category.pk}", category.name) for category in event.categories.all()]
        teams = sorted(((f"t{team.pk}", team.name) for team in event.teams.all()), key=lambda team: sort_key(team[1]))
        self.has_memberships = bool(categories or teams)
        field = self.fields["membership"]
        field.choices = [
            ("", _("All categories and teams")),
            *([(_("Categories"), [*categories, ("c", _("No category"))])] if categories else []),
            *([(_("Teams"), [*teams, ("t", _("No team"))])] if teams else []),
        ]

    def worth_reading(self) -> set[int] | None:
        """The keys of the players who have each typed word in some name, a guardian's too. None if no word is typed.

        The database cannot tell, since it does not find "Łukasz" by "lukasz".
        """
        if not (words := [term for term in self._terms() if _is_word(term)]):
            return None
        names: defaultdict[int, str] = defaultdict(str)
        columns = ("pk", "lineup", "first_name", "last_name", "own_name", "guardian")
        for pk, lineup, *written in self.event.people.values_list(*columns):
            names[lineup or pk] += fold(" ".join(written)) + " "
        return {pk for pk, text in names.items() if all(word in text for word in words)}

    def apply(self, everyone: list[Person], among: list[Person]) -> list[Person]:
        words = self._terms()
        found = [person for person in everyone if all(_finds_player(person, word) for word in words)]
        game, membership, only = (self.cleaned_data.get(name) for name in ("game", "membership", "only"))
        if not (game or membership or only):
            return found
        return [
            row.person
            for row in rows_of(self.event, found, among=among)
            if (not game or any(seat.game_id == game for seat in row.seats))
            and (not membership or membership in _membership_keys(row))
            and (not only or any(map(FILTERS[only][1], (row, *row.members))))
        ]

    def families_found(self, everyone: list[Person]) -> list[list[Person]]:
        """The children of each guardian whom the search finds. None over the hall's network, where those are masked."""
        words = self._terms()
        if on_lan.get() or len("".join(words)) < 3:
            return []
        families = defaultdict(list)
        for child in (person for player in everyone for person in _ever_in(player)):
            if (guardian := guardian_of(child)) and all(_is_found_by(guardian, word) for word in words):
                # The phone tells namesakes apart.
                families[name_words(child.guardian), child.phone].append(child)
        return list(families.values())

    def _terms(self) -> list[str]:
        self.is_valid()
        return _SEARCH_TERM.findall(fold(self.cleaned_data.get("q", "")))


def _membership_keys(row: RosterRow) -> list[str]:
    """The filter's choices that hold for the person. A bare letter stands for no category, or no team."""
    return [f"t{row.person.player.team_id or ''}", *([f"c{category.pk}" for category in row.categories] or ["c"])]


# An e-mail address, a number with whatever people put between a phone's digits, or else a word.
_SEARCH_TERM = re.compile(r"[^\s@]{0,64}@\S*|[+(]*[0-9][0-9\s()./\-‐-―]*|\S+")


def _ever_in(player: Person) -> Iterable[Person]:
    """With members who were taken off, whose data is still there to be read or erased."""
    return player.members.all() if player.is_lineup else [player]


def _finds_player(player: Person, term: str) -> bool:
    return any(_is_found_by(person, term) for person in _ever_in(player))


def _is_word(term: str) -> bool:
    return "@" not in term and not re.match(r"[+(]*[0-9]", term)


def _is_found_by(person: Person, term: str) -> bool:
    if "@" in term:
        return not on_lan.get() and term in fold(person.email)
    if _is_word(term):
        return term in fold(f"{person.all_names} {person.player.own_name}")
    digits = re.sub(r"\D", "", term)
    if on_lan.get():
        # Digit by digit, a search would spell out a masked phone.
        return digits == str(person.start_number)
    # Neither 00 before a country code nor a trunk zero is stored.
    spellings = (digits, digits.removeprefix("00") if digits.startswith("00") else digits.removeprefix("0"))
    if "+" in term:
        return person.phone.startswith(f"+{digits}")
    return digits == str(person.start_number) or any(len(part) >= 3 and part in person.phone for part in spellings)
