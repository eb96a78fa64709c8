"""The door: the list, the form for a walk-in, and checking in."""

from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from django_tables2 import RequestConfig

from registration.forms.fields import numbers_in
from registration.forms.signup import DoorForm
from registration.models import Consent, Person
from registration.readiness import Minimum
from registration.roster import RosterFilter, roster, without_image_consent
from registration.services import attendance, seats
from registration.services.signup import register
from registration.views.people_table import PeopleTable
from tournament.changes import change
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_door, go_back
from tournament.web.forms import attempt, number_in, posted
from tournament.web.live import live

PAGE_SIZE = 60
_PREFILLED = ("email_text", "first_name", "last_name", "phone", "age", "years", "guardian_name", "signed_up_at")


@for_door
@live
def people(request: StaffRequest, event: Event) -> HttpResponseBase:
    everyone, search = roster(event), RosterFilter(request.GET, event)
    table = PeopleTable(search.apply(everyone))
    RequestConfig(request, paginate={"per_page": PAGE_SIZE}).configure(table)
    context = {
        "table": table,
        "search": search,
        "families": search.families_found(everyone)[:PAGE_SIZE],
        "anyone": bool(everyone),
        "signed_up": sum(not entry.person.cancelled for entry in everyone),
        "present": sum(entry.person.checked_in for entry in everyone),
    }
    return render(request, "registration/people.html", context)


@for_door
def new_person(request: StaffRequest, event: Event) -> HttpResponseBase:
    relative, added = (_named_in_address(request, name) for name in ("family", "added"))
    initial: dict[str, Any] = {}
    from_email = "prefill" in request.POST
    if from_email:
        initial = {name: request.POST[name] for name in _PREFILLED if name in request.POST}
        initial |= {"games": request.POST.getlist("games"), "how": Consent.How.EMAIL, "check_in": False}
    elif relative:
        guardian = relative.name if relative.minor is False else relative.guardian
        initial = {"last_name": relative.last_name, "phone": relative.phone_to_read, "guardian_name": guardian}
        initial["team"] = relative.team_id
    form = DoorForm(None if from_email else posted(request), event, initial, may_exempt=request.user.is_organiser)
    if person := attempt(form, lambda: admit(request, form)):
        return after_admitting(request, form, person)
    context = {"event": event, "form": form, "added": added, "short": added and Minimum(event).is_short(added)}
    return render(request, "registration/new_person.html", context)


def _named_in_address(request: StaffRequest, name: str) -> Person | None:
    return request.event.people.filter(number=number_in(request.GET, name)).first() if name in request.GET else None


def admit(request: StaffRequest, form: DoorForm) -> Person:
    with change(form.event, request.user):
        person = register(event=form.event, actor=request.user, signup=form.signup(), how=form.cleaned_data["how"])
        if form.cleaned_data["check_in"]:
            attendance.check_in_many(event=form.event, actor=request.user, people=[person])
        return person


def after_admitting(request: StaffRequest, form: DoorForm, person: Person) -> HttpResponseBase:
    if form.cleaned_data["check_in"] and not person.checked_in:
        messages.warning(request, _("Saved, with seats held, but not checked in: something is missing."))
        return redirect("complete", form.event.slug, person.number)
    return redirect(reverse("new_person", args=[form.event.slug], query={"added": person.number}))


def welcome(person: Person) -> str:
    text = _("%(name)s is checked in, with start number %(number)d.") % {"name": person.name, "number": person.number}
    if waiting := [seat.game.label for seat in person.seats.filter(status=seats.WAITING).select_related("game")]:
        text += " " + _("On the waiting list for: %(games)s.") % {"games": ", ".join(waiting)}
    return " ".join([text, *_about_lateness(person)]) if person.event.has_begun() else text


def _about_lateness(person: Person) -> Iterator[str]:
    """What a latecomer can expect in those of their games that have begun."""
    games = [seat.game for seat in person.seats.filter(status=seats.SEATED).select_related("game")]
    begun = [game for game in games if game.finals_drawn or game.rounds.exists()]
    to_join = [game for game in person.event.games_to_join() if game in begun]
    if any(not game.rules.at_tables for game in to_join):
        yield _("Play has begun: they join from the next round, or against a bye holder at the desk.")
    elif to_join:
        yield _("Play has begun: they join from the next round, unless the desk finds them a free seat.")
    if missed := [game.label for game in begun if game not in to_join]:
        yield _("Nothing is left to draw in: %(games)s. Ask at the desk.") % {"games": ", ".join(missed)}


@for_door
@require_POST
def undo_check_in(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    attendance.undo_check_in(person=get_object_or_404(event.people, number=number), actor=request.user)
    return go_back(request)


@for_door
@require_POST
def phoned(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    seats.mark_phoned(person=get_object_or_404(event.people, number=number), actor=request.user)
    return go_back(request)


@for_door
def release(request: StaffRequest, event: Event) -> HttpResponseBase:
    if request.method == "POST":
        only = numbers_in(request.POST, "people") if "chosen" in request.POST else None
        if only == []:
            raise Refused(_("Nobody was ticked, so nothing was saved."))
        count = seats.release_no_shows(event=event, actor=request.user, only=only)
        text = ngettext("Released the seats of %(count)d person.", "Released the seats of %(count)d people.", count)
        messages.success(request, text % {"count": count})
        return redirect("people", event.slug)
    holders = [
        entry
        for entry in roster(event)
        if not entry.person.checked_in and any(seat.status != seats.RELEASED for seat in entry.seats)
    ]
    context = {
        "absent": [entry for entry in holders if not entry.person.at_door],
        "here": [entry.person for entry in holders if entry.person.at_door],
    }
    return render(request, "registration/release.html", context)


@for_door
def no_photos(request: StaffRequest, event: Event) -> HttpResponseBase:
    entries = [entry for entry in roster(event) if without_image_consent(entry)]
    return render(request, "registration/no_photos.html", {"entries": entries})
