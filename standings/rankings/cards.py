"""One player's evening: every round, and the sum that they add up to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from games.engine.facts import Match
from games.engine.ranking.tally import match_points
from games.engine.ranking.tie_breaks.results import Results, Turn
from games.engine.stages import awaited
from games.outcomes import scores_text
from games.round_names import round_name, round_name_of
from games.state import MatchRow
from games.words import match_note
from standings.rankings.columns import chosen_tie_breaks
from standings.rankings.place_notes import PlaceNotes
from standings.scoreboard import Scoreboard
from standings.scoring.rows import GENERAL, TEAMS, Classification, GameRow, GeneralRow
from standings.stage_groups import Fate, Group, fates, groups_in, is_split
from standings.words import Names, prizes_won, title_of
from tournament.models import Game
from tournament.points import Exact
from tournament.web.point_fields import points_text


class RoundLine(NamedTuple):
    number: int
    # At a table, all the others.
    opponent: str
    result: str
    # None while the match is open, and in the finals.
    points: Exact | None
    address: str = ""
    # The name of a round of the finals.
    stage: str = ""
    # Who starts, or the seat at a table.
    side: str = ""


class _GroupPlace(NamedTuple):
    title: str
    place: int | None
    points: Exact
    note: str
    # Whether they went on from it, in words. Blank until that is known.
    verdict: str


class GameCard(NamedTuple):
    game: Game
    row: GameRow
    note: str
    rounds: list[RoundLine]
    dropped: bool
    withdrawn: bool
    has_points: bool
    # Each tie-break's name and value, where the game has chosen its own.
    tie_breaks: tuple[tuple[str, str], ...]
    # Their group in each stage of rounds, where the game's ranking does not say it all.
    in_groups: list[_GroupPlace]


class _OtherPlace(NamedTuple):
    """A place in a category, or that of the player's team."""

    title: str
    place: int | None
    shared: bool


@dataclass
class Card:
    # None where the event has no general classification.
    row: GeneralRow | None
    note: str
    # As in "10 + 14 + 9 = 33".
    sum: str
    games: list[GameCard]
    other_places: list[_OtherPlace]
    # The sum's terms are points for places, and not the games' own.
    counts_places: bool = False
    # The round wins of the dropped games, where they are left out of the row's.
    dropped_wins: int = 0
    prizes: Sequence[str] = ()


def card(scoreboard: Scoreboard, number: int, names: Names, *, groups: bool, link_matches: bool = False) -> Card:
    """A player's results in every game, and their sum. Without `groups` it leaves out their categories and team."""
    general, rankings = scoreboard.standings.general.get(number), scoreboard.standings.games
    games = [
        GameCard(
            game=scoreboard.state.games[position],
            row=replace(row, place=_place_in_game(scoreboard, position, row)),
            note=PlaceNotes(scoreboard, Classification(position)).note(row),
            rounds=_rounds(scoreboard, position, number, names, link_matches),
            dropped=general is not None and position in general.dropped,
            withdrawn=number in scoreboard.record.games[position].withdrawn,
            has_points=scoreboard.has_points(position),
            tie_breaks=_tie_breaks(scoreboard, position, row),
            in_groups=_in_groups(scoreboard, position, number),
        )
        for position, ranking in enumerate(rankings)
        if (row := ranking.rows.get(number))
    ]
    others = _other_places(scoreboard, number) if groups else []
    prizes = prizes_won(scoreboard, number) if groups else []
    if general is None:
        return Card(None, "", "", games, others, prizes=prizes)
    terms, total = [points_text(rankings[at].rows[number].score) for at in general.counted], points_text(general.points)
    total = f"{' + '.join(terms)} = {total}" if len(terms) > 1 else total
    counts_places = scoreboard.record.rules.general_place_points is not None
    dropped_wins = sum(own.row.round_wins for own in games if own.row.takes_part) - general.round_wins
    shown = replace(general, place=scoreboard.place_shown(GENERAL, general))
    note = PlaceNotes(scoreboard, GENERAL).note(general)
    return Card(shown, note, total, games, others, counts_places, dropped_wins, prizes)


def _place_in_game(scoreboard: Scoreboard, position: int, row: GameRow) -> int | None:
    """None while they have a match of the finals to come, since their place says nothing yet."""
    game = scoreboard.record.games[position]
    if row.player in awaited(game):
        return None
    if is_split(game) and not (game.stage.is_seeded or scoreboard.standings.games[position].finished):
        is_out = row.player not in game.stage.entrants or fates(scoreboard, position).get(row.player) is Fate.OUT
        return row.place if is_out and game.begun else None
    return scoreboard.place_shown(Classification(position), row)


def _in_groups(scoreboard: Scoreboard, position: int, player: int) -> list[_GroupPlace]:
    notes = PlaceNotes(scoreboard, Classification(position))
    return [
        _GroupPlace(
            group.title,
            group.place_shown(row),
            row.points,
            notes.in_group(group, row),
            _verdict(scoreboard, position, group, player),
        )
        for group in groups_in(scoreboard, position)
        if group.title and (row := group.rows.get(player))
    ]


