"""Enough of a browser to fill in the app's forms."""

import secrets
from html.parser import HTMLParser
from http.cookiejar import CookieJar
from urllib.parse import urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from scripts.windows.wine import PATIENCE_SECONDS

Upload = tuple[str, bytes]


class _Fields(HTMLParser):
    """What a page's fields would send if left alone, and the values of its named buttons."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self.buttons: dict[str, str] = {}
        self._select = ""
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {key: value or "" for key, value in attrs}
        name, value = given.get("name", ""), given.get("value", "")
        if tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in given or self._select not in self.values):
            self.values[self._select] = value
        elif tag == "button":
            self.buttons[name] = value
        elif tag == "input" and name and (given.get("type") not in ("checkbox", "radio") or "checked" in given):
            self.values[name] = given.get("value", "on" if "checked" in given else "")


class Visitor:
    """Keeps cookies, follows redirects, asks for Polish, and raises HTTPError on any error page."""

    def __init__(self, address: str) -> None:
        self.address = address
        self.page: str = ""
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        self._opener.addheaders = [("Accept-Language", "pl")]
        self.open(address)

    def open(self, path: str) -> str:
        return self._go(Request(urljoin(self.address, path)))

    def download(self, path: str) -> bytes:
        with self._opener.open(urljoin(self.address, path), timeout=PATIENCE_SECONDS) as response:
            return bytes(response.read())

    def button(self, name: str) -> str:
        return _Fields(self.page).buttons[name]

    def submit(self, action: str = "", /, **typed: str | Upload) -> str:
        """Posts the open page's fields, with `typed` in place of those it names."""
        boundary, body = secrets.token_hex(), b""
        for name, value in (_Fields(self.page).values | typed).items():
            file, content = ("", value.encode()) if isinstance(value, str) else (f'; filename="{value[0]}"', value[1])
            heading = f'--{boundary}\r\nContent-Disposition: form-data; name="{name}"{file}\r\n\r\n'
            body += heading.encode() + content + b"\r\n"
        body += f"--{boundary}--\r\n".encode()
        headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._go(Request(urljoin(self.address, action), body, headers))

    def _go(self, request: Request) -> str:
        with self._opener.open(request, timeout=PATIENCE_SECONDS) as response:
            self.address, self.page = response.url, str(response.read(), "utf-8")
        return self.page
