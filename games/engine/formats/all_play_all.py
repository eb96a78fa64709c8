"""Everyone meets everyone, once or twice, by Berger's tables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, chain, combinations, count, groupby, product
from math import ceil

from games.engine.facts import GameRecord, Match, Record, Round
from games.engine.formats.base import Amendment, Begun, Format, SittingOut
from games.engine.lots import shuffled
from tournament.rules import Rules, rounds_to_meet_everyone
from tournament.untranslated import Translate, gettext_noop

# How often each added pair's sides are chosen again, in the light of the others'. More hardly helps.
_PASSES = 8


def _berger(players: list[int]) -> Iterator[list[tuple[int, int]]]:
    """The pairs of each round of one cycle. In an odd field, whoever would meet the missing last player rests."""
    circle = rounds_to_meet_everyone(len(players))
    for index in range(circle):
        head = index * (circle + 1) // 2 % circle
        pairs = [(players[(head + k) % circle], players[(head - k) % circle]) for k in range(1, circle // 2 + 1)]
        if len(players) > circle:
            pairs.insert(0, (players[-1], players[head]) if index % 2 else (players[head], players[-1]))
        yield pairs


def _unfairness(*players: dict[int, int]) -> tuple[int, int, int]:
    """Of those players' sides by round. First as in a Swiss draw: no side thrice running, and none three ahead."""
    faults = leads = repeats = 0
    for by_round in players:
        sides = [by_round[number] for number in sorted(by_round)]
        runs = [len(list(run)) for _side, run in groupby(sides)]
        faults += sum(run - 2 for run in runs if run > 2) + sum(abs(lead) > 2 for lead in accumulate(sides))
        leads += sum(sides) ** 2
        repeats += len(sides) - len(runs)
    return faults, leads, repeats


def _with_fair_sides(missing: dict[tuple[int, int], list[int]], rounds: Sequence[Round]) -> dict[int, list[Match]]:
    """The matches to add to each round. `missing` has each pair's rounds. A return match changes sides."""
    # By player and round: 1 for starting, and otherwise -1.
    sides, drawn = defaultdict[int, dict[int, int]](dict), set()
    for number, round_ in enumerate(rounds, 1):
        for a, b in (match.players for match in round_.matches):
            sides[a][number], sides[b][number] = 1, -1
            drawn.add((a, b))

    def start(a: int, b: int, numbers: list[int]) -> tuple[bool, tuple[int, int, int]]:
        """Lets `a` start the first of those rounds, and says what that costs."""
        for number, side in zip(numbers, (1, -1), strict=False):
            sides[a][number], sides[b][number] = side, -side
        return (a, b) in drawn, _unfairness(sides[a], sides[b])

    for pair in sorted(missing, key=missing.__getitem__) * _PASSES:
        costs = {(a, b): start(a, b, missing[pair]) for a, b in (pair, pair[::-1])}
        start(*min(costs, key=costs.__getitem__), missing[pair])
    added = defaultdict(list)
    for (a, b), numbers in missing.items():
        for number in numbers:
            added[number].append(Match((a, b) if sides[a][number] == 1 else (b, a)))
    return added


class AllPlayAll(Format):
    label = gettext_noop("All-play-all")
    fixed_opponents = True
    least_players = 3
    most_players = 20

    def draw(self, record: Record, position: int, sitting_out: SittingOut) -> tuple[Round, ...]:
        game = record.games[position]
        cycle = list(_berger(shuffled(record.in_play(game), f"{record.lot_seed}/{position}/order")))
        returns = [[(b, a) for a, b in pairs] for pairs in cycle] if game.stage.rules.cycles == 2 else []
        if len(returns) > 1:
            # Otherwise some would have one side three times running where the cycles join.
            cycle[-2:] = cycle[-1], cycle[-2]
        return tuple(Round(tuple(Match(pair) for pair in pairs)) for pairs in cycle + returns)

    def undrawn_rounds(self, game: GameRecord) -> int:
        groups, rules = game.stage.groups, game.stage.rules
        field = max(map(len, groups)) if groups else ceil((len(game.players) - len(game.withdrawn)) / rules.groups)
        return 0 if game.stage.rounds else rules.cycles * max(1, rounds_to_meet_everyone(field))

    def follow_field(self, record: Record, position: int, begun: Begun) -> list[Amendment]:
        """Adds the matches that are missing. Each goes into the first round where both are free, or a new one.

        A latecomer gets one against each leaver too, to be forfeited, since everyone else has had that walkover.
        """
        game = record.games[position]
        drawn = Counter(match.players for round_ in game.stage.rounds for match in round_.matches)
        busy = {(number, player) for number, round_ in enumerate(game.stage.rounds, 1) for player in round_.players}
        missing = defaultdict(list)
        in_play = record.in_play(game)
        leavers = sorted({player for _number, player in busy}.difference(in_play))
        for cycle in range(1, game.stage.rules.cycles + 1):
            for a, b in chain(combinations(in_play, 2), product(in_play, leavers)):
                if drawn[a, b] + drawn[b, a] < cycle:
                    number = next(n for n in count(1) if (n, a) not in busy and (n, b) not in busy)
                    missing[a, b].append(number)
                    busy |= {(number, a), (number, b)}
        added = _with_fair_sides(missing, game.stage.rounds)
        kept = {number: round_.matches for number, round_ in enumerate(game.stage.rounds, 1)}
        return [Amendment(number, kept.get(number, ()), tuple(added[number])) for number in sorted(added)]

    def resting(self, round_: Round, in_play: Collection[int]) -> list[int]:
        return sorted(set(in_play).difference(round_.players))

    def described(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield _("Everyone plays everyone twice.") if rules.cycles == 2 else _("Everyone plays everyone once.")

    def by_hand(self, rules: Rules, _: Translate) -> Iterator[str]:
        yield _(
            "All the rounds are drawn at once, and the game's table lists them. If they are not drawn yet, "
            "seat the players in two facing rows, with an empty chair if their count is odd. "
            "After each round one chair stays put and the others move one place round."
        )

    def draw_button(self, game: GameRecord, _: Translate) -> str:
        return _("Draw all the rounds")
