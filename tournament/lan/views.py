"""The switch "Let in phones"."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from django import template
from django.conf import settings
from django.http import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournament.lan import network
from tournament.lan import switch as phones
from tournament.lan.switch import OPEN, SHUT, is_at_the_laptop, let_in, set_switch, shut_out
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_organiser, for_staff, go_back
from tournament.web.addresses import address_for_phones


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


register = template.Library()


@register.inclusion_tag("tournament/lan/phones_panel.html", takes_context=True)
def phones_panel(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    return panel_context(request, getattr(request, "event", None)) | {"polls": True}


def panel_context(request: StaffRequest, event: Event | None) -> dict[str, Any]:
    has_switch = settings.PHONES in (phones.SHUT, phones.OPEN)
    switch = phones.read_switch() if has_switch else phones.Switch()
    networks = network.networks_for_phones() if settings.PHONES == phones.OPEN else []
    shown = urlsplit(settings.PUBLIC_URL).hostname
    moving = switch.address != shown and switch.address in (address for _name, address in networks)
    return {
        "event": event,
        "source": reverse("phones_panel") + (f"?{urlencode({'event': event.slug})}" if event else ""),
        "address": address_for_phones(reverse("players", args=[event.slug]) if event else "/"),
        "on_a_laptop": bool(settings.PHONES),
        "has_switch": has_switch,
        "may_switch": has_switch and request.user.is_organiser and phones.is_at_the_laptop(request),
        "switch": switch,
        # Until the worker that answers has been replaced, it still has the old setting.
        "changing": has_switch and (switch.wanted != (settings.PHONES == phones.OPEN) or moving),
        "no_network": settings.PHONES == phones.OPEN and not networks,
        "other_networks": [(name, address) for name, address in networks if address != shown],
        "got_through": phones.phone_got_through.is_set(),
    }
