"""Changing who is in a lineup, and drawing partners for those who came alone."""

from django.contrib import messages
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from registration.forms.signup import NewMemberForm
from registration.models import Person, names_in_brief
from registration.requirements import partners_of
from registration.services import lineups, partners
from registration.services.attendance import check_in_many
from registration.services.partners import LeftOver
from registration.views.door import to_complete
from tournament.changes import change
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_door
from tournament.web.forms import attempt, number_in, posted


@for_door
def add_member(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    lineup = get_object_or_404(event.people.lineups(), number=number)
    return _new_member(request, lineup, replaced=None)


@for_door
def replace_member(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    member = get_object_or_404(event.people.exclude(lineup=None), number=number)
    return _new_member(request, member.player, replaced=member)


def _new_member(request: StaffRequest, lineup: Person, *, replaced: Person | None) -> HttpResponseBase:
    staying = partners_of(replaced) if replaced else lineup.current_members
    form = NewMemberForm(posted(request), lineup, staying[0] if staying else None)

    def save() -> Person:
        data = form.cleaned_data
        with change(request.event, request.user):
            member = lineups.add_member(
                lineup=lineup,
                actor=request.user,
                details=form.details(),
                how=data["how"],
                key=data["key"],
                replaced=replaced,
            )
            check_in_many(event=request.event, actor=request.user, people=[member] if data["check_in"] else [])
            return member

    if member := attempt(form, save):
        if form.cleaned_data["check_in"] and not member.checked_in:
            return to_complete(request, member)
        messages.success(request, _("Saved."))
        return redirect("person_details", request.event.slug, lineup.number)
    context = {"form": form, "person": lineup, "replaced": replaced}
    return render(request, "registration/new_member.html", context)


@for_door
@require_POST
def restore_member(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    member = get_object_or_404(event.people.exclude(lineup=None), number=number)
    lineups.restore_member(member=member, actor=request.user)
    return redirect("person_details", event.slug, member.start_number)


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


@for_door
@require_POST
def part_lineup(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    if parted := partners.part_lineup(lineup=get_object_or_404(event.people, number=number), actor=request.user):
        messages.success(request, _("Each is now signed up alone: %(people)s.") % {"people": names_in_brief(parted)})
    return redirect("person_details", event.slug, number)


@for_door
def draw_partners(request: StaffRequest, event: Event) -> HttpResponseBase:
    if not event.members:
        raise Http404
    absent_too = "absent_too" in request.GET
    if "undo" in request.POST:
        if partners.undo_partners(event=event, actor=request.user):
            messages.success(request, _("The draw is undone: they are alone again, with their own start numbers."))
        return redirect("people", event.slug)
    if request.method == "POST":
        partners.confirm_partners(
            event=event, actor=request.user, mark=request.POST.get("mark", ""), absent_too=absent_too
        )
        messages.success(request, _("The partners are drawn."))
        return redirect("draw_partners", event.slug)
    proposal = partners.propose_partners(event, absent_too=absent_too)
    context = {
        "proposal": proposal,
        "absent_too": absent_too,
        "may_widen": any(reason in (LeftOver.ABSENT, LeftOver.LACKING) for _loner, reason in proposal.left_over),
        "drawn": [party[0] for party in partners.drawn_partners(event)],
    }
    return render(request, "registration/partners.html", context)
