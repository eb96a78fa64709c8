"""The model evening, simulated with the real draw and the real board caller; and the caller's own speed."""

from statistics import median
from time import process_time
from timeit import Timer

from games.calling import HallGame, OpenMatch, call_matches
from games.draw import obstacle_to_draw, with_next_round
from games.forecast.model_evening import model_evening
from games.forecast.simulation import each_game_alone, side_by_side
from tournament.rules import Pairing, Rules

# The caller was tuned on seeds from 1,000 up.
SEEDS = range(300)
TARGETS: dict[Pairing, float] = {"swiss": 0.53, "lots": 0.47}


def main() -> None:
    baseline = median(sum(each_game_alone(model_evening(seed), seed)) for seed in SEEDS)
    print(f"| The model evening, median of {len(SEEDS)} | Minutes | Share | Must reach |\n|---|---|---|---|")
    print(f"| One game at a time, round by round | {baseline:.0f} | 1 | |")
    for pairing, target in TARGETS.items():
        minutes = median(side_by_side(model_evening(seed, rules=Rules(pairing=pairing)), seed) for seed in SEEDS)
        print(f"| The board caller, {pairing} | {minutes:.0f} | {minutes / baseline:.3f} | {target} |")
    hall = _full_hall()
    times, total = Timer(lambda: call_matches(hall), timer=process_time).autorange()
    waiting = sum(len(game.matches) for game in hall)
    print(f"\nOne call with {waiting:,} matches waiting and every board free: {total / times * 1000:.1f} ms.")


def _full_hall() -> list[HallGame]:
    """Every round drawn ahead by lots."""
    record, setups = model_evening(0, players=210, boards=[40] * 4, rules=Rules(pairing="lots"))
    hall: list[HallGame] = []
    for position, setup in enumerate(setups):
        while not obstacle_to_draw(record, record.games[position]):
            record = with_next_round(record, position)
        game = record.games[position]
        drawn = [(number, m.a, m.b) for number, round_ in enumerate(game.rounds, 1) for m in round_.matches]
        matches = [OpenMatch(key, *match) for key, match in enumerate(drawn, sum(len(g.matches) for g in hall))]
        hall.append(HallGame(setup.boards, setup.pace.minutes, matches, game.players, 0))
    return hall


if __name__ == "__main__":
    main()
