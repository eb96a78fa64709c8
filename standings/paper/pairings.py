"""A round's pairings for the wall, so with the names that the public sees."""

from dataclasses import dataclass
from typing import NamedTuple

from games.draw import repeats
from games.hall import Pairing, pairings
from games.pairing import BYE
from games.services.pairs import current_round
from standings.public import PublicView
from tournament.models import Game


class Side(NamedTuple):
    number: int
    name: str
    won: bool = False


class Pair(NamedTuple):
    pairing: Pairing
    first: Side
    second: Side
    # How it was decided. Blank for an ordinary win, and while the tables are held back.
    note: str


class Entry(NamedTuple):
    player: Side
    # Both are None for the bye.
    opponent: Side | None
    pair: Pair | None


@dataclass
class RoundSheet:
    game: Game
    number: int
    by_board: list[Pair]
    by_name: list[Entry]
    bye: Side | None
    second_bye: bool


def current_sheets(public: PublicView) -> list[RoundSheet]:
    """The round that each game is playing, or played last."""
    games = enumerate(public.evening.record.games)
    return [round_sheet(public, position, current_round(game)) for position, game in games if game.rounds]


def round_sheet(public: PublicView, position: int, number: int) -> RoundSheet:
    play = public.evening.play
    played = play.record.games[position]
    matches = [match for match in play.matches if match.round == number]
    matches.sort(key=lambda match: (not match.facts.is_open, not match.board, match.board))
    pairs = [_pair(public, pairing) for pairing in pairings(play, position, matches)]
    entries = {
        own.number: Entry(own, other, pair)
        for pair in pairs
        for own, other in ((pair.first, pair.second), (pair.second, pair.first))
    }
    holder = played.rounds[number - 1].bye
    bye = Side(holder, public.names[holder]) if holder else None
    if bye:
        entries[bye.number] = Entry(bye, None, None)
    by_name = [entries[player] for player in public.alphabetical() if player in entries]
    return RoundSheet(play.games[position], number, pairs, by_name, bye, (number, (BYE, holder)) in repeats(played))


def _pair(public: PublicView, pairing: Pairing) -> Pair:
    facts = pairing.match.facts
    has_result = not (facts.is_open or public.held_back)
    first, second = (Side(n, public.names[n], has_result and facts.winner == n) for n in (facts.a, facts.b))
    return Pair(pairing, first, second, pairing.note if has_result else "")
