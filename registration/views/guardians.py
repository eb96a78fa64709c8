"""Erasing a parent who does not play."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from registration.forms.fields import numbers_in
from registration.guardians import Guardian
from registration.services import erasure
from registration.views.privacy import say_what_stays
from tournament.access import StaffRequest, for_door
from tournament.backups.views import confirm_or_warn
from tournament.models import Event
from tournament.refusals import Refused


@for_door
def erase_guardian(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    child = get_object_or_404(event.people, number=number)
    if (guardian := Guardian.of(child)) is None:
        messages.success(request, _("No guardian's name or phone is kept with this person."))
        return redirect("person_details", event.slug, number)
    # A copy of an event carries guardians too.
    events = [event, *Event.objects.exclude(pk=event.pk)]
    found = {one: traces for one in events if (traces := guardian.traces(one))}
    if request.method == "POST":
        chosen = {name: numbers_in(request.POST, name) for name in ("names", "phones", "announcements")}
        if not any(chosen.values()):
            raise Refused(_("Nobody was ticked, so nothing was saved."))
        staying = erasure.erase_guardian(guardian=guardian, events=found, actor=request.user, **chosen)
        confirm_or_warn(request, _("What was ticked is erased. The approvals stay in force."))
        for one, traces in staying.items():
            say_what_stays(request, traces, where=None if one == event else one)
        return redirect("people", event.slug)
    places = [
        (one, traces, [ward for ward in traces.wards if ward == child or guardian.surely_has(ward)])
        for one, traces in found.items()
    ]
    context = {"guardian": guardian, "child": child, "places": places}
    return render(request, "registration/erase_guardian.html", context)
