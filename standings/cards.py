"""One player's evening: every round, and the sum that they add up to."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.formats import format_of
from games.formats.bracket import course
from games.round_names import round_name
from games.snapshot import MatchRow
from games.tally import match_points
from games.words import match_note
from standings.columns import GameColumns
from standings.evening import Evening
from standings.place_notes import PlaceNotes
from standings.rows import GENERAL, TEAMS, Classification, GameRow, GeneralRow
from standings.words import Names, title_of
from tournament.forms.points import points_text
from tournament.models import Game
from tournament.points import Exact, exact
from tournament.record import Match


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


class GameCard(NamedTuple):
    game: Game
    row: GameRow
    note: str
    rounds: list[RoundLine]
    dropped: bool
    withdrawn: bool
    has_points: bool = True
    # Each tie-break's name and value, where the game has chosen its own.
    tie_breaks: tuple[tuple[str, str], ...] = ()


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
    other_places: list[_OtherPlace] = field(default_factory=list)
    # The sum's terms are points for places, and not the games' own.
    counts_places: bool = False
    # The round wins of the dropped games, where they are left out of the row's.
    dropped_wins: int = 0


def card(evening: Evening, number: int, names: Names, *, link_matches: bool = False, groups: bool = True) -> Card:
    """A player's results in every game, and their sum. Without `groups` it leaves out their categories and team."""
    general, tables = evening.standings.general.get(number), evening.standings.games
    games = [
        GameCard(
            game=evening.play.games[position],
            row=replace(row, place=_place_in_game(evening, position, row)),
            note=PlaceNotes(evening, Classification(position)).note(row),
            rounds=_rounds(evening, position, number, names, link_matches),
            dropped=general is not None and position in general.dropped,
            withdrawn=number in evening.record.games[position].withdrawn,
            has_points=evening.has_points(position),
            tie_breaks=_tie_breaks(evening, position, row),
        )
        for position, scored in enumerate(tables)
        if (row := scored.rows.get(number))
    ]
    others = _other_places(evening, number) if groups else []
    if general is None:
        return Card(None, "", "", games, others)
    terms, total = [points_text(tables[at].rows[number].score) for at in general.counted], points_text(general.points)
    total = f"{' + '.join(terms)} = {total}" if len(terms) > 1 else total
    counts_places = evening.record.rules.general_place_points is not None
    dropped_wins = sum(own.row.round_wins for own in games if own.row.takes_part) - general.round_wins
    shown = replace(general, place=evening.place_shown(GENERAL, general))
    return Card(shown, PlaceNotes(evening, GENERAL).note(general), total, games, others, counts_places, dropped_wins)


def _place_in_game(evening: Evening, position: int, row: GameRow) -> int | None:
    return None if _is_still_in(evening, position, row) else evening.place_shown(Classification(position), row)


def _is_still_in(evening: Evening, position: int, row: GameRow) -> bool:
    """Whether they have a match of the finals to come, so that their place says nothing yet."""
    finals = evening.record.games[position].finals
    return finals is not None and row.player in course(finals, evening.play.rules[position]).awaited


def _tie_breaks(evening: Evening, position: int, row: GameRow) -> tuple[tuple[str, str], ...]:
    labels = [column.label for column in GameColumns(evening, position).explained if column.short]
    return tuple(zip(labels, map(points_text, row.tie_breaks.values()), strict=False))


def _other_places(evening: Evening, number: int) -> list[_OtherPlace]:
    standings, team = evening.standings, evening.play.people[number].team
    shown = standings.classifications if evening.play.people[number].categories else []
    categories = [(of, standings.rows(of).get(number)) for of in shown if of.category]
    found = [
        _OtherPlace(title_of(evening, of), evening.place_shown(of, row), row.shared) for of, row in categories if row
    ]
    teams = [row for row in standings.teams if row.name == team]
    return found + [
        _OtherPlace(f"{title_of(evening, TEAMS)} – {row.name}", evening.place_shown(TEAMS, row), row.shared)
        for row in teams
    ]


def _rounds(evening: Evening, position: int, player: int, names: Names, link_matches: bool) -> list[RoundLine]:
    game, rules = evening.record.games[position], evening.play.rules[position]
    own = {match.round: match for match in evening.play.matches_by_player.get(player, ()) if match.game == position}
    slots = course(game.finals, rules).slots if game.finals else []
    has_free_pass = any(slot.players == (player,) for slot in slots)
    lines, language = [], get_language()
    for number, round_ in enumerate(game.all_rounds, 1):
        if match := own.get(number):
            lines.append(_match_line(evening, match, player, names, link_matches, language))
        elif number > len(game.rounds):
            if has_free_pass and number == len(game.rounds) + 1:
                lines.append(RoundLine(number, "", _("free pass"), None, stage=round_name(game, rules, number)))
        elif round_.bye == player:
            lines.append(RoundLine(number, "", _("bye"), exact(rules.bye)))
        elif player in round_.requested_byes:
            lines.append(RoundLine(number, "", _("sat out on request"), exact(round_.requested_byes[player])))
        elif format_of(rules).fixed_opponents:
            lines.append(RoundLine(number, "", _("a round of rest"), None))
        else:
            lines.append(RoundLine(number, "", _("not in the draw"), 0))
    return lines


def _match_line(
    evening: Evening, match: MatchRow, player: int, names: Names, is_linked: bool, language: str
) -> RoundLine:
    facts, game, rules = match.facts, evening.record.games[match.game], evening.play.rules[match.game]
    side = ""
    if facts.is_table:
        side = _("seat %(seat)s") % {"seat": facts.players.index(player) + 1}
    elif rules.sides:
        side = evening.play.games[match.game].side(facts.players.index(player) + 1)
    return RoundLine(
        number=match.round,
        opponent=", ".join(names[other] for other in facts.opponents(player)),
        result=_result_and_note(match, player, language),
        points=None if facts.is_open or match.finals else match_points(facts, player, rules),
        address=reverse("match", args=[evening.play.event.slug, match.pk]) + f"?card={player}" if is_linked else "",
        stage=round_name(game, rules, match.round, third_place=facts.third_place) if match.finals else "",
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
        return (
            _("%(place)s, score %(score)d") % {"place": place, "score": match.score(player)} if match.scores else place
        )
    if match.winner is None and match.how != "draw":
        return ""
    verdict = _("a draw") if match.winner is None else _("won") if match.won(player) else _("lost")
    scores = ":".join(str(match.score(one)) for one in (player, *match.opponents(player)))
    return f"{verdict} {scores}" if match.scores else verdict
