"""What the projector shows, cut into views that each fit one screen."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from standings.public import PublicView
from standings.tables import Table

ROWS_PER_COLUMN = 20
# Up to this many rows go in one column, in larger type.
ROOMY = 12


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


def slides(public: PublicView, view: str | None) -> list[Slide]:
    """For the rotation, or for one view alone: hall, general, games, or game-N."""
    welcome = [Slide("welcome", "welcome", _("Welcome!"))]
    if public.held_back and (public.over or view not in (None, "hall")):
        return [Slide("podium", "podium", _("The ceremony"))]
    if not public.begun:
        return welcome
    tables = []
    for position in (None, *range(len(public.evening.record.games))):
        shown = public.table(position)
        has_rounds = position is None or public.evening.record.games[position].rounds
        if shown and has_rounds and view in (None, shown.key, shown.game and "games"):
            tables += _paged(Slide(shown.key, "table", shown.title, shown.state, table=shown), shown.lines)
    if view not in (None, "hall"):
        return tables or welcome
    if public.laurels:
        return [Slide("podium", "podium", _("Congratulations!"), leads=True), *tables]
    if public.over and tables:
        return tables
    spots = [public.spot(number) for number in public.alphabetical()]
    return _paged(Slide("hall", "hall", _("Where do I play?"), _("game, board, opponent"), leads=True), spots) + tables


def _paged(slide: Slide, rows: list[Any]) -> list[Slide]:
    size = 2 * ROWS_PER_COLUMN
    pages = [rows[start : start + size] for start in range(0, len(rows), size)]
    return [
        slide._replace(
            key=f"{slide.key} {number}",
            page=f"{number}/{len(pages)}" if len(pages) > 1 else "",
            columns=(page,) if len(rows) <= ROOMY else (page[: (len(page) + 1) // 2], page[(len(page) + 1) // 2 :]),
        )
        for number, page in enumerate(pages, 1)
    ]
