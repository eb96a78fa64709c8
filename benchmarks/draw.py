"""The speed of the draw and the seating, beside rustworkx on the full graph and py4swiss, if that is installed."""

import tempfile
from collections.abc import Callable, Iterable
from importlib import import_module
from importlib.util import find_spec
from itertools import combinations
from pathlib import Path
from random import Random
from time import process_time
from timeit import Timer

import rustworkx
from msgspec.structs import replace

from benchmarks.scratch import spread
from games.engine.draw import next_draw, with_draw, with_next_round
from games.engine.facts import GameRecord, Match, Player, Record, Round, Throw, stages_for
from games.engine.formats.base import with_game, with_rounds
from games.engine.pairing import BYE, Field, Pair, pair_field, with_sides
from games.engine.ranking.tally import tally
from games.engine.seating.tables import seat_by_lots
from tournament.rules import Rules, StageSettings


def main() -> None:
    def report(work: str, seconds: Iterable[float]) -> None:
        print(f"| {work} | {spread([1000 * each for each in seconds])} |")

    print("| Draw | Processor time |\n|---|---|")
    ours, theirs = zip(*map(_beside_the_full_graph, range(10)), strict=True)
    report("Round 4 of 1,001 players, in ten events", ours)
    report("The same optimum, by rustworkx on the full graph", theirs)
    for size in (41, 201):
        records = [_played(size, rounds=3, seed=seed) for seed in range(3)]
        report(f"Round 4 of {size}, in three events", map(_draw_seconds, records))
        if find_spec("py4swiss"):
            report("The same by py4swiss, which solves the harder FIDE problem", map(_py4swiss, records))
    events = (_played(201, rounds=8, seed=seed, leaving=2) for seed in range(10))
    report("Round 9 of 201 with 16 withdrawn, in ten events", map(_draw_seconds, events))
    events = (_played(5000, rounds=19, seed=seed, leaving=20) for seed in range(3))
    report("Round 20 of 5,000 with 380 withdrawn, in three events", map(_draw_seconds, events))
    for size in (40, 500, 1001, 5000):
        report(f"Each of nine rounds with sides, {size:,} players", _with_sides(size, 9))
    for size, teams in ((200, 200), (200, 2), (5000, 500)):
        work = f"Each of six rounds at tables of four by lots, {size:,} players in {teams} teams"
        report(work, _at_tables(size, teams, rounds=6))
    groups, bracket = zip(*map(_groups_and_bracket, range(3)), strict=True)
    report("256 players in 64 groups, in three events", groups)
    report("Their bracket of 128, with group-mates apart", bracket)


def _groups_and_bracket(seed: int) -> tuple[float, float]:
    chance, numbers = Random(seed), tuple(range(1, 257))
    own = StageSettings(pairing="all_play_all", groups=64), StageSettings(pairing="knock_out", field=128)
    game = GameRecord("game", numbers, stages_for(Rules(), own))
    undrawn = Record(event=f"benchmark {seed}", rules=Rules(), players=tuple(map(Player, numbers)), games=(game,))

    def drawn(record: Record) -> Record:
        return with_draw(record, 0, next_draw(record, record.games[0]))

    game = drawn(undrawn).games[0]
    results = (Round(tuple(Match(m.players, chance.choice(m.pair)) for m in round_.matches)) for round_ in game.rounds)
    throws = (Throw(how="play_off", scores={number: number for number in numbers}),)
    played = with_game(undrawn, 0, stages=game.with_rounds(results).with_stage(0, throws=throws).stages)
    return _seconds(lambda: drawn(undrawn)), _seconds(lambda: drawn(played))


def _with_sides(size: int, rounds: int) -> list[float]:
    """Each round of a Swiss game in which a win pays 2 and a draw 1."""
    chance, points = Random(0), dict.fromkeys(range(1, size + 1), 0)
    sides: dict[int, list[bool]] = {player: [] for player in points}
    met: set[Pair] = set()
    times = []
    for number in range(1, rounds + 1):
        field = Field(points, met, {}, rounds - number, str(number), sides=sides)
        started = process_time()
        pairs = pair_field(field)
        matches = [with_sides(field, pair) for pair in pairs if BYE not in pair]
        times.append(process_time() - started)
        met.update(pairs)
        for a, b in matches:
            earned = chance.choice([0, 0, 1, 2, 2])
            points[a] += earned
            points[b] += 2 - earned
            sides[a].append(True)
            sides[b].append(False)
    return times


