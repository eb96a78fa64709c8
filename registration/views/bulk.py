"""One action for several people who were selected in the list. Each page shows whom it concerns before it saves."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from registration.forms.fields import numbers_in
from registration.forms.groups import TickedGroupsForm
from registration.forms.paper_forms import PaperFormsForm
from registration.models import Person, names_in_brief
from registration.roster import Entry, roster
from registration.services.attendance import check_in_many, left_out_as
from registration.services.membership import change_memberships_of_many
from registration.services.paper_forms import record_paper_forms
from registration.services.seats import WAITING
from tournament.changes import change
from tournament.models import Event
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import attempt, posted


def _ticked(request: StaffRequest) -> list[Entry]:
    """The people in the address, but for those left out, whom a message names. It also says if none was selected."""
    numbers = set(numbers_in(request.GET, "people"))
    entries = [entry for entry in roster(request.event) if entry.person.number in numbers]
    if not entries:
        messages.error(request, _("Tick some people in the list first."))
    left_out = defaultdict(list)
    for entry in entries:
        left_out[left_out_as(entry.person)].append(entry.person)
    for reason, people in left_out.items():
        if reason:
            text = _("Left out (%(reason)s): %(people)s.")
            messages.warning(request, text % {"reason": reason, "people": names_in_brief(people)})
    return [entry for entry in entries if not left_out_as(entry.person)]


@for_door
def check_in_ticked(request: StaffRequest, event: Event) -> HttpResponseBase:
    entries = _ticked(request)
    if entries and request.method != "POST":
        absent = [entry for entry in entries if not entry.person.checked_in]
        context = {
            "ready": [entry for entry in absent if not entry.lacks],
            "held_up": [entry for entry in absent if entry.lacks],
            "already": [entry.person for entry in entries if entry.person.checked_in],
        }
        return render(request, "registration/check_in_ticked.html", context)
    if entries:
        people = [entry.person for entry in entries]
        check_in_many(event=event, actor=request.user, people=people)
        _say_who_is_in(request, people)
    return redirect("people", event.slug)


def _say_who_is_in(request: StaffRequest, people: list[Person]) -> None:
    count = sum(person.checked_in for person in people)
    if count:
        messages.success(request, _("Checked in: %(count)d of %(ticked)d.") % {"count": count, "ticked": len(people)})
    if held_up := [person for person in people if not person.checked_in]:
        text = _("Not checked in, as something is missing: %(people)s. Their seats are kept.")
        messages.warning(request, text % {"people": names_in_brief(held_up)})
    here = request.event.people.filter(pk__in=[person.pk for person in people], checked_in=True)
    if waiting := list(here.filter(seats__status=WAITING).distinct()):
        messages.warning(request, _("Still on a waiting list: %(people)s.") % {"people": names_in_brief(waiting)})


@for_door
def paper_forms(request: StaffRequest, event: Event) -> HttpResponseBase:
    people = [entry.person for entry in _ticked(request)]
    if not people:
        return redirect("people", event.slug)
    form = PaperFormsForm(posted(request), event, people)
    form.initial["check_in"] = "here" in request.GET
    attempt(form, lambda: _record(request, form))
    if not form.is_valid():
        return render(request, "registration/paper_forms.html", {"form": form})
    messages.success(request, _("Paper forms recorded: %(count)d.") % {"count": len(people)})
    selected = {person.pk for person in people}
    if form.cleaned_data["check_in"]:
        _say_who_is_in(request, people)
    elif lacking := [entry.person for entry in roster(event) if entry.lacks and entry.person.pk in selected]:
        messages.warning(
            request, _("Something is still missing for: %(people)s.") % {"people": names_in_brief(lacking)}
        )
    return redirect("people", event.slug)


def _record(request: StaffRequest, form: PaperFormsForm) -> None:
    with change(form.event, request.user):
        record_paper_forms(event=form.event, actor=request.user, forms=form.paper_forms(), shown=form.texts)
        if form.cleaned_data["check_in"]:
            check_in_many(event=form.event, actor=request.user, people=form.people)


@for_door
def group_ticked(request: StaffRequest, event: Event) -> HttpResponseBase:
    entries = _ticked(request)
    # Seats in a category's game go in the order of sign-up (§4.5).
    people = sorted((entry.person for entry in entries), key=lambda person: (person.signed_up_at, person.number))
    if not people:
        return redirect("people", event.slug)
    form = TickedGroupsForm(posted(request), event, people)
    attempt(
        form, lambda: change_memberships_of_many(event=event, actor=request.user, people=people, edits=form.edits())
    )
    if form.is_valid():
        messages.success(request, _("Saved for: %(people)s.") % {"people": names_in_brief(people)})
        seatless = set(event.people.filter(seats=None))
        if gameless := [person for person in people if person in seatless]:
            messages.warning(request, _("Now in no game: %(people)s.") % {"people": names_in_brief(gameless)})
        return redirect("people", event.slug)
    context = {"form": form, "entries": entries, "games_follow": event.games.exclude(category=None).exists()}
    return render(request, "registration/group_ticked.html", context)
