"""A lineup's page at the door, and changing who is in it."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from registration.forms.person import LineupForm
from registration.forms.signup import NewMemberForm
from registration.models import Person
from registration.requirements import partners_of
from registration.roster import row_of
from registration.services import lineups, partners
from registration.services.attendance import check_in_many
from registration.services.seats import SEATED, free_seats_for
from registration.services.signup import correct_signup
from registration.views.door import to_complete
from tournament.changes import change
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import attempt, number_in, posted, saved


def lineup_page(request: StaffRequest, lineup: Person) -> HttpResponseBase:
    form, event = LineupForm(posted(request), lineup), request.event
    if saved(
        request, form, lambda: correct_signup(person=lineup, actor=request.user, edits=form.edits(), queue_last=False)
    ):
        return redirect(request.path)
    lineup.refresh_from_db()
    row = row_of(lineup)
    held = {seat.game for seat in row.seats if seat.status == SEATED}
    has_place = len(row.members) < event.most_members and not lineup.cancelled
    context = {
        "person": lineup,
        "record": row,
        "form": form,
        "with_room": [game for game, left in free_seats_for(lineup).items() if left != 0 and game not in held],
        "drawn": lineup.seats.drawn().exists(),
        "has_results": lineup.seats.with_results().exists(),
        "has_place": has_place,
        "loners": [one for one in partners.loners(event) if one != lineup] if has_place else [],
    }
    return render(request, "registration/lineup.html", context)


@for_door
def add_member(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    lineup = get_object_or_404(event.people.lineups(), number=number)
    return _new_member(request, lineup, partial(lineups.add_member, lineup=lineup), replaced=None)


@for_door
def replace_member(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    member = get_object_or_404(event.people.exclude(lineup=None), number=number)
    return _new_member(request, member.player, partial(lineups.replace_member, member=member), replaced=member)


def _new_member(
    request: StaffRequest, lineup: Person, service: Callable[..., Person], *, replaced: Person | None
) -> HttpResponseBase:
    staying = partners_of(replaced) if replaced else lineup.current_members
    form = NewMemberForm(posted(request), lineup, staying[0] if staying else None)

    def save() -> Person:
        data = form.cleaned_data
        with change(request.event, request.user):
            member = service(
                actor=request.user, details=form.details(), how=data["how"], key=data["key"], is_here=data["check_in"]
            )
            check_in_many(event=request.event, actor=request.user, people=[member] if data["check_in"] else [])
            return member

    if member := attempt(form, save):
        if form.cleaned_data["check_in"] and not member.checked_in:
            return to_complete(request, member)
        messages.success(request, _("Saved."))
        return redirect("person_details", request.event.slug, lineup.number)
    context = {"event": request.event, "form": form, "person": lineup, "replaced": replaced}
    return render(request, "registration/new_member.html", context)


@for_door
@require_POST
def join_partner(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    lineup = get_object_or_404(event.people, number=number)
    if not request.POST.get("loner"):
        raise Refused(_("Choose who joins them."))
    loner = get_object_or_404(event.people, number=number_in(request.POST, "loner"))
    partners.join_partner(lineup=lineup, loner=loner, actor=request.user)
    messages.success(request, _("Saved."))
    return redirect("person_details", event.slug, number)
