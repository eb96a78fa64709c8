"""One player's evening: every round, and the sum that they add up to."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from games.engine.facts import Match
from games.engine.ranking.tally import match_points
from games.engine.ranking.tie_breaks.results import Results, Turn
from games.outcomes import scores_text
from games.state import EventState, MatchRow
from games.words import match_note, round_name, round_name_of, seat_in_words
from standings.rankings.columns import chosen_tie_breaks
from standings.rankings.place_notes import PlaceNotes
from standings.scoreboard import Scoreboard
from standings.scored_game import Fate, Group, ScoredGame
from standings.scoring.rows import GENERAL, TEAMS, GameRow
from standings.words import Names, prizes_won, title_of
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


class GameCard:
    def __init__(self, scoreboard: Scoreboard, game: ScoredGame, player: int, names: Names, is_linked: bool) -> None:
        row, general = game.ranking.rows[player], scoreboard.standings.general.get(player)
        notes = PlaceNotes(scoreboard, game.of)
        self.game, self.has_points = game.stored, game.has_points
        self.row, self.note = replace(row, place=_place_in_game(scoreboard, game, row)), notes.note(row)
        self.rounds = _rounds(scoreboard.state, game, player, names, is_linked)
        self.dropped = general is not None and game.position in general.dropped
        self.withdrawn = player in game.played.withdrawn
        # Each tie-break's name and value, where the game has chosen its own.
        labels = [column.label for column in chosen_tie_breaks(game) if column.short]
        self.tie_breaks = tuple(zip(labels, map(points_text, row.tie_breaks.values()), strict=False))
        # Their group in each stage of rounds, where the game's ranking does not say it all.
        self.in_groups = [
            _GroupPlace(
                one.title, one.place_shown(own), own.points, notes.in_group(one, own), _verdict(game, one, player)
            )
            for one in game.groups
            if game.is_split and (own := one.rows.get(player))
        ]


class _OtherPlace(NamedTuple):
    """A place in a category, or that of the player's team."""

    title: str
    place: int | None
    shared: bool


class Card:
    """A player's results in every game, and their sum. `memberships` adds their categories and team."""

    def __init__(
        self, scoreboard: Scoreboard, player: int, names: Names, *, memberships: bool, link_matches: bool = False
    ) -> None:
        entered = (game for game in scoreboard.games if player in game.ranking.rows)
        self.games = [GameCard(scoreboard, game, player, names, link_matches) for game in entered]
        self.other_places = _other_places(scoreboard, player) if memberships else []
        self.prizes = prizes_won(scoreboard, player) if memberships else []
        rules = scoreboard.record.rules
        # The sum's terms are points for places, and not the games' own.
        self.counts_places = rules.general and rules.general_place_points is not None
        # None where the event has no general classification. All that follows is about that.
        self.row = row = scoreboard.standings.general.get(player)
        if row is None:
            return
        self.row = replace(row, place=scoreboard.place_shown(GENERAL, row))
        self.note = PlaceNotes(scoreboard, GENERAL).note(row)
        terms = [points_text(scoreboard.standings.games[at].rows[player].score) for at in row.counted]
        # As in "10 + 14 + 9 = 33".
        self.sum = (f"{' + '.join(terms)} = " if terms[1:] else "") + points_text(row.points)
        # The round wins of the dropped games, where they are left out of the row's.
        self.dropped_wins = sum(own.row.round_wins for own in self.games if own.row.takes_part) - row.round_wins


def _place_in_game(scoreboard: Scoreboard, game: ScoredGame, row: GameRow) -> int | None:
    """None while they have a match of the finals to come, since their place says nothing yet."""
    if row.player in scoreboard.state.awaited[game.position]:
        return None
    if game.is_split and not (game.played.stage.is_seeded or game.ranking.finished):
        is_out = row.player not in game.played.stage.entrants or game.fates.get(row.player) is Fate.OUT
        return row.place if is_out and game.played.begun else None
    return scoreboard.place_shown(game.of, row)


def _verdict(game: ScoredGame, group: Group, player: int) -> str:
    fate = game.fates.get(player)
    if group.stage_index < game.played.reached:
        fate = Fate.THROUGH if player in game.played.stages[group.stage_index + 1].entrants else Fate.OUT
    words = {
        Fate.THROUGH: pgettext("to the next stage", "through"),
        Fate.UNDECIDED: _("waiting for a throw"),
        Fate.OUT: pgettext("to the next stage", "not through"),
    }
    return words[fate] if fate else ""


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


def _rounds(state: EventState, game: ScoredGame, player: int, names: Names, is_linked: bool) -> list[RoundLine]:
    played, bracket, language = game.played, state.brackets[game.position], get_language()
    matches = {match.round: match for match in state.matches_by_player.get(player, ()) if match.game == game.position}
    lines = {
        number: _line_without_a_match(number, turn, group.results)
        for group in game.groups
        # Turns are worked out for the whole group, and most players have a match in every round.
        if not all(number in matches for number in group.round_numbers)
        for number, turn in zip(group.round_numbers, group.results.turns.get(player, ()), strict=False)
        if not (turn.match or turn.undrawn)
    }
    if played.stage.rounds and bracket and player in bracket.free_passes:
        first = played.rounds_before + 1
        lines[first] = RoundLine(first, "", _("free pass"), None, stage=round_name(played, first))
    for number, match in matches.items():
        lines[number] = _match_line(state, match, player, names, is_linked, language)
    return [lines[number] for number in sorted(lines)]


def _line_without_a_match(number: int, turn: Turn, results: Results) -> RoundLine:
    if turn.requested:
        return RoundLine(number, "", _("sat out on request"), turn.paid)
    if turn.missed and results.fixed_opponents:
        return RoundLine(number, "", _("a round of rest"), None)
    return RoundLine(number, "", _("not in the draw") if turn.missed else _("bye"), turn.paid)


def _match_line(
    state: EventState, match: MatchRow, player: int, names: Names, linked: bool, language: str
) -> RoundLine:
    facts, game, rules = match.facts, state.record.games[match.game], state.rules_in(match)
    is_annulled = not set(facts.players).isdisjoint(game.stages[match.stage].annulled)
    return RoundLine(
        number=match.round,
        opponent=", ".join(names[other] for other in facts.opponents(player)),
        result=_("annulled") if is_annulled else _result_and_note(match, player, language),
        points=None if facts.is_open or match.in_bracket or is_annulled else match_points(facts, player, rules),
        address=reverse("match", args=[state.event.slug, match.pk]) + f"?card={player}" if linked else "",
        stage=round_name_of(state, match) if match.in_bracket else "",
        side=seat_in_words(state, match, facts.players.index(player) + 1),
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
