"""A season at an event's door: returning players, and erasing someone from all their events."""

from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from registration.forms.signup import DoorForm
from registration.models import Person
from registration.privacy import views
from registration.privacy.erasure import erase_person
from registration.privacy.traces import find_traces, same_traces
from registration.services.signup import edit_person
from registration.views import door
from standings.seasons import returning
from standings.seasons.privacy import entries_to_erase
from tournament.changes import change
from tournament.models import Event
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import attempt, posted

_MOST_FOUND = 8


@for_door
def search(request: StaffRequest, event: Event) -> HttpResponseBase:
    typed = request.GET.get("q", "")
    found = returning.find_returning(event, typed)
    context = {"typed": typed, "found": found[:_MOST_FOUND], "more": len(found) > _MOST_FOUND}
    return render(request, "standings/seasons/returning.html", context)


@for_door
def register(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    earlier = get_object_or_404(Person.objects.humans(), pk=pk)
    if not (players := returning.players_with(event, earlier)):
        raise Http404
    form = DoorForm(posted(request), event, returning.details_for(event, earlier), may_exempt=request.user.is_organiser)

    def admit() -> Person:
        # One change, so that a name that an earlier event hides is never on a screen.
        with change(event, request.user):
            person = door.admit(request, form)
            if any(player.hidden for player in players.values()):
                edit_person(person=person, actor=request.user, hidden=True)
        return person

    if person := attempt(form, admit):
        returning.recognise(person=person, earlier=earlier, players=players)
        return door.after_admitting(request, form, person)
    return render(request, "registration/new_person.html", {"form": form, "earlier": earlier})


@for_door
@require_POST
def erase_everywhere(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    """Erases a person and the ticked partners, with their entries that are ticked in other events.

    This event goes last: its own page erases and reports.
    """
    person = get_object_or_404(event.people.humans(), number=number)
    seen, erased = find_traces(event, person), []
    for one in (person, *views.ticked_partners(request, person)):
        # The page showed, and offered to clear, only the person's own traces.
        kinds = request.POST.getlist("also") if one == person else []
        for entry in entries_to_erase(one):
            if str(entry.pk) in request.POST.getlist("elsewhere"):
                erase_person(person=entry, actor=request.user, also=same_traces(seen, kinds, entry))
                erased.append(entry)
    # Only now, since one of these entries may be a trace of another.
    for entry in erased:
        if entry.event != event:
            views.say_what_stays(request, find_traces(entry.event, entry), where=entry.event)
    return views.erase_person(request, slug=event.slug, number=number)
