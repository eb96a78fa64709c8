"""The model evening, simulated with the real draw and the real board caller; and the caller's own speed."""

from collections.abc import Iterable
from statistics import median
from time import process_time
from timeit import Timer

from games.engine.calling import Caller, GameBoards, OpenMatch
from games.engine.draw import obstacle_to_draw, repeats, with_next_round
from games.engine.facts import GameRecord, stages_for
from games.engine.formats.base import with_game
from games.engine.ranking.tally import tally
from games.engine.simulation.evening import Scenario, each_game_alone, played_out, side_by_side
from games.engine.simulation.model_evening import MINUTES, model_evening
from tournament.rules import GameSettings, Rules

# The caller and early pairs were tuned on seeds from 1,000 up.
SEEDS = range(300)


def main() -> None:
    def report(schedule: str, minutes: Iterable[float]) -> None:
        lengths = list(minutes)
        print(f"| {schedule} | {median(lengths):.0f} ({min(lengths):.0f}–{max(lengths):.0f}) |")

    early = [played_out(model_evening(seed), seed) for seed in SEEDS]
    whole = [played_out(_without_early_pairs(model_evening(seed)), seed) for seed in SEEDS]
    lots = Rules(pairing="lots")
    print(f"| Schedule | Minutes, in {len(SEEDS)} evenings |\n|---|---|")
    report("One game at a time, round by round", (sum(each_game_alone(model_evening(seed), seed)) for seed in SEEDS))
    report("Side by side, swiss, with early pairs", (evening.minutes for evening in early))
    report("Side by side, swiss, whole rounds", (evening.minutes for evening in whole))
    report("Side by side, lots", (side_by_side(model_evening(seed, rules=lots), seed) for seed in SEEDS))
    report("With tables, one game at a time", (sum(each_game_alone(_with_tables(seed), seed)) for seed in SEEDS))
    report("With tables, side by side", (side_by_side(_with_tables(seed), seed) for seed in SEEDS))
    print("\n| Swiss draw | Rematches and second byes | Squared gaps in points, an evening |\n|---|---|---|")
    for name, evenings in (("With early pairs", early), ("Whole rounds", whole)):
        played = [game for evening in evenings for game in evening.record.games]
        gaps = sum(map(_squared_gaps, played)) / len(evenings)
        print(f"| {name} | {sum(len(repeats(game)) for game in played)} | {gaps:.1f} |")
    games = _full_boards()
    times, total = Timer(lambda: Caller(games), timer=process_time).autorange()
    waiting = sum(len(game.matches) for game in games)
    print(f"\nOne call with {waiting:,} matches waiting and every board free: {total / times * 1000:.1f} ms.")


def _without_early_pairs(scenario: Scenario) -> Scenario:
    return scenario._replace(setups=tuple(setup._replace(automatic=False) for setup in scenario.setups))


def _squared_gaps(game: GameRecord) -> float:
    total = 0.0
    for number, round_ in enumerate(game.rounds):
        before = tally(game.with_stage(0, rounds=game.rounds[:number]))
        total += sum((before[match.pair[0]].points - before[match.pair[1]].points) ** 2 for match in round_.matches)
    return total


def _with_tables(seed: int) -> Scenario:
    """The first game is three rounds of half an hour at six tables of four."""
    scenario = model_evening(seed, minutes=(30, *MINUTES[1:]), boards=(6, 8, 8, 8))
    own = GameSettings(rounds=3, table_size=4, scores=True)
    stages = stages_for(scenario.record.rules.with_settings(own))
    return scenario._replace(record=with_game(scenario.record, 0, settings=own, stages=stages))


def _full_boards() -> list[GameBoards]:
    """Every round drawn ahead by lots."""
    record, setups = model_evening(0, players=210, boards=[40] * 4, rules=Rules(pairing="lots"))
    games: list[GameBoards] = []
    for position, setup in enumerate(setups):
        while not obstacle_to_draw(record, record.games[position]):
            record = with_next_round(record, position)
        game = record.games[position]
        drawn = [(number, m.players) for number, round_ in enumerate(game.rounds, 1) for m in round_.matches]
        matches = [OpenMatch(key, *match) for key, match in enumerate(drawn, sum(len(g.matches) for g in games))]
        games.append(GameBoards(range(1, setup.boards + 1), setup.pace.minutes, matches, game.players, 0))
    return games


if __name__ == "__main__":
    main()
