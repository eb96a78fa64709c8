"""The general classification, over all the games (§2.4 to §2.7)."""

from games.engine.facts import Player, Record
from games.engine.ranking.levels import Level, by_values
from standings.scoring.best import best_few
from standings.scoring.rows import GameRanking, GeneralRow
from tournament.rules import Rules


def general_rows(record: Record, rankings: list[GameRanking]) -> tuple[dict[int, GeneralRow], list[Level]]:
    """Everyone's row, and the order of those who are classified, before any throw."""
    open_to = [game.category for game in record.games if not game.cancelled]
    rows = {player.number: _row(player, record.rules, rankings, open_to) for player in record.players}
    classified = {
        player.number: (row.points, row.games_won, row.round_wins)  # §2.6, §2.7
        for player in record.players
        if (row := rows[player.number]).games_played >= row.games_required and not player.disqualified
    }
    return rows, by_values(classified, ("points", "games_won", "round_wins"))


def _row(player: Player, rules: Rules, rankings: list[GameRanking], open_to: list[str | None]) -> GeneralRow:
    """Adds up a player's best games. `open_to` has the category, if any, of each game that is not cancelled."""
    entered = {
        index: ranking.rows[player.number] for index, ranking in enumerate(rankings) if player.number in ranking.rows
    }
    own = {index: row for index, row in entered.items() if row.takes_part}
    merits = {index: (row.score, row.won, row.round_wins) for index, row in own.items()}
    counted = sorted(best_few(merits, rules.counted_games))  # §2.5
    tie_breakers = [own[index] for index in (own if rules.dropped_games_break_ties else counted)]
    required = rules.games_required(
        on_offer=sum(map(open_to.count, (None, *player.categories))),
        own_cancelled=sum([rankings[index].cancelled for index in entered]),
    )
    return GeneralRow(
        player=player.number,
        points=sum([own[index].score for index in counted]),
        games_won=sum([row.won for row in tie_breakers]),
        round_wins=sum([row.round_wins for row in tie_breakers]),
        counted=counted,
        dropped=[index for index in own if index not in counted],
        games_played=len(own),
        games_required=1 if player.exempt else required,
    )
