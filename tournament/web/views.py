"""The health check and the change of language."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from tournament.models import Event
from tournament.web.access import safe_address


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        Event.objects.exists()
    except DatabaseError:
        return HttpResponse("the database does not answer\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")


@login_not_required
def switch_language(request: HttpRequest, code: str) -> HttpResponse:
    """A link, where Django's own view wants a form: public pages are shared, so they carry no CSRF token."""
    response = redirect(safe_address(request, request.GET.get("next", "")))
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, settings.LANGUAGE_COOKIE_AGE, samesite="Lax")
    return response
