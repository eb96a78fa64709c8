"""Turns the Markdown of docs/ into HTML, for the app and for the Windows download."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


@dataclass(frozen=True)
class Page:
    title: str
    language: str
    # The anchor and the words of each second-level heading.
    sections: list[tuple[str, str]]
    # The HTML of everything below the title.
    body: str


def page_names(folder: Path) -> set[str]:
    """The pages that there are, such as "backups" and "guide.pl"."""
    return {path.stem for path in folder.glob("*.md")}


def read_page(folder: Path, name: str, address_of: Callable[[str], str]) -> Page:
    """Reads one page. `address_of` says where a link to another page leads, given that page's name."""
    tokens = _MARKDOWN.parse((folder / f"{name}.md").read_text("utf-8"))
    names, sections = page_names(folder), []
    for token, following in pairwise(tokens):
        # A column's alignment comes as an inline style, which the Content-Security-Policy forbids.
        token.attrs.pop("style", None)
        if token.type == "heading_open":
            words = _words(following)
            token.attrSet("id", anchor := _anchor(words))
            if token.tag == "h2":
                sections.append((anchor, words))
        elif token.children:
            _redirect_links(token.children, names, address_of)
    _title_opens, title, _title_closes, *rest = tokens
    body = _MARKDOWN.renderer.render(rest, _MARKDOWN.options, {})
    return Page(_words(title), "pl" if name.endswith(".pl") else "en", sections, body)


def _words(heading: Token) -> str:
    return "".join(part.content for part in heading.children or [])


def _anchor(heading: str) -> str:
    """The anchor that GitHub gives a heading, so that one link works in both places."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _redirect_links(parts: list[Token], names: set[str], address_of: Callable[[str], str]) -> None:
    """Points links at the pages' addresses. A link to a file that only the repository has becomes plain text."""
    opened = [part for part in parts if part.type == "link_open"]
    closed = [part for part in parts if part.type == "link_close"]
    for opening, closing in zip(opened, closed, strict=True):
        file, mark, anchor = str(opening.attrs["href"]).partition("#")
        if (name := file.removesuffix(".md")) in names:
            opening.attrSet("href", address_of(name) + mark + anchor)
        elif file and "://" not in file:
            opening.hidden = closing.hidden = True