def _at_tables(size: int, teams: int, *, rounds: int) -> list[float]:
    """One leaves after each round. Two teams cannot be kept apart, so there the search takes every step that it may."""
    team_of = {player: str(player % teams) for player in range(1, size + 1)}
    earlier: list[list[tuple[int, ...]]] = []
    times = []
    for done in range(rounds):
        players, after = range(1 + done, size + 1), rounds - done - 1
        started = process_time()
        earlier.append(
            seat_by_lots(players=players, table_size=4, earlier=earlier, rounds_after=after, teams=team_of, lot="lot")
        )
        times.append(process_time() - started)
    return times


def _played(size: int, *, rounds: int, seed: int = 0, leaving: int = 0) -> Record:
    """One Swiss game with random winners, which some leave after every round."""
    chance, numbers = Random(seed), tuple(range(1, size + 1))
    rules = Rules(rounds=rounds + 1)
    record = Record(
        event=f"benchmark {seed}",
        rules=rules,
        players=tuple(map(Player, numbers)),
        games=(GameRecord("game", numbers, stages_for(rules)),),
    )
    for _ in range(rounds):
        *earlier, last = with_next_round(record, 0).games[0].rounds
        results = tuple(Match(match.players, chance.choice(match.pair), "played") for match in last.matches)
        game = with_rounds(record, 0, (*earlier, Round(results, last.byes))).games[0]
        withdrawn = (*game.withdrawn, *chance.sample(record.in_play(game), leaving))
        record = replace(record, games=(replace(game, withdrawn=withdrawn),))
    return record


def _seconds(work: Callable[[], object]) -> float:
    times, total = Timer(work, timer=process_time).autorange()
    return total / times


def _draw_seconds(record: Record) -> float:
    return _seconds(lambda: with_next_round(record, 0))


def _pairs(round_: Round) -> list[Pair]:
    return [match.pair for match in round_.matches] + [(BYE, holder) for holder in round_.byes]


def _beside_the_full_graph(seed: int) -> tuple[float, float]:
    """Ours is timed from the record to the round. For rustworkx, building the graph is left out."""
    record = _played(1001, rounds=3, seed=seed)
    game = record.games[0]
    points = {player: int(own.points) for player, own in tally(game).items()}
    met = {pair for round_ in game.rounds for pair in _pairs(round_)}

    def cost(a: int, b: int) -> int:
        return 10**9 * ((a, b) in met) + (10**6 * points[b] if a == BYE else (points[a] - points[b]) ** 2)

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = graph.add_nodes_from([BYE, *game.players])
    graph.add_edges_from([(a, b, 10**10 - cost(a, b)) for a, b in combinations(nodes, 2)])
    started = process_time()
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    theirs, ours = process_time() - started, _draw_seconds(record)
    drawn = _pairs(with_next_round(record, 0).games[0].rounds[-1])
    if (len(drawn), sum(cost(*pair) for pair in drawn)) != (len(matching), sum(cost(*sorted(p)) for p in matching)):
        raise SystemExit("The draw missed the optimum that rustworkx found.")
    return ours, theirs


def _py4swiss(record: Record) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        path.write_text(_as_trf(record.games[0]), encoding="utf-8")
        event = import_module("py4swiss.trf").TrfParser.parse(path)
    engine = import_module("py4swiss.engines").DutchEngine
    return _seconds(lambda: engine.generate_pairings(event))


def _as_trf(game: GameRecord) -> str:
    """The same rounds in FIDE's report format, with colours alternating where they can."""
    results: dict[int, list[str]] = {player: [] for player in game.players}
    for round_ in game.rounds:
        for holder in round_.byes:
            results[holder].append("0000 - U")
        for match in round_.matches:
            white, black = sorted(match.pair, key=lambda player: sum(" w " in result for result in results[player]))
            for player, opponent, colour in ((white, black, "w"), (black, white, "b")):
                results[player].append(f"{opponent:4} {colour} {int(match.winner == player)}")
    lines = [
        f"001 {player:4}".ljust(80) + f"{sum(result[-1] != '0' for result in own):4.1f} {player:4}  " + "  ".join(own)
        for player, own in results.items()
    ]
    return "\n".join([*lines, f"XXR {len(game.rounds) + 1}", "XXC white1"])


if __name__ == "__main__":
    main()
