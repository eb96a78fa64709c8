"""What the projector shows.

A list is one slide, however long: only the browser knows the screen, so `static/js/pages.js` cuts it into pages.
A new kind of slide needs a template in `standings/screens/slides/`, with `data-list` on its box if it is a list.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from standings.rankings.bracket import Bracket
from standings.rankings.columns import Column
from standings.rankings.cross_table import grid_in_short
from standings.rankings.group_tables import GroupTable, StageTables
from standings.rankings.lines import Ranking
from standings.scoring.rows import GENERAL, Classification
from standings.screens.podium import PodiumPlace
from standings.screens.public import PublicView
from standings.words import key_of

# With more games the general ranking shows only the totals.
_MOST_GAME_COLUMNS = 6
_STEPS_OF_THE_PODIUM = 3
_CARDS_ABOVE_THE_PODIUM = 12
_MOST_ON_THE_STEPS = 5
# A bracket of 16 fits the screen, unless its names are longer than this: then one of 8 does.
_LETTERS_IN_A_FULL_BRACKET = 16
_TEAMS_ON_A_PAGE = 8
# With their headings, and with a note under some names, this many can be read on a projector of 1024 × 768.
_LINES_IN_A_COLUMN = 12
_COLUMNS = 2
_MOST_IN_A_GRID = 6
# With longer scores a grid gives the points, to leave room for the names.
_MOST_SIGNS_ACROSS = 18


class Slide(NamedTuple):
    key: str
    template: str
    title: str
    subtitle: str = ""
    page: str = ""
    # A list's rows, or the cards above a podium.
    rows: Sequence[Any] = ()
    steps: Sequence[PodiumPlace] = ()
    ranking: Ranking | None = None
    # Comes round between all the others.
    leads: bool = False
    # Its first page comes round at least every two minutes.
    recurs: bool = False
    totals_only: bool = False
    # The icon and colour of its game.
    kind: str = ""
    bracket: Bracket | None = None
    # How to read it.
    legend: str = ""


def slides(public: PublicView, view: str | None) -> list[Slide]:
    """The slides of the rotation, or of one view alone: hall, general, games, game-N, categories, teams or finals."""
    welcome = [Slide("welcome", "welcome", _("Welcome!"))]
    with_directions = view in (None, "hall")
    if with_directions and public.over and public.throwers:
        return _throwers(public) + _rankings(public, view)
    if public.ceremony.step is not None and (public.over or not with_directions):
        return _ceremony(public)
    if not public.begun:
        return welcome
    rankings = _rankings(public, view)
    if not with_directions:
        return rankings or welcome
    if public.podium_places:
        return _podiums(public) + rankings
    return rankings if public.over and rankings else _directions(public) + rankings


def _directions(public: PublicView) -> list[Slide]:
    subtitle = _("board, opponent") if public.directions.only_game else _("game, board, opponent")
    rows = [public.directions.on_the_projector(number) for number in public.alphabetical()]
    return [Slide("hall", "directions", _("Where do I play?"), subtitle, rows=rows, leads=True)] if rows else []


def _throwers(public: PublicView) -> list[Slide]:
    rows = [(public.names[n], public.throwers[n]) for n in public.alphabetical() if n in public.throwers]
    return [Slide("throw", "throw", _("A throw is needed"), _("please come to the desk"), rows=rows, leads=True)]


def _rankings(public: PublicView, view: str | None) -> list[Slide]:
    found = []
    for of in public.scoreboard.standings.classifications:
        game = public.scoreboard.game_of(of)
        if game and not game.played.begun:
            continue
        is_wanted = view is None or view in _views_of(public, of)
        if game and not of.category and (is_wanted or view == "finals"):
            found += _bracket(public, game.position)
        # While a knock-out runs, its bracket says it all.
        if is_wanted and (not game or game.has_points or game.ranking.finished):
            found += _ranking(public, of)
    return found


def _views_of(public: PublicView, of: Classification) -> list[str]:
    """The single views that show this ranking."""
    own = key_of(public.scoreboard, Classification(of.game, teams=of.teams))
    if of.category:
        return ["categories"] if of.game is None else ["categories", own]
    if of.game is None:
        return [own]
    return [own, "games"] if public.scoreboard.standings.has_general else [own, "games", "general"]


def _ranking(public: PublicView, of: Classification) -> list[Slide]:
    shown = public.ranking(of)
    if shown is None:
        return []
    if shown.leading:
        return _groups(public, shown, shown.leading)
    totals_only = of.game is None and len(shown.columns) > _MOST_GAME_COLUMNS
    after_the_cut = of.game is not None and public.scoreboard.record.games[of.game].stage.is_seeded
    slide = Slide(shown.key, "ranking", shown.title, shown.state, ranking=shown, totals_only=totals_only)
    slide = slide._replace(kind=shown.game.kind if shown.game else "")
    with_notes = public.over or after_the_cut
    lines = [line._replace(note="") if line.note and not with_notes else line for line in shown.lines]
    if of.teams:
        pages = _shared_out(lines, ceil(len(lines) / _TEAMS_ON_A_PAGE))
        return _numbered([slide._replace(rows=page) for page in pages])
    found = [slide._replace(rows=lines, recurs=of in public.scoreboard.standings.main)] if lines else []
    # A game that ends in groups is decided by them.
    ends_in_groups = shown.stages and not after_the_cut and shown.stages[-1].tables[1:]
    return found + (_groups(public, shown, shown.stages[-1]) if ends_in_groups else [])


def _groups(public: PublicView, shown: Ranking, stage: StageTables) -> list[Slide]:
    tables, kind = [_for_the_projector(table, stage) for table in stage.tables], shown.game.kind if shown.game else ""
    groups = [table for table in tables if table.group]
    # 0 if they are too long to stand side by side, and each is a list of its own.
    most = _COLUMNS * (_LINES_IN_A_COLUMN // (1 + max(len(table.lines) for table in groups))) if groups[1:] else 0
    pages = _shared_out(groups, ceil(len(groups) / (most or 1))) + [[table] for table in tables if not table.group]
    slide = Slide(f"{shown.key}-stage-{stage.number}", "", shown.title, shown.state, kind=kind, legend=stage.legend)
    first, *others = (slide._replace(rows=page, template="groups" if page[1:] else "group") for page in pages)
    recurs = stage is shown.leading and shown.of in public.scoreboard.standings.main
    return _numbered([first._replace(recurs=recurs), *others])


def _for_the_projector(table: GroupTable, stage: StageTables) -> GroupTable:
    """With a small all-play-all's results in place of its tie-breaks, and no notes until the stage is over."""
    bare = [line._replace(address="", note=line.note if stage.is_over else "") for line in table.lines]
    table = table._replace(lines=bare)
    if not (table.group and table.group.results.fixed_opponents and len(table.lines) <= _MOST_IN_A_GRID):
        return table
    players = [line.player for line in table.lines]
    grid = grid_in_short(table.group, players, with_scores=True)
    if sum(max(map(len, column)) for column in zip(*grid, strict=True)) > _MOST_SIGNS_ACROSS:
        grid = grid_in_short(table.group, players, with_scores=False)
    lines = [line._replace(cells=[*cells, line.cells[-1]]) for line, cells in zip(table.lines, grid, strict=True)]
    headings = [Column(str(number)) for number in range(1, len(lines) + 1)]
    return table._replace(columns=[*headings, table.columns[-1]], lines=lines)


