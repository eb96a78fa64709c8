"""Points and tie-breaks beside those of gacrux, FIDE's own checker, on random tournaments."""

import json
import sys
from random import Random

import pytest
from gacrux.tiebreakchecker import tiebreakchecker

from games.engine.record.reading import read_record
from standings.scoring.document import standings_document
from standings.scoring.standings import score

TIE_BREAKS = {
    "buchholz": "BH",
    "buchholz_cut1": "BH/C1",
    "buchholz_median": "BH/M1",
    "sonneborn_berger": "SB",
    "progressive": "PS",
}
POINTS = [
    {"win": 1, "draw": 0.5, "loss": 0, "bye": 1},
    {"win": 1, "draw": 0.5, "loss": 0, "bye": 0.5},
    {"win": 2, "draw": 1, "loss": 0, "bye": 2},
    {"win": 3, "draw": 1, "loss": 0, "bye": 3},
    {"win": 3, "draw": 2, "loss": 1, "bye": 2},
]
# The marks of FIDE's report format, and the points that they pay.
PAYS = {"1": "win", "+": "win", "=": "draw", "H": "draw", "0": "loss", "U": "bye"}


def any_match(chance, a, b):
    winner = chance.choice([a, b])
    results = [{"winner": winner}, {"how": "draw"}, {"winner": winner, "how": "walkover"}, {"how": "both_absent"}]
    return {"a": a, "b": b} | chance.choices(results, [12, 4, 3, 1])[0]


def round_robin(chance, players):
    """Each round's pairs. In an odd field, one player is in none."""
    fixed, *ring = chance.sample(players, len(players)) + [None] * (len(players) % 2)
    for turn in range(len(ring)):
        order = [fixed, *ring[turn:], *ring[:turn]]
        yield [(order[i], order[-1 - i]) for i in range(len(order) // 2) if order[i] and order[-1 - i]]


def any_swiss(chance, players, rules):
    """Some come late, leave early or sit a round out. No pair meets twice."""
    count = chance.randint(3, min(7, len(players) - 1))
    stays = {
        p: chance.choices([range(count), range(1, count), range(chance.randint(1, count))], [6, 1, 1])[0]
        for p in players
    }
    rounds, met = [], set()
    for number in range(count):
        here = [player for player in chance.sample(players, len(players)) if number in stays[player]]
        sitting_out = [player for player in here[4:] if chance.random() < 0.15]
        waiting = [player for player in here if player not in sitting_out]
        round_ = {"matches": [], "requested_byes": {p: chance.choice([0, rules["draw"]]) for p in sitting_out}}
        while waiting:
            a = waiting.pop()
            if b := next((other for other in waiting if frozenset((a, other)) not in met), None):
                waiting.remove(b)
                met.add(frozenset((a, b)))
                round_["matches"].append(any_match(chance, a, b))
            else:
                round_.setdefault("bye", a)
        rounds.append(round_)
    return rounds


def entry(round_, player):
    """The player's opponent, colour and mark in a round."""
    for match in round_["matches"]:
        if player in (match["a"], match["b"]):
            lost, won = {"draw": "==", "walkover": "-+", "both_absent": "--", None: "01"}[match.get("how")]
            opponent, colour = (match["b"], "w") if player == match["a"] else (match["a"], "b")
            return opponent, colour, won if match.get("winner") == player else lost
    return 0, "-", "U" if round_.get("bye") == player else "H" if round_.get("requested_byes", {}).get(player) else "Z"


def report(game):
    """The game in FIDE's report format. With no date in it, gacrux applies its newest rules."""
    rules = game["rules"] | {None: 0}
    symbols = {"W": "win", "D": "draw", "L": "loss", "A": None, "P": "bye"}
    lines = ["162  " + "    ".join(f"{symbol}{rules[name]:4.1f}" for symbol, name in symbols.items())]
    for player in game["players"]:
        entries = [entry(round_, player) for round_ in game["rounds"]]
        points = sum(rules[PAYS.get(mark)] for *_, mark in entries)
        results = "  ".join(f"{opponent:04} {colour} {mark}" for opponent, colour, mark in entries)
        lines.append(f"001 {player:4}".ljust(80) + f"{points:4.1f} {player:4}  {results}")
    return "\n".join(lines) + "\n"


@pytest.fixture
def fides(tmp_path, monkeypatch):
    def values(game):
        source, result = tmp_path / "game.trf", tmp_path / "result.txt"
        source.write_text(report(game))
        system = "-s" if game["rules"]["pairing"] == "swiss" else "-p"
        columns = ["PTS", *(TIE_BREAKS[name] for name in game["rules"]["tie_breaks"])]
        options = ["-i", source, "-o", result, system, "-n", len(game["rounds"]), "-d", "T", "-t", *columns]
        monkeypatch.setattr(sys, "argv", ["gacrux", *map(str, options)])
        assert tiebreakchecker().common_main() == 0, result.read_text()
        _, *rows = (line.split("\t") for line in result.read_text().splitlines())
        return {int(player): list(map(float, numbers)) for player, _rank, *numbers in rows}

    return values


def ours(game):
    record = {"format": 2, "event": "Puchar", "players": [{"number": p} for p in game["players"]], "games": [game]}
    table = standings_document(score(read_record(json.dumps(record).encode())))["games"][0]["table"]
    return {
        row["player"]: [row["points"], *(row["tie_breaks"][name] for name in game["rules"]["tie_breaks"])]
        for row in table
    }


@pytest.mark.parametrize("seed", range(40))
def test_a_swiss_game_agrees_with_fide(fides, seed):
    chance, points = Random(seed), POINTS[seed % len(POINTS)]
    players = list(range(1, chance.randint(8, 16)))
    rounds = any_swiss(chance, players, points)
    rules = points | {"pairing": "swiss", "rounds": len(rounds), "tie_breaks": list(TIE_BREAKS)}
    game = {"name": "Szachy", "players": players, "rules": rules, "rounds": rounds}
    assert ours(game) == fides(game)


@pytest.mark.parametrize("seed", range(20))
def test_an_all_play_all_game_agrees_with_fide(fides, seed):
    chance = Random(seed)
    players = list(range(1, chance.randint(5, 11)))
    rounds = [{"matches": [any_match(chance, *pair) for pair in pairs]} for pairs in round_robin(chance, players)]
    rules = POINTS[seed % len(POINTS)] | {"pairing": "all_play_all", "tie_breaks": list(TIE_BREAKS)}
    game = {"name": "Szachy", "players": players, "rules": rules, "rounds": rounds}
    assert ours(game) == fides(game)
