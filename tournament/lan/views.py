"""The panel "Players' phones", with its switch. As the tag {% phones_panel %}, any staff page can hold it."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from django import template
from django.conf import settings
from django.http import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournament.lan import switch
from tournament.lan.network import networks_for_phones
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_organiser, for_staff, go_back
from tournament.web.addresses import address_for_phones

register = template.Library()


@for_staff
@require_safe
def page(request: StaffRequest) -> HttpResponseBase:
    """The panel by itself, for pages that belong to no event and so cannot lead to its Screens."""
    return render(request, "tournament/lan/phones.html")


@register.inclusion_tag("tournament/lan/phones_panel.html", takes_context=True)
def phones_panel(context: template.Context) -> dict[str, Any]:
    request = context["request"]
    return _panel_context(request, getattr(request, "event", None)) | {"polls": True}


@for_staff
@require_safe
def panel(request: StaffRequest) -> HttpResponseBase:
    event = Event.objects.filter(slug=request.GET.get("event", "").replace("\0", "")).first()
    return render(request, "tournament/lan/phones_panel.html", _panel_context(request, event))


def _panel_context(request: StaffRequest, event: Event | None) -> dict[str, Any]:
    has_switch, is_open = switch.has_switch(), settings.PHONES == switch.OPEN
    stored = switch.read_switch() if has_switch else switch.PhonesSwitch()
    shown = urlsplit(settings.PUBLIC_URL).hostname
    networks = networks_for_phones() if is_open else []
    others = [(name, address) for name, address in networks if address != shown]
    moving = any(address == stored.address for _name, address in others)
    return {
        "event": event,
        "source": reverse("phones_panel") + (f"?{urlencode({'event': event.slug})}" if event else ""),
        "address": address_for_phones(reverse("players", args=[event.slug]) if event else "/"),
        "on_a_laptop": bool(settings.PHONES),
        "has_switch": has_switch,
        "may_switch": has_switch and request.user.is_organiser and switch.is_at_the_laptop(request),
        "switch": stored,
        # Until the worker that answers has been replaced, it still has the old setting.
        "changing": stored.is_on != is_open or moving,
        "no_network": is_open and not networks,
        "other_networks": others,
        "got_through": switch.phone_got_through.is_set(),
    }


@for_organiser
@require_POST
def press_switch(request: StaffRequest) -> HttpResponseBase:
    if not switch.has_switch():
        raise Refused(_("This server's address was set when it was started, so there is nothing to switch."))
    if not switch.is_at_the_laptop(request):
        raise Refused(_("Only the organiser can switch this, at the laptop that runs turniej."))
    if address := request.POST.get("network"):
        if address not in (address for _name, address in networks_for_phones()):
            raise Refused(_("The laptop is no longer on that network."))
        switch.set_switch(address=address)
    elif request.POST.get("on") == "1":
        switch.let_in()
    else:
        switch.shut_out()
    return go_back(request)
