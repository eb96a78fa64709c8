"""A request and its answer, as ASGI carries them."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.http import http_date
from django.utils.translation import get_language_from_request

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]


class Request:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.path: str = scope["path"]
        self.method: str = scope["method"]
        self.headers: dict[bytes, bytes] = dict(scope["headers"])
        self.cookies = parse_cookie(self.headers.get(b"cookie", b"").decode("latin1"))

    @property
    def language(self) -> str:
        chosen = self.cookies.get(settings.LANGUAGE_COOKIE_NAME, "")
        return _language(chosen[:10], self.headers.get(b"accept-language", b"")[:500])

    def anonymous(self) -> Scope:
        """The same address in the same language, and nothing that tells who is asking."""
        headers = [(b"host", self.headers.get(b"host", b"")), (b"accept-language", self.language.encode())]
        return self.scope | {"headers": headers}


@lru_cache(maxsize=256)
def _language(chosen: str, accepted: bytes) -> str:
    request = HttpRequest()
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = chosen
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin1")
    return get_language_from_request(request)


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes = b""

    async def send(self, send: Send) -> None:
        # Pages set their timers by it. The server's own stands still after the clock is put back.
        headers = [*self.headers, (b"date", http_date().encode())]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body})


class TurnedAway(Exception):
    """A request that Django will not see. The message is lazy, to be put in the visitor's language."""

    def __init__(self, status: int, message: object) -> None:
        self.status, self.message = status, message
