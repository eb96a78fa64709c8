from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render

from standings.evening import read_evening
from tournament.access import StaffRequest, for_staff
from tournament.models import Event


@for_staff
def index(request: StaffRequest, event: Event) -> HttpResponse:
    evening = read_evening(event)
    people = evening.play.people.values()
    context = {
        "event": event,
        "games": evening.play.games,
        "signed_up": bool(people),
        "checked_in": any(person.checked_in for person in people),
        "begun": evening.record.begun,
        "final": evening.standings.final,
        "reachable": bool(settings.PUBLIC_URL),
    }
    return render(request, "paper/index.html", context)
