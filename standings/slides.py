"""What the projector shows, cut into views that each fit one screen.

Here rows are shared out into pages and columns; `static/js/fit.js` then sizes the type of each `data-fit` box.
A new kind of slide needs a template in `public/slides/`, and `paged` if it is a list.
"""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from standings.public import PublicView
from standings.tables import Table

ROWS_PER_COLUMN = 20
# Up to this many rows go in one column, in larger type.
ROOMY = 12
# Rows of more letters than this would be too small to read in two columns.
_LETTERS_IN_HALF_A_SCREEN = 52
# With more games the general table shows only the totals.
_MOST_GAME_COLUMNS = 6
_STEPS_OF_THE_PODIUM = 3
_CARDS_ABOVE_THE_PODIUM = 12


class Slide(NamedTuple):
    key: str
    template: str
    title: str
    subtitle: str = ""
    page: str = ""
    columns: tuple[list[Any], ...] = ()
    table: Table | None = None
    # Comes round between all the others.
    leads: bool = False
    totals_only: bool = False


def slides(public: PublicView, view: str | None) -> list[Slide]:
    """For the rotation, or for one view alone: hall, general, games, or game-N."""
    welcome = [Slide("welcome", "welcome", _("Welcome!"))]
    in_hall = view in (None, "hall")
    if in_hall and public.over and public.throwers:
        return _throwers(public) + _tables(public, view)
    if public.ceremony.step is not None and (public.over or not in_hall):
        return _podium(public, _("The ceremony"))
    if not public.begun:
        return welcome
    tables = _tables(public, view)
    if not in_hall:
        return tables or welcome
    if public.laurels:
        return _podium(public, _("Congratulations!")) + tables
    return tables if public.over and tables else _hall(public) + tables


def paged(slide: Slide, rows: list[Any], letters: int) -> list[Slide]:
    """The slide once for each page of rows, all pages about as full. `letters` is the length of an ordinary row."""
    side_by_side = 2 if len(rows) > ROOMY and letters <= _LETTERS_IN_HALF_A_SCREEN else 1
    pages = _shared_out(rows, ceil(len(rows) / (side_by_side * ROWS_PER_COLUMN)))
    return _numbered(slide, [tuple(_shared_out(page, side_by_side)) for page in pages])


def _hall(public: PublicView) -> list[Slide]:
    slide = Slide("hall", "hall", _("Where do I play?"), _("game, board, opponent"), leads=True)
    # Not measured on the calls of the moment, or the pages would be cut anew after every result.
    letters = 2 * _usual_length(public.names.values()) + 20
    return paged(slide, [public.spot(number) for number in public.alphabetical()], letters)


def _throwers(public: PublicView) -> list[Slide]:
    slide = Slide("throw", "throw", _("A throw is needed"), _("please come to the desk"), leads=True)
    rows = [(public.names[n], public.throwers[n]) for n in public.alphabetical() if n in public.throwers]
    return paged(slide, rows, _usual_length(name + stake for name, stake in rows))


def _tables(public: PublicView, view: str | None) -> list[Slide]:
    games, found = public.evening.record.games, []
    for position in (None, *(position for position, game in enumerate(games) if game.rounds)):
        shown = public.table(position)
        if shown and view in (None, shown.key, shown.game and "games"):
            totals_only = position is None and len(games) > _MOST_GAME_COLUMNS
            numbers = 5 if shown.game else 2 if totals_only else 2 + len(games)
            slide = Slide(shown.key, "table", shown.title, shown.state, table=shown, totals_only=totals_only)
            found += paged(slide, shown.lines, _usual_length(public.names.values()) + 5 * numbers)
    return found


def _podium(public: PublicView, title: str) -> list[Slide]:
    """The first three places stand on steps, and every other honour is a card above them."""
    steps = [laurel for laurel in public.podium if laurel.place <= _STEPS_OF_THE_PODIUM]
    cards = [laurel for laurel in public.laurels if laurel.game or laurel.place > _STEPS_OF_THE_PODIUM]
    pages = _shared_out(cards, ceil(len(cards) / _CARDS_ABOVE_THE_PODIUM)) or [[]]
    if public.ceremony.step is not None:
        # The organiser turns the pages, by revealing.
        pages = [next((page for page in reversed(pages) if page and page[0].name), pages[0])]
    return _numbered(Slide("podium", "podium", title, leads=True), [(page, steps) for page in pages])


def _numbered(slide: Slide, pages: list[tuple[list[Any], ...]]) -> list[Slide]:
    return [
        slide._replace(key=f"{slide.key} {number}", page=f"{number}/{len(pages)}" if pages[1:] else "", columns=page)
        for number, page in enumerate(pages, 1)
    ]


def _shared_out(rows: list[Any], parts: int) -> list[list[Any]]:
    """In order, in parts that differ by one row at most."""
    ends = [ceil(len(rows) * part / parts) for part in range(1, parts + 1)]
    return [rows[start:end] for start, end in pairwise([0, *ends])]


def _usual_length(texts: Iterable[str]) -> int:
    """Three in four are no longer. The rest can take a second line."""
    lengths = sorted(map(len, texts))
    return lengths[len(lengths) * 3 // 4] if lengths else 0
