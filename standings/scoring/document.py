"""The public form of the standings, as docs/commands.md describes it."""

from typing import Any

from games.engine.facts import FORMAT, FORMAT_OF_STAGES
from standings.scoring.rows import GameRanking, GameRow, StageRanking, Tie
from standings.scoring.standings import Standings
from tournament.points import as_number

_Json = dict[str, Any]


def standings_document(standings: Standings) -> _Json:
    version = standings.record_format
    names: dict[int | None, str] = {at: ranking.name for at, ranking in enumerate(standings.games)}
    document: _Json = {
        "games": [_game(ranking, version) for ranking in standings.games],
        "general": [
            _written(row, "place", "player", "points", "games_won", "round_wins")
            | {"dropped": [names[index] for index in row.dropped]}
            for row in standings.general.values()
        ],
    }
    if version > FORMAT:
        document["categories"] = [
            {
                "name": ranking.name,
                "game": names.get(ranking.game),
                "table": [_written(row, "place", "player") for row in ranking.rows.values()],
            }
            for ranking in standings.categories
        ]
        document["teams"] = [_written(row, "place", "name", "points") for row in standings.teams]
    return document | {"dice_needed": [_tie(tie, standings) for tie in standings.dice_needed], "final": standings.final}


def _written(row: object, *keys: str) -> _Json:
    return {key: as_number(getattr(row, key)) if "points" in key else getattr(row, key) for key in keys}


def _game(ranking: GameRanking, version: int) -> _Json:
    def written(row: GameRow) -> _Json:
        values = {"tie_breaks": {name: as_number(v) for name, v in row.tie_breaks.items()}} if version > FORMAT else {}
        return _written(row, "place", "player", "points", "bonus", "round_wins", "opponents_points") | values

    def stage(own: StageRanking) -> _Json:
        groups = [{"name": group.name, "table": list(map(written, group.rows.values()))} for group in own.groups]
        return {"finished": own.is_over} | ({"groups": groups} if groups else {})

    game = _written(ranking, "name", "finished", "winner") | {"table": list(map(written, ranking.rows.values()))}
    return game | ({"stages": list(map(stage, ranking.stages))} if version >= FORMAT_OF_STAGES else {})


def _tie(tie: Tie, standings: Standings) -> _Json:
    """In format 3 every game is written in stages, whether or not it is stored so."""
    game = None if tie.game is None else standings.games[tie.game].results.game
    category = {"category": tie.category} if tie.category else {}
    stage = {"stage": game.reached + 1} if game and standings.record_format >= FORMAT_OF_STAGES else {}
    return {"game": game and game.name, **category, **stage, "players": tie.players}
