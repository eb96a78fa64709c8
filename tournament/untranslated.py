"""Marks words in the pure modules for the Polish catalogue, without Django."""

from collections.abc import Callable

# Django's `gettext`, handed to a pure function that makes sentences. Name it `_`, so that the catalogue finds them.
Translate = Callable[[str], str]


def gettext_noop(text: str) -> str:
    return text
