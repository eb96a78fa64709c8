"""The door: signing up a walk-in, checking in, and the seats of those who never came."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db.models import Q, prefetch_related_objects
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from registration.forms.consents import AGES, CompletionForm
from registration.forms.humans import shared_with_family
from registration.forms.signup import DoorForm
from registration.models import Consent, Person
from registration.requirements import in_force, partners_of
from registration.roster import roster, row_of
from registration.services import attendance, seats
from registration.services.consents import give_consent
from registration.services.signup import edit_person, register
from registration.views.people_list import back_to_list
from tournament.changes import change
from tournament.models import Event, Staff
from tournament.models.event import random_token
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_door, go_back
from tournament.web.forms import DECLINED, attempt, number_in, numbers_in, posted

_PREFILLED = ("email_text", "first_name", "last_name", "phone", "age", "years", "guardian_name", "signed_up_at")


@for_door
def new_person(request: StaffRequest, event: Event) -> HttpResponseBase:
    if "prefill" in request.POST:
        filled_in = {name: request.POST[name] for name in _PREFILLED if name in request.POST}
        return form_beside_email(request, event, filled_in | {"games": request.POST.getlist("games")})
    # The wording and the fields each ask for these. A change drops them, with all else read before its lock.
    prefetch_related_objects([event], "categories", "teams")
    relative, added = (_named_in_address(request, name) for name in ("family", "added"))
    initial: dict[str, Any] = {"check_in": not event.is_ahead}
    if relative:
        initial = shared_with_family(relative) | {"phone": relative.phone_to_read, "team": relative.player.team_id}
    form = DoorForm(posted(request), event, initial, may_exempt=request.user.is_organiser)
    person = attempt(form, lambda: admit(request, form))
    if "X-Quick" in request.headers:
        return _for_kept_form(request, form, person)
    if person:
        return after_admitting(request, form, person)
    context = {"form": form, "is_blank": not (form.is_bound or relative)}
    return render(request, "registration/new_person.html", context | _about_added(added))


def form_beside_email(request: StaffRequest, event: Event, filled_in: dict[str, Any]) -> HttpResponse:
    """The form for a new person who wrote an e-mail, with its text and whatever fields that settles."""
    initial = filled_in | {"how": Consent.How.EMAIL, "check_in": False}
    form = DoorForm(None, event, initial, may_exempt=request.user.is_organiser)
    return render(request, "registration/new_person.html", {"event": event, "form": form})


def _about_added(person: Person | None) -> dict[str, Any]:
    return {"added": row_of(person.player), "relative": person} if person else {}


def _for_kept_form(request: StaffRequest, form: DoorForm, person: Person | None) -> HttpResponseBase:
    """What the page's script needs to use its form for the next person: see static/js/next_person.js.

    Where there is more to show, the answer is empty. The script then sends the form plainly, and its key saves it once.
    """
    if not person or _held_up(form, person) or (seats_left := form.seats_to_show()) is None:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    if person.lineup:
        person.lineup.refresh_from_db()
    context = {"key": random_token(), "seats_left": seats_left}
    response = render(request, "registration/new_person_patch.html", context | _about_added(person))
    response["Content-Location"] = _after(form, person)
    return response


def _named_in_address(request: StaffRequest, name: str) -> Person | None:
    return (
        request.event.people.humans().filter(number=number_in(request.GET, name)).first()
        if name in request.GET
        else None
    )


def admit(request: StaffRequest, form: DoorForm) -> Person:
    """Returns the person who signed up, or the first member of their lineup."""
    with change(form.event, request.user):
        player = register(event=form.event, actor=request.user, signup=form.signup(), how=form.cleaned_data["how"])
        humans = player.humans
        if form.cleaned_data["check_in"]:
            attendance.check_in_many(event=form.event, actor=request.user, people=humans)
        return humans[0]


def after_admitting(request: StaffRequest, form: DoorForm, person: Person) -> HttpResponseBase:
    if lacking := _held_up(form, person):
        return to_complete(request, lacking[0])
    return redirect(_after(form, person))


def _held_up(form: DoorForm, person: Person) -> list[Person]:
    return [one for one in person.player.humans if not one.checked_in] if form.cleaned_data["check_in"] else []


def _after(form: DoorForm, person: Person) -> str:
    return reverse("new_person", args=[form.event.slug], query={"added": person.number})


def to_complete(request: StaffRequest, person: Person) -> HttpResponseBase:
    messages.warning(request, _("Saved, with seats held, but not checked in: something is missing."))
    return redirect("complete", request.event.slug, person.number)


def welcome(person: Person, *, is_late: bool) -> str:
    if person.is_member and not person.event.people.get(pk=person.player.pk).checked_in:
        if len(person.player.current_members) == 1:
            return _("%(name)s is here, and waits for partners.") % {"name": person.name}
        text = _("%(name)s is here. Start number %(number)d can play once the others are checked in.")
        return text % {"name": person.name, "number": person.start_number}
    if person.is_lineup:
        text = _("Checked in, with start number %(number)d: %(name)s.")
    else:
        text = _("%(name)s is checked in, with start number %(number)d.")
    text %= {"name": person.name, "number": person.start_number}
    if waiting := [seat.game.label for seat in person.player.seats.filter(status=seats.WAITING)]:
        text += " " + _("On the waiting list for: %(games)s.") % {"games": ", ".join(waiting)}
    return " ".join([text, *_about_lateness(person)]) if is_late else text


def _about_lateness(person: Person) -> Iterator[str]:
    """What a latecomer can expect in those of their games that have begun."""
    games = person.event.games.filter(seats__person=person.player, seats__status=seats.SEATED)
    begun = list(games.filter(Q(stages__seeded=True) | Q(rounds__isnull=False)).distinct())
    to_join = [game for game in person.event.games_to_join() if game in begun]
    if any(not game.rules.at_tables for game in to_join):
        yield _("Play has begun: they join from the next round, or at once if the desk has an opponent.")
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
    person = get_object_or_404(event.people, number=number)
    seats.mark_phoned(person=person, actor=request.user)
    return back_to_list(request, person)


@for_door
@require_POST
def paid(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people, number=number)
    edit_person(person=person, actor=request.user, paid=True)
    return back_to_list(request, person)


@for_door
def release(request: StaffRequest, event: Event) -> HttpResponseBase:
    if request.method == "POST":
        if not (ticked := numbers_in(request.POST, "people")):
            raise Refused(_("Nobody was ticked, so nothing was saved."))
        count = seats.release_no_shows(event=event, actor=request.user, start_numbers=ticked)
        text = ngettext("Released the seats of %(count)d person.", "Released the seats of %(count)d people.", count)
        messages.success(request, text % {"count": count})
        return redirect("people", event.slug)
    holders = [
        row
        for row in roster(event, of_players=True)
        if not row.person.checked_in and any(seat.status != seats.RELEASED for seat in row.seats)
    ]
    context = {
        "absent": [row for row in holders if not row.person.at_door],
        "here": [row.person for row in holders if row.person.at_door],
    }
    return render(request, "registration/release.html", context)


@for_door
def no_photos(request: StaffRequest, event: Event) -> HttpResponseBase:
    rows = [row for row in roster(event) if not row.person.cancelled and Consent.Kind.IMAGE not in row.consents]
    return render(request, "registration/no_photos.html", {"rows": rows})


@for_door
def complete(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    if event.members and event.people.lineups().filter(number=number).exists():
        return redirect("person_details", event.slug, number)
    person = get_object_or_404(event.people.humans(), number=number)
    if "at_door" in request.POST:
        attendance.note_at_door(person=person, actor=request.user)
        messages.success(request, _("%(name)s is noted as here, and keeps their seats.") % {"name": person.name})
        return redirect("people", event.slug)
    form = CompletionForm(posted(request), person)
    attempt(form, lambda: _complete_and_check_in(person, request.user, form))
    if form.is_valid():
        messages.success(request, welcome(person, is_late=event.has_begun()))
        if Consent.Kind.RULES not in in_force(person):
            messages.warning(request, _("%(name)s has not accepted the rules yet.") % {"name": person.name})
        if any(not other.checked_in for other in partners_of(person)):
            # The rest of their lineup is usually at the door too.
            return redirect("person_details", event.slug, person.start_number)
        return redirect("people", event.slug)
    if form.is_bound and DECLINED not in form.data and not event.locked:
        # Staff tried to check them in, so they are here.
        attendance.note_at_door(person=person, actor=request.user)
    return render(request, "registration/complete.html", {"form": form, "person": person})


def _complete_and_check_in(person: Person, actor: Staff, form: CompletionForm) -> None:
    data = form.cleaned_data
    with change(person.event, actor):
        for kind in form.consents_given():
            give_consent(person=person, actor=actor, kind=kind, how=data["how"], shown=form.texts[kind])
        edit_person(
            person=person, actor=actor, minor=AGES[data["age"]], guardian=data["guardian_name"] or person.guardian
        )
        attendance.check_in(
            person=person, actor=actor, guardian_confirmed=Consent.Kind.GUARDIAN in form.consents_given()
        )
