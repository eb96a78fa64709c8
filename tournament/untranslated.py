"""Marks words in the pure modules for the Polish catalogue, without Django."""


def gettext_noop(text: str) -> str:
    return text
