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


def submit(client, route, event, *args, query="", **data):
    """Posts, and returns the words of the page that follows."""
    response = client.post(at(route, event, *args, query=query), data, follow=True)
    assert response.status_code == 200
    return text(response)
