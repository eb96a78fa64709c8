"""One action for several people who were selected in the list. Each page shows whom it concerns before it saves."""

from collections import defaultdict

from django.contrib import messages
from django.db.models import prefetch_related_objects
from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from registration.forms.membership import SelectedMembershipsForm
from registration.forms.paper_forms import PaperFormsForm
from registration.models import Person, names_in_brief
from registration.roster import RosterRow, in_order, roster, rows_of
from registration.services.attendance import check_in_many, left_out_as
from registration.services.consents import record_paper_forms
from registration.services.membership import change_memberships_of_many
from registration.services.seats import WAITING
from tournament.changes import change
from tournament.models import Event
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import attempt, numbers_in, posted


def _selected(request: StaffRequest) -> list[RosterRow]:
    """The humans under the start numbers in the address. A message names those left out, or says that there is none."""
    numbers = numbers_in(request.GET, "people")
    everyone = in_order(request.event)
    chosen = [
        one for one in everyone if one.start_number in numbers and not (one.is_member and (one.removed or one.erased))
    ]
    if request.event.members:
        chosen.sort(key=lambda member: (member.start_number, member.number))
    rows = rows_of(request.event, chosen, among=everyone)
    if not rows:
        messages.error(request, _("Tick some people in the list first."))
    left_out = defaultdict(list)
    for row in rows:
        left_out[left_out_as(row.person.player)].append(row.person)
    for reason, people in left_out.items():
        if reason:
            text = _("Left out (%(reason)s): %(people)s.")
            messages.warning(request, text % {"reason": reason, "people": names_in_brief(people)})
    return [row for row in rows if not left_out_as(row.person.player)]


@for_door
def check_in_selected(request: StaffRequest, event: Event) -> HttpResponseBase:
    rows = _selected(request)
    if rows and request.method != "POST":
        absent = [row for row in rows if not row.person.checked_in]
        context = {
            "ready": [row for row in absent if not row.missing],
            "held_up": [row for row in absent if row.missing],
            "already": [row.person for row in rows if row.person.checked_in],
        }
        return render(request, "registration/check_in_selected.html", context)
    if rows:
        people = [row.person for row in rows]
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
    here = request.event.people.filter(pk__in=[person.player.pk for person in people], checked_in=True)
    if waiting := list(here.filter(seats__status=WAITING).distinct()):
        messages.warning(request, _("Still on a waiting list: %(people)s.") % {"people": names_in_brief(waiting)})


@for_door
def paper_forms(request: StaffRequest, event: Event) -> HttpResponseBase:
    people = [row.person for row in _selected(request)]
    if not people:
        return redirect("people", event.slug)
    prefetch_related_objects(people, "consents")
    form = PaperFormsForm(posted(request), event, people)
    form.initial["check_in"] = "here" in request.GET
    attempt(form, lambda: _record(request, form))
    if not form.is_valid():
        return render(request, "registration/paper_forms.html", {"form": form})
    messages.success(request, _("Paper forms recorded: %(count)d.") % {"count": len(people)})
    selected = {person.pk for person in people}
    if form.cleaned_data["check_in"]:
        _say_who_is_in(request, people)
    elif lacking := [row.person for row in roster(event) if row.missing and row.person.pk in selected]:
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
def assign_selected(request: StaffRequest, event: Event) -> HttpResponseBase:
    rows = _selected(request)
    # Seats in a category's game go in the order of sign-up (§4.5).
    people = sorted({row.person.player for row in rows}, key=lambda person: (person.signed_up_at, person.number))
    if not people:
        return redirect("people", event.slug)
    prefetch_related_objects(people, "categories")
    form = SelectedMembershipsForm(posted(request), event, people)
    attempt(
        form, lambda: change_memberships_of_many(event=event, actor=request.user, people=people, edits=form.edits())
    )
    if form.is_valid():
        messages.success(request, _("Saved for: %(people)s.") % {"people": names_in_brief(people)})
        seatless = set(event.people.players().filter(seats=None))
        if gameless := [person for person in people if person in seatless]:
            messages.warning(request, _("Now in no game: %(people)s.") % {"people": names_in_brief(gameless)})
        return redirect("people", event.slug)
    context = {
        "form": form,
        "rows": rows_of(event, people, among=()) if event.members else rows,
        "games_follow": event.games.exclude(category=None).exists(),
    }
    return render(request, "registration/assign_selected.html", context)
