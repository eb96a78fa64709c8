"""Reading pages as a person would."""

import html
import re

from django.urls import reverse


def at(route, event, *args, query=""):
    return reverse(route, args=[event.slug, *args]) + (query and f"?{query}")


def text(response):
    """The page's words, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def read(client, route, event, *args, query=""):
    response = client.get(at(route, event, *args, query=query))
    assert response.status_code == 200
    return text(response)


def mark_shown(response):
    """What a question's form posts to say which effect was shown, or None if the page is no question."""
    found = re.search(r'name="shown" value="([0-9a-f]{16})"', response.text)
    return found and found[1]


def reposted(response):
    """The fields with which a question sends a form again, or None if the page is no such question."""
    fields = {}
    for name, value in re.findall(r'<input type="hidden" name="([^"]*)" value="([^"]*)">', response.text):
        fields.setdefault(html.unescape(name), []).append(html.unescape(value))
    return fields if "agreed" in fields else None


def confirmed(client, address):
    """Opens a question, and agrees to what it shows."""
    return client.post(address, {"shown": mark_shown(client.get(address))}, follow=True)


def submit(client, route, event, *args, query="", **data):
    """Posts, confirms if that same address asks, and returns the words of the page that follows."""
    address = at(route, event, *args, query=query)
    response = client.post(address, data, follow=True)
    if not response.redirect_chain and "shown" not in data and (mark := mark_shown(response)):
        response = client.post(address, data | {"shown": mark}, follow=True)
    elif fields := reposted(response):
        response = client.post(address, fields, follow=True)
    assert response.status_code == 200
    return text(response)
