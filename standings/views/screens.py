"""Running the projector from the desk: its addresses, a message to the hall, and the ceremony."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from standings.evening import read_evening
from standings.honours import honours
from standings.services.closing import reveal
from standings.tables import title_of
from tournament.access import StaffRequest, for_desk, for_organiser
from tournament.addresses import address_for_phones
from tournament.forms.base import EditForm, attempt, number_in, posted
from tournament.models import Event
from tournament.services.events import edit_event


@for_desk
def screens(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = EditForm(posted(request), event, ["announcement"])
    attempt(form, lambda: edit_event(event=event, actor=request.user, **form.cleaned_data))
    if form.is_valid():
        messages.success(request, _("The message is up.") if event.announcement else _("The message is down."))
        return redirect(request.path)
    evening = read_evening(event)
    names = evening.play.names()
    steps = [
        {"table": title_of(evening, honour.game), "place": honour.place, "name": names[honour.player]}
        for honour in (honours(evening.standings) if evening.standings.final else [])
    ]
    context = {
        "event": event,
        "form": form,
        "games": evening.play.games,
        "steps": steps,
        "address": address_for_phones(reverse("players", args=[event.slug])),
    }
    return render(request, "standings/screens.html", context)


@for_organiser
@require_POST
def ceremony(request: StaffRequest, event: Event) -> HttpResponseBase:
    reveal(event=event, actor=request.user, count=number_in(request.POST, "step") if "step" in request.POST else None)
    return redirect("screens", event.slug)
