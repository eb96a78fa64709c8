"""A person's or a lineup's page at the door: their details, and giving or withdrawing their consents."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from registration.forms.consents import OUT_OF_DATE, STAFF_WAYS, ConsentForm
from registration.forms.person import PersonForm
from registration.models import Consent, Person, PersonKind
from registration.requirements import (
    Missing,
    in_force,
    missing_for_check_in,
    missing_for_play,
    needed_to_play,
    partners_of,
)
from registration.roster import row_of
from registration.services.consents import give_consent, withdraw_consent
from registration.services.partners import loners
from registration.services.seats import SEATED, free_seats_for
from registration.services.signup import correct_signup, edit_person
from registration.terms.wording import seal, unseal, wordings
from tournament.changes import change_to
from tournament.lan.masking import on_lan
from tournament.models import Event, Staff
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_door
from tournament.web.addresses import address_for_phones
from tournament.web.forms import attempt, posted


@for_door
def details(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people.exclude(kind=PersonKind.VACATED), number=number)
    form, was_here = PersonForm(posted(request), person), person.checked_in
    attempt(form, lambda: correct_signup(person=person, actor=request.user, edits=form.edits(), queue_last=False))
    if form.is_valid():
        if was_here and "minor" in form.changed_data and Missing.GUARDIAN in missing_for_check_in(person):
            messages.warning(request, _("Saved. This person is out of play until a guardian's approval is recorded."))
        else:
            messages.success(request, _("Saved."))
        return redirect(request.path)
    person.refresh_from_db()
    row = row_of(person)
    held = {seat.game for seat in row.seats if seat.status == SEATED}
    context = {
        "person": person,
        "record": row,
        "form": form,
        "with_room": [game for game, left in free_seats_for(person).items() if left != 0 and game not in held],
        "drawn": person.player.seats.drawn().exists(),
    }
    if person.is_lineup:
        has_place = len(row.members) < event.most_members and not person.cancelled
        context |= {
            "has_results": person.seats.with_results().exists(),
            "has_place": has_place,
            "loners": [one for one in loners(event) if one != person] if has_place else [],
        }
        return render(request, "registration/lineup.html", context)
    context |= {
        "partners": partners_of(person),
        "consents": consent_rows(person),
        "withdrawn": person.consents.exclude(withdrawn_at=None),
        "ways": STAFF_WAYS,
        # Whoever overheard it could cancel the sign-up, long after phones were shut out.
        "private_link": not on_lan.get() and address_for_phones(reverse("my_signup", args=[person.token])),
    }
    return render(request, "registration/details.html", context)


def consent_rows(person: Person) -> list[dict[str, Any]]:
    given, texts = in_force(person), wordings(person.event)
    kinds = [kind for kind in Consent.Kind if kind != Consent.Kind.GUARDIAN or person.minor is not False]
    return [
        {
            "kind": kind,
            "given": given.get(kind),
            "text": given[kind].wording if kind in given else texts[kind],
            "sealed": seal(person.event, {kind: texts[kind]}),
            "needed": kind in needed_to_play(person.minor),
        }
        for kind in kinds
    ]


def save_consent(request: HttpRequest, person: Person, actor: Staff | None, *, question: str) -> str:
    """Gives or withdraws the posted consent. For one that play needs, returns the address of the `question` instead.

    A page links to that question itself, unless it was opened before the person turned out to be a child.
    """
    form = ConsentForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    kind, how = form.cleaned_data["kind"], form.cleaned_data["how"]
    with change_to(person, actor, even_if_locked=True):
        if not how:
            if kind in needed_to_play(person.minor):
                return f"{question}?kind={kind}"
            withdraw_consent(person=person, actor=actor, kind=kind)
            return ""
        if (shown := unseal(person.event, request.POST.get("shown", ""))) is None:
            raise Refused(str(OUT_OF_DATE))
        if kind == Consent.Kind.GUARDIAN and not person.guardian:
            if not form.cleaned_data["guardian_name"]:
                raise Refused(_("Say who gives the approval."))
            edit_person(person=person, actor=actor, guardian=form.cleaned_data["guardian_name"])
        how = how if actor else Consent.How.ONLINE
        give_consent(person=person, actor=actor, kind=kind, how=how, shown=shown.get(kind, ""))
    return ""


@for_door
@require_POST
def consent(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people.humans(), number=number)
    was_barred = person.checked_in and missing_for_play(person)
    if question := save_consent(request, person, request.user, question=reverse("withdraw", args=[event.slug, number])):
        return redirect(question)
    if was_barred and not missing_for_play(person):
        return redirect("come_back", event.slug, number)
    return redirect("person_details", event.slug, number)


def after_withdrawal(request: StaffRequest, person: Person) -> HttpResponseBase:
    """Without the consent for organising, the next step is to erase the person's data."""
    messages.warning(request, _("The consent is withdrawn, and this person is out of play."))
    return redirect("person_details" if on_lan.get() else "erase_person", request.event.slug, person.number)
