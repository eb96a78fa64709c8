"""The protocol: the rankings, the podiums, the settings in force, and the organiser's decisions."""

from math import ceil
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import yesno
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.engine.facts import FORMAT
from games.engine.formats import applies, format_of
from registration.privacy.headcount import headcount
from standings.prizes.listing import list_prizes
from standings.publishing.names import is_for_publishing, who_is_named
from standings.rankings.bracket import Bracket, bracket_sheets
from standings.rankings.cross_table import CrossTable, cross_tables
from standings.rankings.lines import Ranking, all_rankings
from standings.rankings.place_notes import signed
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.scoring.rows import GENERAL
from standings.words import Names, names_in, tie_in_words
from tournament.models import Event
from tournament.points import exact
from tournament.rules import RULE_NAMES, SETTINGS
from tournament.web.access import StaffRequest, for_organiser

# A cross-table's columns that fit across a sheet: with scores or at tables each holds more.
_MOST_COLUMNS, _MOST_WORDY_COLUMNS = 14, 12


class _Section(NamedTuple):
    """A ranking, and under a game's own the matches that it comes from."""

    ranking: Ranking
    # Each group's, in as many parts as its columns need.
    cross: list[list[CrossTable]]
    finals: list[Bracket]


def _settings_in_force(event: Event) -> list[tuple[str, str]]:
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


def _decisions(scoreboard: Scoreboard, names: Names, *, with_reasons: bool) -> list[tuple[str, str]]:
    """Each kind of decision that was taken, and whom or what it concerns."""
    people, games = scoreboard.state.people, scoreboard.games
    exempt = [name for number, name in names.items() if people[number].exempt and scoreboard.standings.has_general]
    kinds = {
        _("Games cancelled"): [game.label for game in games if game.played.cancelled],
        _("Games ended early"): [game.label for game in games if game.played.ended and not game.played.cancelled],
        _("Admitted with fewer games"): exempt,
        _("Disqualifications"): [name for number, name in names.items() if people[number].disqualified],
        _("Left early, results annulled"): [
            f"{names[player]} ({game.label})" for game in games for s in game.played.stages for player in s.annulled
        ],
    }
    found = [(kind, ", ".join(concerned)) for kind, concerned in kinds.items() if concerned]
    for one in scoreboard.state.adjustments:
        if not one.struck_out:
            game = games[one.game]
            stage = _("stage %(number)d") % {"number": one.stage + 1} if game.is_split else ""
            details = ", ".join(filter(None, [game.label, stage, one.reason if with_reasons else ""]))
            found.append((_("Referee's adjustment"), f"{names[one.player]}: {signed(exact(one.points))} ({details})"))
    return found


def _section(scoreboard: Scoreboard, ranking: Ranking, names: Names, *, with_cross_tables: bool) -> _Section:
    if not (game := ranking.whole_game):
        return _Section(ranking, [], [])
    crosses = cross_tables(game, names) if with_cross_tables else []
    return _Section(ranking, list(map(_in_parts, crosses)), bracket_sheets(scoreboard.state, game.position, names))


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


@for_organiser
def protocol(request: StaffRequest, event: Event) -> HttpResponse:
    scoreboard, publishing = read_scoreboard(event), is_for_publishing(request)
    standings, games = scoreboard.standings, scoreboard.games
    names, hidden, lineups = who_is_named(scoreboard, for_publishing=publishing)
    # The original evening's rankings say enough, and its protocol stays short unless more is asked for.
    crossed = request.GET.get("cross", "no" if scoreboard.record.format == FORMAT else "yes") == "yes"
    rankings = all_rankings(scoreboard, names, hidden=hidden)
    winners = [(game.stored, names[game.ranking.winner]) for game in games if game.ranking.winner]
    context = {
        "publishing": publishing,
        "crossed": crossed,
        "final": standings.final,
        "unfinished": [game.label for game in games if not game.ranking.finished],
        "needed": [
            tie_in_words(scoreboard, t, names_in(t.classification, names, hidden)) for t in standings.dice_needed
        ],
        "games": scoreboard.state.games,
        "has_rounds": any(game.scored_rounds for game in scoreboard.record.games),
        "draws_pairs": any(format_of(s.rules).chooses_pairs for game in scoreboard.record.games for s in game.stages),
        "people": len(names),
        "lineups": [(number, names[number], members) for number, members in lineups.items()],
        "heads": headcount(event).people if lineups else 0,
        "matches": len(scoreboard.state.matches) - len(scoreboard.state.open_matches),
        # Beside a general podium a game has only a winner, so it has none.
        "podiums": [
            podium._replace(title="") if podium.of == GENERAL else podium
            for podium in list_prizes(scoreboard, names, hidden)
            if standings.final and (podium.of.game is None or not standings.has_general)
        ],
        "winners": winners if standings.has_general else [],
        "sections": [_section(scoreboard, ranking, names, with_cross_tables=crossed) for ranking in rankings],
        "throws": [(one.title, line) for one in rankings for line in one.throws if line.counts or not publishing],
        "settings": _settings_in_force(event),
        "decisions": _decisions(scoreboard, names, with_reasons=not publishing),
    }
    return render(request, "standings/printouts/protocol.html", context)
