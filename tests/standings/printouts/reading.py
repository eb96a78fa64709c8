"""Reads a printout as its holder would."""

import html
import re

from django.urls import reverse


def fetch(client, event, route, **query):
    return client.get(reverse(route, args=[event.slug]), query)


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def text(response):
    assert response.status_code == 200
    return words(response.text.partition("<main")[2])


def sheets(response):
    return [words(sheet) for sheet in re.findall(r"<article.*?</article>", response.text, re.S)]


def tables(response):
    """Each table's rows, without its header, as lists of cells."""
    return [
        [[words(cell) for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row, re.S)] for row in table.split("<tr")[2:]]
        for table in re.findall(r"<table.*?</table>", response.text, re.S)
    ]