def _verdict(scoreboard: Scoreboard, position: int, group: Group, player: int) -> str:
    game, fate = scoreboard.record.games[position], fates(scoreboard, position).get(player)
    if group.stage_index < game.reached:
        fate = Fate.THROUGH if player in game.stages[group.stage_index + 1].entrants else Fate.OUT
    words = {
        Fate.THROUGH: pgettext("to the next stage", "through"),
        Fate.UNDECIDED: _("waiting for a throw"),
        Fate.OUT: pgettext("to the next stage", "not through"),
    }
    return words[fate] if fate else ""


def _tie_breaks(scoreboard: Scoreboard, position: int, row: GameRow) -> tuple[tuple[str, str], ...]:
    labels = [column.label for column in chosen_tie_breaks(scoreboard, position) if column.short]
    return tuple(zip(labels, map(points_text, row.tie_breaks.values()), strict=False))


def _other_places(scoreboard: Scoreboard, number: int) -> list[_OtherPlace]:
    standings, person = scoreboard.standings, scoreboard.state.people[number]
    in_categories = [
        _OtherPlace(title_of(scoreboard, of), scoreboard.place_shown(of, row), row.shared)
        for of in standings.classifications
        if of.category in person.categories and (row := standings.rows(of).get(number))
    ]
    return in_categories + [
        _OtherPlace(f"{title_of(scoreboard, TEAMS)} – {team.name}", scoreboard.place_shown(TEAMS, team), team.shared)
        for team in standings.teams
        if team.name == person.team
    ]


def _rounds(scoreboard: Scoreboard, position: int, player: int, names: Names, link_matches: bool) -> list[RoundLine]:
    game, language = scoreboard.record.games[position], get_language()
    lines = {
        number: _line_without_a_match(number, turn, group.results)
        for group in groups_in(scoreboard, position)
        for number, turn in zip(group.round_numbers, group.results.turns.get(player, ()), strict=False)
        if not (turn.match or turn.undrawn)
    }
    bracket = scoreboard.state.brackets[position]
    if game.stage.rounds and bracket and any(slot.players == (player,) for slot in bracket.slots):
        first = game.rounds_before + 1
        lines[first] = RoundLine(first, "", _("free pass"), None, stage=round_name(game, first))
    for match in scoreboard.state.matches_by_player.get(player, ()):
        if match.game == position:
            lines[match.round] = _match_line(scoreboard, match, player, names, link_matches, language)
    return [lines[number] for number in sorted(lines)]


def _line_without_a_match(number: int, turn: Turn, results: Results) -> RoundLine:
    if turn.requested:
        return RoundLine(number, "", _("sat out on request"), turn.paid)
    if turn.missed and results.fixed_opponents:
        return RoundLine(number, "", _("a round of rest"), None)
    return RoundLine(number, "", _("not in the draw") if turn.missed else _("bye"), turn.paid)


def _match_line(
    scoreboard: Scoreboard, match: MatchRow, player: int, names: Names, is_linked: bool, language: str
) -> RoundLine:
    facts, game, rules = match.facts, scoreboard.record.games[match.game], scoreboard.state.rules_in(match)
    is_annulled = not set(facts.players).isdisjoint(game.stages[match.stage].annulled)
    side = ""
    if facts.is_table:
        side = _("seat %(seat)s") % {"seat": facts.players.index(player) + 1}
    elif rules.sides:
        side = scoreboard.state.games[match.game].side(facts.players.index(player) + 1)
    return RoundLine(
        number=match.round,
        opponent=", ".join(names[other] for other in facts.opponents(player)),
        result=_("annulled") if is_annulled else _result_and_note(match, player, language),
        points=None if facts.is_open or match.in_bracket or is_annulled else match_points(facts, player, rules),
        address=reverse("match", args=[scoreboard.state.event.slug, match.pk]) + f"?card={player}" if is_linked else "",
        stage=round_name_of(scoreboard.state, match) if match.in_bracket else "",
        side=side,
    )


@lru_cache(maxsize=8192)
def _result_and_note(match: MatchRow, player: int, language: str) -> str:
    """Kept, since every player's page is made again after each result."""
    note = "" if match.facts.how == "played" else match_note(match)
    return ", ".join(filter(None, (_own_result(match.facts, player), note)))


def _own_result(match: Match, player: int) -> str:
    if match.places is not None:
        if player not in match.places:
            return _("did not play")
        place = _("place %(place)s") % {"place": match.places[player]}
        score = points_text(match.score(player))
        return _("%(place)s, score %(score)s") % {"place": place, "score": score} if match.scores else place
    if match.winner is None and match.how != "draw":
        return ""
    verdict = _("a draw") if match.winner is None else _("won") if match.won(player) else _("lost")
    scores = scores_text(match, player)
    return f"{verdict} {scores}" if match.scores else verdict
