"""The pages that erase a person, a guardian, or everyone."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from registration.models import Person, names_in_brief
from registration.privacy import erasure
from registration.privacy.lifetime import has_matches_left, has_personal_data
from registration.privacy.traces import Traces, find_traces, guardian_of, share_a_guardian, teams_named_after
from tournament.changes import change
from tournament.events.forms import TypedNameForm
from tournament.models import Event
from tournament.refusals import Refused
from tournament.storage.backups.views import confirm_or_warn
from tournament.web.access import StaffRequest, for_door, for_organiser
from tournament.web.forms import attempt, posted


@for_door
def erase_person(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people.humans(), number=number)
    if request.method == "POST":
        ticked = ticked_partners(request, person)
        with change(event, request.user, even_if_locked=True):
            for partner in ticked:
                erasure.erase_person(person=partner, actor=request.user)
            staying = erasure.erase_person(person=person, actor=request.user, also=request.POST.getlist("also"))
        confirm_or_warn(request, _("This person's own entry is erased.") if staying else _("The data is erased."))
        for traces in (staying, *(find_traces(event, partner) for partner in ticked)):
            say_what_stays(request, traces)
        if person.player.membership_names:
            messages.success(request, _("Categories and team stay under the start number."))
        return redirect("people", event.slug)
    context = {
        "person": person,
        "partners": _partners(person),
        "in_play": person.checked_in and not person.gone and has_matches_left(event, person.player.number),
        "traces": find_traces(event, person),
        "teams": teams_named_after(event, [person]),
    }
    return render(request, "registration/privacy/erase_person.html", context)


def _partners(person: Person) -> list[Person]:
    """Former ones too, since their data is still there."""
    return list(person.player.members.filter(erased=False).exclude(pk=person.pk))


def ticked_partners(request: StaffRequest, person: Person) -> list[Person]:
    return [partner for partner in _partners(person) if str(partner.number) in request.POST.getlist("partners")]


def say_what_stays(request: StaffRequest, traces: Traces, where: Event | None = None) -> None:
    """Warns of each trace that an erasure left. `where` is their event, if it is not this page's."""
    lead = f"{where.name}: " if where else ""
    for people, text in (
        (traces.wards, _("Their name stays as the guardian of: %(people)s.")),
        (traces.same_phone, _("Their phone stays as the contact for: %(people)s.")),
        (traces.same_email, _("Their e-mail stays as the contact for: %(people)s.")),
        (traces.notes, _("A staff note that may name them stays with: %(people)s.")),
        (traces.lineups, _("A name of a pair or team that may name them stays: %(people)s.")),
        (traces.doubles, _("The same name stays on the list as: %(people)s.")),
    ):
        if people:
            messages.warning(request, lead + text % {"people": names_in_brief(people)})
    if traces.announcement:
        messages.warning(request, lead + _("The message on the screens stays, and may name them."))


@for_organiser
def erase_event(request: StaffRequest, event: Event) -> HttpResponseBase:
    contacts_only = "contacts" in request.POST
    form = TypedNameForm(None if contacts_only else posted(request))
    if contacts_only:
        erasure.erase_contacts(event=event, actor=request.user)
    attempt(form, lambda: erasure.erase_everyone(event=event, actor=request.user, **form.cleaned_data))
    if contacts_only or form.is_valid():
        done = _("The phones and e-mails are erased.") if contacts_only else _("The data is erased.")
        confirm_or_warn(request, done)
        return redirect(request.path)
    context = {
        "form": form,
        "contacts": event.people.humans().exclude(phone="", email="").count(),
        "has_memberships": event.categories.exists() or event.teams.exists(),
        "named": has_personal_data(event),
    }
    if "contacts" in request.GET and request.method == "GET":
        context["to_tell"] = event.people.players().filter(seats__to_phone=True, checked_in=False).distinct().count()
        return render(request, "registration/privacy/erase_contacts.html", context)
    return render(request, "registration/privacy/erasure.html", context)


@for_door
def erase_guardian(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    child = get_object_or_404(event.people.humans(), number=number)
    if (guardian := guardian_of(child)) is None:
        messages.success(request, _("No guardian's name or phone is kept with this person."))
        return redirect("person_details", event.slug, number)
    # A copy of an event carries guardians too.
    events = [event, *Event.objects.exclude(pk=event.pk)]
    found = {one: traces for one in events if (traces := find_traces(one, guardian))}
    if request.method == "POST":
        if not (chosen := set(request.POST.getlist("also"))):
            raise Refused(_("Nobody was ticked, so nothing was saved."))
        for one in found:
            staying = erasure.erase_guardian(guardian=guardian, event=one, actor=request.user, chosen=chosen)
            say_what_stays(request, staying, where=None if one == event else one)
        confirm_or_warn(request, _("What was ticked is erased. The approvals stay in force."))
        return redirect("people", event.slug)
    places = [
        (one, traces, [ward for ward in traces.wards if ward == child or share_a_guardian(child, ward)])
        for one, traces in found.items()
    ]
    context = {"child": child, "places": places}
    return render(request, "registration/privacy/erase_guardian.html", context)