def _bracket(public: PublicView, position: int) -> list[Slide]:
    whole = public.bracket(position)
    if whole is None:
        return []
    parts = whole.parts(4 if _usual_length(public.names.values()) <= _LETTERS_IN_A_FULL_BRACKET else 3)
    subtitle = _("the bracket, part") if parts[1:] else _("finals")
    slide = Slide(f"finals-{position + 1}", "bracket", whole.game.label, subtitle, kind=whole.game.kind)
    return _numbered([slide._replace(bracket=part, subtitle=part.title or subtitle) for part in parts])


def _ceremony(public: PublicView) -> list[Slide]:
    """The podium of the last honour revealed. The organiser turns the pages, by revealing."""
    latest = public.podium_places[max(0, (public.ceremony.step or 0) - 1)].of if public.podium_places else GENERAL
    pages = _podium(public, latest, _("The ceremony"))
    page = next((page for page in reversed(pages) if page.rows and page.rows[0].name), pages[0])
    return _numbered([page._replace(leads=True)])


def _podiums(public: PublicView) -> list[Slide]:
    """Every podium, the main ones first. One that is the only main one comes round between all the others."""
    main = public.scoreboard.standings.main
    found = []
    for of in sorted(dict.fromkeys(one.of for one in public.podium_places), key=lambda of: of not in main):
        found += _numbered([page._replace(leads=main == [of]) for page in _podium(public, of, _("Congratulations!"))])
    return found


def _podium(public: PublicView, of: Classification, title: str) -> list[Slide]:
    """One podium's pages. Three places stand on steps, if there is room; the rest are cards above."""
    own = [one for one in public.podium_places if one.of == of]
    places = sorted(one.place for one in own if not (one.is_title or one.award))
    lowest = min([_STEPS_OF_THE_PODIUM, *(place - 1 for place in places[_MOST_ON_THE_STEPS:])])
    steps = [one for one in reversed(own) if not one.is_title and 0 < one.place <= lowest]
    cards = [one for one in own if one.is_title or one.award or one.place > lowest]
    pages = _shared_out(cards, ceil(len(cards) / _CARDS_ABOVE_THE_PODIUM)) or [[]]
    slide = Slide("podium", "podium", _("General classification"), title)
    if of != GENERAL:
        kind = own[0].game.kind if own[0].game else ""
        slide = Slide(f"podium-{key_of(public.scoreboard, of)}", "podium", own[0].title, title, kind=kind)
    return [slide._replace(rows=page, steps=steps) for page in pages]


def _numbered(pages: list[Slide]) -> list[Slide]:
    return [
        page._replace(key=f"{page.key} {number}", page=f"{number}/{len(pages)}" if pages[1:] else "")
        for number, page in enumerate(pages, 1)
    ]


def _shared_out(rows: list[Any], parts: int) -> list[list[Any]]:
    """Cuts the rows, in order, into parts that differ by one row at most."""
    ends = [ceil(len(rows) * part / parts) for part in range(1, parts + 1)]
    return [rows[start:end] for start, end in pairwise([0, *ends])]


def _usual_length(texts: Iterable[str]) -> int:
    """The length that three texts in four do not pass. The rest can take a second line."""
    lengths = sorted(map(len, texts))
    return lengths[len(lengths) * 3 // 4] if lengths else 0
