"""The course of a bracket of duels or of tables, worked out from its seeds and results."""

from typing import NamedTuple

from games.engine.facts import Match, Stage

# More progress than any round gives.
_STILL_IN = 1000


class Slot(NamedTuple):
    """A match of the bracket, whether or not its players are known."""

    round: int
    # From the top of the bracket down, with None for someone not known yet. A lone player has a free pass.
    players: tuple[int | None, ...]
    # None until its players are known, and for a free pass. The better seed is first while it is undrawn.
    match: Match | None = None
    # It has its players, and is not in the record yet.
    undrawn: bool = False
    third_place: bool = False
    # Once it is decided: its players, the best first.
    order: tuple[int, ...] = ()


class Course(NamedTuple):
    slots: list[Slot]
    rounds: int
    # How far the bracket has taken each player, present or not: 1 or more, and higher is better.
    progress: dict[int, int]

    @property
    def is_over(self) -> bool:
        return all(slot.order for slot in self.slots)

    @property
    def absentees(self) -> set[int]:
        """Those who have a decided match, and came to none."""
        decided = [slot.match for slot in self.slots if slot.match and slot.order]
        came = {player for match in decided for player in match.players if match.came(player)}
        return {player for match in decided for player in match.players} - came

    @property
    def awaited(self) -> set[int]:
        """Those who have a match to come."""
        return {player for slot in self.slots if not slot.order for player in slot.players if player}


def course(stage: Stage) -> Course:
    """Every match of the bracket, whether or not its players are known, and how far each player has come."""
    recorded, rules = _Recorded(stage), stage.rules
    if len(recorded.seeds) < 2:
        return Course([], 0, dict.fromkeys(recorded.seeds, _STILL_IN))
    return _tables(recorded, rules.table_size) if rules.at_tables else _duels(recorded, third_place=rules.third_place)


class _Recorded:
    """The stage's recorded matches, looked up by round and players."""

    def __init__(self, stage: Stage) -> None:
        self.seeds = stage.seeds or ()
        self.rank = {player: index for index, player in enumerate(self.seeds)}
        self.matches = {
            (number, frozenset(match.players), match.third_place): match
            for number, round_ in enumerate(stage.rounds, 1)
            for match in round_.matches
        }

    def slot(self, number: int, players: tuple[int | None, ...], *, table: bool = False, third: bool = False) -> Slot:
        known = tuple(sorted((player for player in players if player), key=self.rank.__getitem__))
        if len(known) < len(players):
            return Slot(number, players, third_place=third)
        if len(known) == 1:
            return Slot(number, players, order=known)
        match = self.matches.get((number, frozenset(known), third))
        if match is None:
            fresh = Match(known, third_place=third, is_table=table)
            return Slot(number, players, fresh, undrawn=True, third_place=third)
        # Absentees come last, and the better seed goes before anyone level.
        places = match.places or {match.winner or 0: 1}
        order = () if match.is_open else tuple(sorted(known, key=lambda player: places.get(player, _STILL_IN)))
        return Slot(number, players, match, third_place=third, order=order)


def _duels(recorded: _Recorded, *, third_place: bool) -> Course:
    rounds = (len(recorded.seeds) - 1).bit_length()
    ranks = [0]
    for _ in range(rounds):
        ranks = [each for rank in ranks for each in (rank, 2 * len(ranks) - 1 - rank)]
    latest = [
        recorded.slot(1, tuple(recorded.seeds[rank] for rank in pair if rank < len(recorded.seeds)))
        for pair in zip(ranks[::2], ranks[1::2], strict=True)
    ]
    slots = list(latest)
    for number in range(2, rounds + 1):
        earlier, winners = latest, [slot.order[0] if slot.order else None for slot in latest]
        latest = [recorded.slot(number, pair) for pair in zip(winners[::2], winners[1::2], strict=True)]
        slots += latest
        if third_place and number == rounds and all(len(semi.players) == 2 for semi in earlier):
            slots.append(recorded.slot(number, tuple(s.order[1] if s.order else None for s in earlier), third=True))
    progress = dict.fromkeys(recorded.seeds, _STILL_IN)
    for slot in slots:
        if slot.third_place and slot.order:
            progress[slot.order[0]] += 1
        elif len(slot.order) == 2:
            progress[slot.order[1]] = 2 * slot.round
    return Course(slots, rounds, progress)


def _tables(recorded: _Recorded, size: int) -> Course:
    seeds, count = recorded.seeds, max(1, len(recorded.seeds) // size)
    progress = dict.fromkeys(seeds, _STILL_IN)
    slots: list[Slot] = []
    finalists: tuple[int | None, ...] = seeds
    if count > 1:
        snake = [*range(count), *reversed(range(count))] * size
        tables = [tuple(seed for seed, at in zip(seeds, snake, strict=False) if at == table) for table in range(count)]
        slots = [recorded.slot(1, table, table=True) for table in tables]
        sent = size // count
        finalists = tuple(player for slot in slots for player in slot.order[:sent] or (None,) * sent)
        progress |= {player: 1 for slot in slots for player in slot.order[sent:]}
    final = recorded.slot(2 if slots else 1, finalists, table=True)
    progress |= {player: 2 + size - place for place, player in enumerate(final.order) if place}
    return Course([*slots, final], final.round, progress)
