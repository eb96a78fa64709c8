"""What the panel "Players' phones" shows. As a tag, {% phones_panel %}, any staff page can hold it."""

from typing import Any
from urllib.parse import urlencode, urlsplit

from django import template
from django.conf import settings
from django.urls import reverse

from tournament.lan import network
from tournament.lan import switch as phones
from tournament.models import Event
from tournament.web.access import StaffRequest
from tournament.web.addresses import address_for_phones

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
