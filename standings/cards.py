"""One player's evening: every round, and the sum that they add up to."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from games.tally import match_points
from games.words import match_note
from standings.evening import Evening
from standings.scoring import GameRow, GeneralRow
from standings.tables import Names, place_note
from tournament.models import Game


class RoundLine(NamedTuple):
    number: int
    opponent: str
    result: str
    points: int | None
    address: str = ""


class GameCard(NamedTuple):
    game: Game
    row: GameRow
    note: str
    rounds: list[RoundLine]
    dropped: bool
    withdrawn: bool


@dataclass
class Card:
    row: GeneralRow
    note: str
    # As in "10 + 14 + 9 = 33".
    sum: str
    games: list[GameCard]


def card(evening: Evening, number: int, names: Names, *, link_matches: bool = False) -> Card:
    general, tables = evening.standings.general[number], evening.standings.games
    games = [
        GameCard(
            game=evening.play.games[position],
            row=row,
            note=place_note(evening, row),
            rounds=_rounds(evening, position, number, names, link_matches),
            dropped=position in general.dropped,
            withdrawn=number in evening.record.games[position].withdrawn,
        )
        for position, scored in enumerate(tables)
        if (row := scored.rows.get(number))
    ]
    terms = [str(tables[position].rows[number].score) for position in general.counted]
    total = f"{' + '.join(terms)} = {general.points}" if len(terms) > 1 else str(general.points)
    return Card(general, place_note(evening, general), total, games)


def _rounds(evening: Evening, position: int, player: int, names: Names, link_matches: bool) -> list[RoundLine]:
    rules = evening.record.rules
    own = {match.round: match for match in evening.play.matches_by_player.get(player, ()) if match.game == position}
    lines = []
    for number, round_ in enumerate(evening.record.games[position].rounds, 1):
        if match := own.get(number):
            facts = match.facts
            verdict = "" if facts.winner is None else _("won") if facts.winner == player else _("lost")
            result = ", ".join(filter(None, (verdict, match_note(match))))
            points = None if facts.is_open else match_points(facts, player, rules)
            address = (
                reverse("match", args=[evening.play.event.slug, match.pk]) + f"?card={player}" if link_matches else ""
            )
            lines.append(RoundLine(number, names[facts.a + facts.b - player], result, points, address))
        elif round_.bye == player:
            lines.append(RoundLine(number, "", _("bye"), rules.bye))
        else:
            lines.append(RoundLine(number, "", _("not in the draw"), 0))
    return lines
