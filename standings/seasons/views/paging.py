"""A season's rankings and players a page at a time, and finding a name in them."""

from collections.abc import Iterable
from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict

from registration.identity import name_words
from standings.seasons.players import SeasonPlayer
from tournament.limits import MAX_NAME_LENGTH

PAGE_SIZE = 200


def in_pages(context: dict[str, Any], query: QueryDict) -> dict[str, Any]:
    """Adds each ranking's page of lines. `q` picks the names, and `page` turns the ranking that `table` names."""
    typed = _typed(query)
    words, pages = name_words(typed), []
    for ranking in context["rankings"]:
        lines = [line for line in ranking.lines if _may_mean(words, line.name)] if words else ranking.lines
        number = query.get("page") if query.get("table") == ranking.key else 1
        pages.append((ranking, Paginator(lines, PAGE_SIZE).get_page(number)))
    searchable = bool(typed) or any(page.has_other_pages() for _ranking, page in pages)
    return context | {"pages": pages, "typed": typed, "searchable": searchable}


def players_in_pages(players: Iterable[SeasonPlayer], query: QueryDict) -> dict[str, Any]:
    typed = _typed(query)
    words = name_words(typed)
    found = [player for player in players if not words or _may_mean(words, player.name)]
    page = Paginator(found, PAGE_SIZE).get_page(query.get("page"))
    return {"players": page, "typed": typed, "searchable": bool(typed) or page.has_other_pages()}


def _typed(query: QueryDict) -> str:
    return query.get("q", "")[: 2 * MAX_NAME_LENGTH].strip()


def _may_mean(typed: tuple[str, ...], name: str) -> bool:
    """Only the name as shown is searched, so a search gives no surname away. "Anna Nowak" still finds "Anna N."."""
    shown = name_words(name)

    def fits(word: str, own: str) -> bool:
        return own.lstrip("(").startswith(word.lstrip("(")) or (own.endswith(".") and word.startswith(own[:-1]))

    return all(any(fits(word, own) for own in shown) for word in typed)
