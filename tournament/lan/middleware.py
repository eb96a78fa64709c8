"""What another device may do over "Let in phones". That is plain http, on a Wi-Fi that every player can join."""

from collections.abc import Callable
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import SimpleLazyObject

from tournament.lan import switch
from tournament.lan.masking import on_lan
from tournament.models import Role, Staff

# The desk's pages hold no contact data, so all are open. Any other staff page is closed until it is named here.
OPEN_DOOR_PAGES = frozenset(
    {
        "people",
        "new_person",
        "person_details",
        "complete",
        "add_member",
        "replace_member",
        "restore_member",
        "join_partner",
        "part_lineup",
        "draw_partners",
        "check_in",
        "undo_check_in",
        "check_in_selected",
        "paper_forms",
        "assign_selected",
        "phoned",
        "paid",
        "consent",
        "withdraw",
        "cancel_signup",
        "release",
        "no_photos",
        "returning",
        "returning_person",
    }
)
# In a session begun over the LAN: the opening of the switch that it ends with.
_OPENING = "lan_opening"


class LanMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        over_lan = _is_over_lan(request)
        # Lazy, as a public page must not read the session.
        vars(request).update(on_lan=over_lan, user=SimpleLazyObject(lambda: _user(request, over_lan=over_lan)))
        outside = on_lan.set(over_lan)
        try:
            return self.get_response(request)
        finally:
            on_lan.reset(outside)

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_arguments: Any) -> HttpResponse | None:
        if on_lan.get() and (not _is_open(request, view) or "password" in request.POST):
            return only_at_the_laptop(request)
        return None


def only_at_the_laptop(request: HttpRequest) -> HttpResponse:
    return render(request, "tournament/lan/only_at_the_laptop.html", status=HTTPStatus.FORBIDDEN)


def sign_in(request: HttpRequest, staff: Staff) -> None:
    """Signs in someone who came by their link. Over the LAN, that lasts until phones are shut out."""
    auth.login(request, staff, "django.contrib.auth.backends.ModelBackend")
    if on_lan.get():
        request.session[_OPENING] = switch.present_opening() or ""


def _is_over_lan(request: HttpRequest) -> bool:
    if settings.PHONES == switch.SHUT:
        # Only if the server failed to leave the network. A proxy on this machine is the owner's own arrangement.
        return not ip_address(request.META["REMOTE_ADDR"]).is_loopback
    return settings.PHONES == switch.OPEN and not switch.is_at_the_laptop(request)


def _user(request: HttpRequest, *, over_lan: bool) -> Staff | AnonymousUser:
    """Who is signed in. A session that may not be used here, or any longer, is ended for good."""
    user, opening = auth.get_user(request), request.session.get(_OPENING)
    if not isinstance(user, Staff) or (opening is None and not over_lan):
        return user
    if over_lan and not user.is_organiser and opening and opening == switch.present_opening():
        return user
    request.session.flush()
    return AnonymousUser()


def _is_open(request: HttpRequest, view: Callable[..., Any]) -> bool:
    route = request.resolver_match and request.resolver_match.url_name
    if not getattr(view, "login_required", True):
        return route != "restore_first"
    return Role.DESK in getattr(view, "roles", ()) or route in OPEN_DOOR_PAGES
