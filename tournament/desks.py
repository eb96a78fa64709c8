"""Telling desks apart. Volunteers share accounts, so a desk is one window of one signed-in browser."""

from hashlib import sha256

from django.http import HttpRequest


def desk_of(request: HttpRequest) -> str:
    """A digest that the history may hold. Without JavaScript, a browser's windows are one desk.

    Scripts name their window in a header. A plain form or link cannot, so static/js/staff.js leaves it in a cookie.
    """
    window = request.headers.get("X-Window") or request.COOKIES.get("window", "")
    return sha256(f"{request.session.session_key} {window}".encode()).hexdigest()[:16]
