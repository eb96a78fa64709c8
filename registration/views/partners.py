"""Drawing partners for those who came alone."""

from django.contrib import messages
from django.http import Http404, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from registration.services.partners import LeftOver, confirm_partners, drawn_partners, propose_partners, undo_partners
from tournament.models import Event
from tournament.web.access import StaffRequest, for_door


@for_door
def draw_partners(request: StaffRequest, event: Event) -> HttpResponseBase:
    if not event.members:
        raise Http404
    absent_too = "absent_too" in request.GET
    if "undo" in request.POST:
        if undo_partners(event=event, actor=request.user):
            messages.success(request, _("The draw is undone: they are alone again, with their own start numbers."))
        return redirect("people", event.slug)
    if request.method == "POST":
        confirm_partners(event=event, actor=request.user, mark=request.POST.get("mark", ""), absent_too=absent_too)
        messages.success(request, _("The partners are drawn."))
        return redirect("draw_partners", event.slug)
    proposal = propose_partners(event, absent_too=absent_too)
    context = {
        "proposal": proposal,
        "absent_too": absent_too,
        "may_widen": any(reason in (LeftOver.ABSENT, LeftOver.LACKING) for _loner, reason in proposal.left_over),
        "drawn": [group[0] for group in drawn_partners(event)],
    }
    return render(request, "registration/partners.html", context)
