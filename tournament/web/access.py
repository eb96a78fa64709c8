"""Who may open a page. Views that take a slug are handed its event."""

from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from tournament.models import Event, Role, Staff
from tournament.prepared import PreparedModels
from tournament.refusals import Refused

View = Callable[..., HttpResponseBase]


class StaffRequest(HttpRequest):
    user: Staff
    event: Event


_events_at = PreparedModels(lambda slug: Event.objects.filter(slug=slug).order_by())


def event_or_404(slug: str) -> Event:
    events: list[Event] = _events_at(slug)
    if not events:
        raise Http404
    return events[0]


def _for_roles(*roles: Role) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: StaffRequest, **kwargs: Any) -> HttpResponseBase:
            if request.user.role not in roles:
                raise PermissionDenied
            request.user.desk = desk_of(request)
            if "slug" in kwargs:
                request.event = kwargs["event"] = event_or_404(kwargs.pop("slug"))
            try:
                response = view(request, **kwargs)
                if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED and request.method == "GET":
                    # Signing in again leads to the address of the button that was pressed while signed out.
                    raise Refused(_("Nothing was saved. Please press the button again."))
            except Refused as refusal:
                messages.error(request, refusal.message)
                return go_back(request)
            return response

        # The LAN goes by it: see lan/middleware.py.
        vars(guarded)["roles"] = roles
        return never_cache(guarded)

    return decorate


for_organiser = _for_roles(Role.ORGANISER)
for_desk = _for_roles(Role.ORGANISER, Role.DESK)
for_door = _for_roles(Role.ORGANISER, Role.DOOR)
for_staff = _for_roles(*Role)


def event_for_templates(request: HttpRequest) -> dict[str, Event]:
    """A context processor: a staff page's template has its `event` without being given it."""
    return {"event": request.event} if hasattr(request, "event") else {}


def for_public(view: View) -> View:
    """A page under /e/. It is the same for everyone, so it must not read the session or hold a form that posts."""

    @wraps(view)
    def opened(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponseBase:
        event = event_or_404(slug)
        if not event.public_pages:
            # It tells nothing of the event, and waits for the pages to come back.
            return render(request, "standings/screens/switched_off.html", status=HTTPStatus.NOT_FOUND)
        return view(request, event=event, **kwargs)

    return login_not_required(opened)


def go_back(request: HttpRequest) -> HttpResponseBase:
    return redirect(came_from(request))


def came_from(request: HttpRequest) -> str:
    """The page whose button was pressed. A question in between passes it on."""
    referrer = request.POST.get("came_from", request.headers.get("Referer", "")) if request.method == "POST" else ""
    return safe_address(request, referrer, getattr(request, "event", None))


def safe_address(request: HttpRequest, address: str, event: Event | None = None) -> str:
    if address.startswith(("/", "http")) and url_has_allowed_host_and_scheme(address, request.get_host()):
        return address
    return event.get_absolute_url() if event else "/"


def desk_of(request: HttpRequest) -> str:
    """A digest that the history may hold. Without JavaScript, a browser's windows are one desk.

    Scripts name their window in a header. A plain form or link cannot, so static/js/staff.js leaves it in a cookie.
    """
    window = request.headers.get("X-Window") or request.COOKIES.get("window", "")
    return sha256(f"{request.session.session_key} {window}".encode()).hexdigest()[:16]
