"""Scores an event record: each game's table, the general classification, and the throws still needed."""

from dataclasses import dataclass
from typing import Any, TypeVar

from games.tally import tally
from standings.ties import Parting, Placing, rank
from tournament.record import GameRecord, Player, Record
from tournament.rules import Rules


@dataclass(slots=True, kw_only=True)
class Row:
    player: int
    points: int
    round_wins: int
    place: int | None = None
    shared: bool = False
    parting: Parting | None = None


@dataclass(slots=True, kw_only=True)
class GameRow(Row):
    opponents_points: int
    takes_part: bool
    won: bool = False
    bonus: int = 0

    @property
    def score(self) -> int:
        return self.points + self.bonus


@dataclass(slots=True, kw_only=True)
class GeneralRow(Row):
    games_won: int
    # Positions of games, as in the record.
    counted: list[int]
    dropped: list[int]
    games_played: int
    games_required: int


@dataclass(frozen=True)
class GameTable:
    name: str
    finished: bool
    cancelled: bool
    winner: int | None
    # By start number, in the table's order.
    rows: dict[int, GameRow]
    ties: list[Placing]
    counted_throws: set[int]


@dataclass(frozen=True)
class Tie:
    # A game's position, or None in the general classification.
    game: int | None
    place: int
    players: list[int]
    needed: bool


@dataclass(frozen=True)
class Standings:
    games: list[GameTable]
    general: dict[int, GeneralRow]
    # The ties for which a throw would count now.
    ties: list[Tie]
    # Positions of the general throws that count.
    counted_throws: set[int]
    podium: list[GeneralRow]
    final: bool

    @property
    def dice_needed(self) -> list[Tie]:
        return [tie for tie in self.ties if tie.needed]


AnyRow = TypeVar("AnyRow", bound=Row)


def score(record: Record) -> Standings:
    rules = record.rules
    disqualified = {player.number for player in record.players if player.disqualified}
    tables = [_game_table(game, rules, disqualified) for game in record.games]
    ties = [
        Tie(position, tie.place, tie.players, needed=tie.place == 1)
        for position, table in enumerate(tables)
        for tie in table.ties
    ]
    # The bonuses change the general ties, so general throws wait for every title.
    settled = bool(tables) and all(table.finished for table in tables) and not any(tie.needed for tie in ties)

    rows = {player.number: _general_row(player, tables, rules) for player in record.players}
    classified = {
        number: (row.points, row.games_won, row.round_wins)  # §2.6, §2.7
        for number, row in rows.items()
        if row.games_played >= row.games_required and number not in disqualified
    }
    placings = rank(classified, ("points", "games_won", "round_wins"), record.throws if settled else ())
    if settled:
        ties += [Tie(None, tie.place, tie.players, needed=tie.place <= rules.podium) for tie in _ties(placings)]
    general = _placed(rows, placings)
    podium = [row for row in general.values() if row.place is not None and row.place <= rules.podium]
    final = settled and not any(tie.needed for tie in ties)
    return Standings(tables, general, ties, _counted_throws(placings), podium, final)


def _game_table(game: GameRecord, rules: Rules, disqualified: set[int]) -> GameTable:
    finished = game.is_finished(rules)
    tallies = tally(game, rules)
    withdrawn = set(game.withdrawn)
    rows = {
        player: GameRow(
            player=player,
            points=own.points,
            round_wins=own.round_wins,
            opponents_points=sum([tallies[opponent].points for opponent in own.opponents]),
            takes_part=own.has_played or not (finished or player in withdrawn),
        )
        for player, own in tallies.items()
    }
    criteria = ("points", "round_wins", "opponents_points")[: 3 if rules.opponents_points_break_ties else 2]
    values = {
        player: (row.points, row.round_wins, row.opponents_points)[: len(criteria)]
        for player, row in rows.items()
        if row.takes_part and player not in disqualified
    }
    placings = rank(values, criteria, game.throws if finished else ())
    winner = None
    if finished and placings and len(placings[0].players) == 1:
        winner = placings[0].players[0]
        rows[winner].won, rows[winner].bonus = True, rules.winner_bonus  # §2.3, §3.3
    ties = _ties(placings) if finished else []
    return GameTable(
        game.name, finished, game.cancelled, winner, _placed(rows, placings), ties, _counted_throws(placings)
    )


def _general_row(player: Player, tables: list[GameTable], rules: Rules) -> GeneralRow:
    entered = {index: table.rows[player.number] for index, table in enumerate(tables) if player.number in table.rows}
    own = {index: row for index, row in entered.items() if row.takes_part}
    best_first = sorted(own, key=lambda index: (-own[index].score, not own[index].won, -own[index].round_wins))
    counted, dropped = sorted(best_first[: rules.counted_games]), sorted(best_first[rules.counted_games :])  # §2.5
    tie_breakers = [own[index] for index in (own if rules.dropped_games_break_ties else counted)]
    required = rules.games_required(
        on_offer=sum([not table.cancelled for table in tables]),
        own_cancelled=sum([tables[index].cancelled for index in entered]),
    )
    return GeneralRow(
        player=player.number,
        points=sum([own[index].score for index in counted]),
        games_won=sum([row.won for row in tie_breakers]),
        round_wins=sum([row.round_wins for row in tie_breakers]),
        counted=counted,
        dropped=dropped,
        games_played=len(own),
        games_required=1 if player.exempt else required,
    )


def _ties(placings: list[Placing]) -> list[Placing]:
    return [placing for placing in placings if len(placing.players) > 1]


def _counted_throws(placings: list[Placing]) -> set[int]:
    return {position for placing in placings for position in placing.throws}


def _placed(rows: dict[int, AnyRow], placings: list[Placing]) -> dict[int, AnyRow]:
    for place, players, parting, _throws in placings:
        for player in players:
            row = rows[player]
            row.place, row.shared, row.parting = place, len(players) > 1, parting
    in_order = sorted(rows.values(), key=lambda row: (row.place is None, row.place, -row.points, row.player))
    return {row.player: row for row in in_order}


def standings_document(standings: Standings) -> dict[str, Any]:
    """The public form of the standings, as docs/commands.md describes it."""
    names = [table.name for table in standings.games]
    game_keys = ("place", "player", "points", "bonus", "round_wins", "opponents_points")
    general_keys = ("place", "player", "points", "games_won", "round_wins")
    return {
        "games": [
            {
                "name": table.name,
                "finished": table.finished,
                "winner": table.winner,
                "table": [{key: getattr(row, key) for key in game_keys} for row in table.rows.values()],
            }
            for table in standings.games
        ],
        "general": [
            {key: getattr(row, key) for key in general_keys} | {"dropped": [names[index] for index in row.dropped]}
            for row in standings.general.values()
        ],
        "dice_needed": [
            {"game": None if tie.game is None else names[tie.game], "players": tie.players}
            for tie in standings.dice_needed
        ],
        "final": standings.final,
    }
