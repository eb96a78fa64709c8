"""One person's contact data and consents."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from registration.forms.consents import AGES, STAFF_WAYS, CompletionForm, ConsentForm
from registration.forms.person import PersonForm
from registration.models import Consent, Person
from registration.readiness import Lack, Minimum, bars_to_play, in_force, lacks
from registration.roster import Entry
from registration.services.attendance import cancel, check_in
from registration.services.consents import give_consent, withdraw_consent
from registration.services.seats import SEATED, free_seats
from registration.services.signup import edit_person
from registration.views.door import welcome
from registration.wording import wordings
from tournament.access import StaffRequest, for_door
from tournament.addresses import address_for_phones
from tournament.changes import change
from tournament.forms.base import attempt, posted
from tournament.models import Event, Staff


@for_door
def details(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people, number=number)
    form, was_here = PersonForm(posted(request), person), person.checked_in
    attempt(form, lambda: edit_person(person=person, actor=request.user, **form.edits()))
    if form.is_valid():
        if was_here and "minor" in form.changed_data and Lack.GUARDIAN in lacks(person):
            messages.warning(request, _("Saved. This person is out of play until a guardian's approval is recorded."))
        else:
            messages.success(request, _("Saved."))
        return redirect(request.path)
    person.refresh_from_db()
    entry = Entry(person, list(person.seats.select_related("game")), lacks(person), Minimum(event).is_short(person))
    held = {seat.game for seat in entry.seats if seat.status == SEATED}
    context = {
        "person": person,
        "record": entry,
        "form": form,
        "consents": consent_rows(person),
        "withdrawn": person.consents.exclude(withdrawn_at=None),
        "ways": STAFF_WAYS,
        "with_room": [game for game, left in free_seats(event).items() if left != 0 and game not in held],
        "drawn": person.seats.drawn().exists(),
        "private_link": address_for_phones(reverse("my_signup", args=[person.token])),
    }
    return render(request, "registration/details.html", context)


@for_door
def complete(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people, number=number)
    form = CompletionForm(posted(request), person)
    attempt(form, lambda: _complete_and_check_in(person, request.user, form))
    if form.is_valid():
        messages.success(request, welcome(person))
        return redirect("people", event.slug)
    return render(request, "registration/complete.html", {"form": form, "person": person})


def _complete_and_check_in(person: Person, actor: Staff, form: CompletionForm) -> None:
    data = form.cleaned_data
    with change(person.event, actor):
        for kind in form.ticked():
            give_consent(person=person, actor=actor, kind=kind, how=data["how"])
        edit_person(
            person=person, actor=actor, minor=AGES[data["age"]], guardian=data["guardian_name"] or person.guardian
        )
        check_in(person=person, actor=actor, guardian_confirmed=Consent.Kind.GUARDIAN in form.ticked())


def consent_rows(person: Person) -> list[dict[str, Any]]:
    given, texts = in_force(person), wordings(person.event)
    kinds = [kind for kind in Consent.Kind if kind != Consent.Kind.GUARDIAN or person.minor is not False]
    return [
        {"kind": kind, "given": given.get(kind), "text": given[kind].wording if kind in given else texts[kind]}
        for kind in kinds
    ]


def save_consent(request: HttpRequest, person: Person, actor: Staff | None) -> bool:
    """Gives or withdraws the posted consent. Returns whether the one for organising was withdrawn."""
    form = ConsentForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    kind, how = form.cleaned_data["kind"], form.cleaned_data["how"]
    if how:
        give_consent(person=person, actor=actor, kind=kind, how=how if actor else Consent.How.ONLINE)
    else:
        withdraw_consent(person=person, actor=actor, kind=kind)
    return not how and kind == Consent.Kind.ORGANISING


@for_door
@require_POST
def consent(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people, number=number)
    was_barred = person.checked_in and bars_to_play(person)
    if save_consent(request, person, request.user):
        messages.warning(request, _("The consent is withdrawn, and this person is out of play."))
        return redirect("erase_person", event.slug, number)
    if was_barred and not bars_to_play(person):
        return redirect("come_back", event.slug, number)
    return redirect("person_details", event.slug, number)


@for_door
@require_POST
def cancel_signup(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    cancel(person=get_object_or_404(event.people, number=number), actor=request.user)
    messages.success(request, _("The sign-up is cancelled. Checking in brings it back."))
    return redirect("people", event.slug)
