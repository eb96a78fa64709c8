"""What the protocol records beside the rankings: the settings in force, the podiums, and the organiser's decisions."""

from collections.abc import Collection
from math import ceil
from typing import Any, NamedTuple

from django.template.defaultfilters import yesno
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.engine.formats import applies
from standings.prizes.listing import Podium, list_prizes
from standings.rankings.bracket import Bracket, bracket_sheets
from standings.rankings.cross_table import CrossTable, cross_tables
from standings.rankings.lines import Ranking, all_rankings
from standings.rankings.place_notes import signed
from standings.scoreboard import Scoreboard
from standings.scoring.rows import GENERAL
from standings.stage_groups import is_split
from standings.words import Names, tie_in_words
from tournament.models import Event
from tournament.points import exact
from tournament.rules import RULE_NAMES, SETTINGS

# A cross-table's columns that fit across a sheet: with scores or at tables each holds more.
_MOST_COLUMNS, _MOST_WORDY_COLUMNS = 14, 12


class _Section(NamedTuple):
    """A ranking, and under a game's own the matches that it comes from."""

    ranking: Ranking
    # Each group's, in as many parts as its columns need.
    cross: list[list[CrossTable]]
    finals: list[Bracket]


def settings_in_force(event: Event) -> list[tuple[str, str]]:
    """The label and value of each setting that holds for the whole event. A game's own are told in sentences."""
    games_differ = any(game.has_settings for game in event.games.all())
    lines = []
    for name in RULE_NAMES:
        setting = SETTINGS[name]
        of_games = setting.game or setting.default_of
        if (of_games and games_differ) or not (of_games or applies(name, event.rules)):
            continue
        field: Any = event._meta.get_field(name)
        value = getattr(event, name)
        shown = yesno(value) if isinstance(value, bool) else dict(field.flatchoices).get(value, value)
        lines.append((str(capfirst(field.verbose_name)), str(shown)))
    return lines


def decisions(scoreboard: Scoreboard, names: Names, *, with_reasons: bool) -> list[tuple[str, str]]:
    """Each kind of decision that was taken, and whom or what it concerns."""
    people, games = scoreboard.state.people, list(zip(scoreboard.state.games, scoreboard.record.games, strict=True))
    exempt = [name for number, name in names.items() if people[number].exempt and scoreboard.standings.has_general]
    kinds = {
        _("Games cancelled"): [game.label for game, played in games if played.cancelled],
        _("Games ended early"): [game.label for game, played in games if played.ended and not played.cancelled],
        _("Admitted with fewer games"): exempt,
        _("Disqualifications"): [name for number, name in names.items() if people[number].disqualified],
        _("Left early, results annulled"): [
            f"{names[player]} ({game.label})" for game, played in games for s in played.stages for player in s.annulled
        ],
    }
    found = [(kind, ", ".join(concerned)) for kind, concerned in kinds.items() if concerned]
    for one in scoreboard.state.adjustments:
        if not one.struck_out:
            game, played = games[one.game]
            stage = _("stage %(number)d") % {"number": one.stage + 1} if is_split(played) else ""
            details = ", ".join(filter(None, [game.label, stage, one.reason if with_reasons else ""]))
            found.append((_("Referee's adjustment"), f"{names[one.player]}: {signed(exact(one.points))} ({details})"))
    return found


def sections(
    scoreboard: Scoreboard, names: Names, hidden: Collection[int], *, with_cross_tables: bool
) -> list[_Section]:
    def section(ranking: Ranking) -> _Section:
        if (position := ranking.of.game) is None or ranking.of.category:
            return _Section(ranking, [], [])
        crosses = cross_tables(scoreboard, position, names) if with_cross_tables else []
        return _Section(ranking, list(map(_in_parts, crosses)), bracket_sheets(scoreboard.state, position, names))

    return [section(ranking) for ranking in all_rankings(scoreboard, names, hidden=hidden)]


def _in_parts(cross: CrossTable) -> list[CrossTable]:
    most_columns = _MOST_WORDY_COLUMNS if cross.group.stage.rules.has_long_results else _MOST_COLUMNS
    width = ceil(len(cross.headings) / ceil(len(cross.headings) / most_columns))
    return [
        cross._replace(
            headings=cross.headings[start : start + width],
            lines=[line._replace(cells=line.cells[start : start + width]) for line in cross.lines],
        )
        for start in range(0, len(cross.headings), width)
    ]


def podiums(scoreboard: Scoreboard, names: Names, hidden: Collection[int]) -> list[Podium]:
    """Every podium, once the results are final. Beside a general podium a game has only a winner, so it has none."""
    standings = scoreboard.standings
    return [
        podium._replace(title="") if podium.of == GENERAL else podium
        for podium in list_prizes(scoreboard, names, hidden)
        if standings.final and (podium.of.game is None or not standings.has_general)
    ]


def throws_needed(scoreboard: Scoreboard, names: Names, hidden: Collection[int]) -> list[str]:
    in_a_category = {**names, **dict.fromkeys(hidden, _("name hidden"))}
    ties = scoreboard.standings.dice_needed
    return [tie_in_words(scoreboard, tie, in_a_category if tie.category else names) for tie in ties]
