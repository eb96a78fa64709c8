"""The switch "Let in phones"."""

from django.conf import settings
from django.http import HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournament.lan import network
from tournament.lan.panel import panel_context
from tournament.lan.switch import OPEN, SHUT, is_at_the_laptop, let_in, set_switch, shut_out
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_organiser, for_staff, go_back


@for_staff
@require_safe
def page(request: StaffRequest) -> HttpResponseBase:
    """The panel by itself, for pages that belong to no event and so cannot lead to its Screens."""
    return render(request, "tournament/lan/phones.html")


@for_staff
@require_safe
def panel(request: StaffRequest) -> HttpResponseBase:
    event = Event.objects.filter(slug=request.GET.get("event", "").replace("\0", "")).first()
    return render(request, "tournament/lan/phones_panel.html", panel_context(request, event))


@for_organiser
@require_POST
def switch(request: StaffRequest) -> HttpResponseBase:
    if settings.PHONES not in (SHUT, OPEN):
        raise Refused(_("This server's address was set when it was started, so there is nothing to switch."))
    if not is_at_the_laptop(request):
        raise Refused(_("Only the organiser can switch this, at the laptop that runs turniej."))
    if address := request.POST.get("network"):
        if address not in (address for _name, address in network.networks_for_phones()):
            raise Refused(_("The laptop is no longer on that network."))
        set_switch(address=address)
    elif request.POST.get("on") == "1":
        let_in()
    else:
        shut_out()
    return go_back(request)
