"""The history page, for the whole event or for one person or game."""

from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.shortcuts import render

from registration.models import history_of
from standings.history.sentences import tell
from tournament.models import Event
from tournament.polish import sort_key
from tournament.web.access import StaffRequest, for_staff
from tournament.web.forms import number_in

PAGE_SIZE = 100
_NAMES = ("kind", "own_name", "first_name", "last_name")


@for_staff
def history(request: StaffRequest, event: Event) -> HttpResponseBase:
    person, game = (request.GET.get(name) and number_in(request.GET, name) for name in ("person", "game"))
    entries = event.history.select_related("actor")
    if person:
        chosen = event.people.filter(number=person).first()
        entries = entries.filter(history_of(chosen)) if chosen else entries.none()
    if game:
        entries = entries.filter(game=game)
    page = Paginator(entries, PAGE_SIZE).get_page(request.GET.get("page"))
    people = event.people.lineups() if event.members else event.people.only("event", "number", *_NAMES)
    context = {
        "page": page,
        "history": tell(event, page),
        "people": sorted(people, key=lambda listed: sort_key(listed.name)),
        "games": event.games.all(),
        "chosen_person": person,
        "chosen_game": game,
    }
    return render(request, "standings/history/history.html", context)
