"""Records for the engine's tests: games in stages, and files with something changed."""

import copy
import json

from msgspec.structs import replace

from games.engine.draw import with_what_comes_next
from games.engine.facts import Throw
from games.engine.formats.base import Obstacle, with_game
from games.engine.record.reading import read_record
from games.engine.record.writing import to_json

GROUPS = {"pairing": "all_play_all", "groups": 2}
BRACKET = {"pairing": "knock_out"}


def staged(count, *stages, seed="lot", teams=(), **game):
    """A record of one game. A stage is given whole, or as its settings alone."""
    numbers = list(range(1, count + 1))
    players = [{"number": n, "team": dict(enumerate(teams, 1)).get(n)} for n in numbers]
    game = {"name": "Dart", "players": numbers, "stages": [s if "rules" in s else {"rules": s} for s in stages], **game}
    document = {"format": 3, "event": "Puchar", "seed": seed, "rules": {"general": False}, "players": players}
    return read_record(json.dumps(document | {"games": [game]}).encode())


def rounds(*results):
    """One match a round, each as its winner and loser, and perhaps their scores."""
    return [
        {"matches": [{"a": a, "b": b, "winner": a, **({"scores": {a: own[0], b: own[1]}} if own else {})}]}
        for a, b, *own in results
    ]


def drawn(record):
    """With what comes next, after a trip through the file."""
    following = with_what_comes_next(record, 0)
    assert not isinstance(following, Obstacle), following
    assert read_record(to_json(following).encode()) == following
    return following


def decided(record, order=sorted):
    """Every open match gets a result. By default the lower number wins."""

    def result(match):
        best_first = order(match.players)
        if match.is_table:
            return replace(match, places={player: place for place, player in enumerate(best_first, 1)})
        return replace(match, winner=best_first[0])

    game = record.games[0]
    played = (replace(r, matches=tuple(result(m) if m.is_open else m for m in r.matches)) for r in game.rounds)
    return with_game(record, 0, stages=game.with_rounds(played).stages)


def thrown(record, *best_first):
    """With a play-off in the present stage."""
    game = record.games[0]
    throw = Throw(how="play_off", scores={player: wins for wins, player in enumerate(reversed(best_first))})
    return with_game(record, 0, stages=game.with_stage(game.reached, throws=(*game.stage.throws, throw)).stages)


def with_values(document, path, **values):
    """The document as a file, with those values at the end of that path of keys."""
    record = place = copy.deepcopy(document)
    for step in path:
        place = place[step]
    place.update(values)
    return json.dumps(record).encode()
