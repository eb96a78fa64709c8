"""A stage's groups. A format is handed each one as if it were the whole game, and what it draws is put together."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from string import ascii_uppercase

from msgspec.structs import replace

from games.engine.facts import Adjustment, GameRecord, Match, Record, Round, Stage
from games.engine.formats import format_of
from games.engine.formats.base import Amendment, Begun, SittingOut, amendment_to, with_game
from games.engine.ranking.tally import Tally, tally

Groups = tuple[tuple[int, ...], ...]


def group_name(index: int) -> str:
    """A to Z, and then AA, AB and so on."""
    before, letter = divmod(index, len(ascii_uppercase))
    return (group_name(before - 1) if before else "") + ascii_uppercase[letter]


def groups_of(game: GameRecord, index: int) -> Groups:
    """The stage's groups, with each latecomer in the smallest. Until they are dealt, the whole field is one."""
    stage = game.stages[index]
    if stage.groups is None:
        return (game.players,)
    left = set(game.withdrawn)
    latecomers = [] if game.reached else sorted(set(game.players).difference(stage.entrants, left))
    groups = list(stage.groups)
    # Among levels, someone of unknown strength starts as low as they can.
    preferred = range(len(groups))[:: -1 if stage.rules.by_levels else 1]
    for player in latecomers:
        groups[min(preferred, key=lambda at: len(set(groups[at]) - left))] += (player,)
    return tuple(groups)


def group_of(groups: Groups) -> dict[int, int]:
    """The index of each player's group."""
    return {player: at for at, group in enumerate(groups) for player in group}


def with_latecomers(record: Record, position: int) -> Record:
    """The record with each latecomer written into their group."""
    game = record.games[position]
    if game.stages[0].groups is None:
        return record
    return with_game(record, position, stages=game.with_stage(0, groups=groups_of(game, 0)).stages)


def largest_group(record: Record, game: GameRecord) -> int:
    """The most who are in play in one group of the present stage."""
    in_play = set(record.in_play(game))
    return max(len(in_play.intersection(group)) for group in groups_of(game, game.reached))


def group_games(game: GameRecord, index: int) -> list[GameRecord]:
    """Each group of the stage, as a game of that one stage. A game with no groups stands for itself."""
    stage = game.stages[index]
    if stage.groups is None:
        return [game]
    groups, left = groups_of(game, index), set(game.withdrawn)
    before = stage_tallies(game, index - 1) if stage.rules.carry else {}
    adjustments = (
        *(Adjustment(player, float(own.adjustment)) for player, own in before.items() if own.adjustment),
        *stage.adjustments,
    )
    at = group_of(groups)
    parts = [_split(round_, at, len(groups)) for round_ in stage.rounds]
    games = []
    for number, group in enumerate(groups):
        rounds = [part[number] for part in parts]
        # A smaller group is through its rounds sooner.
        while format_of(stage.rules).fixed_opponents and rounds and not rounds[-1].matches:
            rounds.pop()
        own = Stage(
            stage.rules,
            rounds=tuple(rounds),
            annulled=stage.annulled,
            adjustments=tuple(one for one in adjustments if at.get(one.player) == number),
            carried={player: before[player].unadjusted for player in group if player in before},
        )
        games.append(GameRecord(game.name, group, (own,), tuple(sorted(left.intersection(group))), game.ended))
    return games


def stage_tallies(game: GameRecord, index: int) -> dict[int, Tally]:
    """What each player has in that stage, with what they carried into it."""
    return {player: own for group in group_games(game, index) for player, own in tally(group).items()}


def _split(round_: Round, at: dict[int, int], count: int) -> list[Round]:
    matches: list[list[Match]] = [[] for _ in range(count)]
    for match in round_.matches:
        matches[at[match.players[0]]].append(match)
    byes = {at[player]: (player,) for player in round_.byes}
    requested: list[dict[int, float]] = [{} for _ in range(count)]
    for player, points in round_.requested_byes.items():
        if player in at:
            requested[at[player]][player] = points
    return [Round(tuple(matches[n]), byes.get(n, ()), requested[n], partial=round_.partial) for n in range(count)]


def _joined(parts: Sequence[Round]) -> Round:
    matches = tuple(match for part in parts for match in part.matches)
    requested = {player: points for part in parts for player, points in part.requested_byes.items()}
    return Round(matches, tuple(player for part in parts for player in part.byes), requested)


def group_records(record: Record, position: int) -> Iterator[Record]:
    """For each group of the present stage, the record in which it is the game. Each has lots of its own."""
    game = record.games[position]
    if game.stage.groups is None:
        yield record
        return
    people = {player.number: player for player in record.players}
    for number, group in enumerate(group_games(game, game.reached)):
        yield replace(
            record,
            seed=f"{record.lot_seed}/stage {game.reached}/group {number}",
            players=tuple(people[player] for player in group.players if player in people),
            games=(*record.games[:position], group, *record.games[position + 1 :]),
        )


def next_rounds(record: Record, position: int, sitting_out: SittingOut) -> tuple[Round, ...]:
    """The rounds that the next draw adds to the present stage, with the matches of every group."""
    format_ = format_of(record.games[position].stage.rules)
    drawn = [format_.draw(own, position, sitting_out) for own in group_records(record, position)]
    return tuple(map(_joined, zip_longest(*drawn, fillvalue=Round())))


def follow_field(record: Record, position: int, begun: Begun) -> list[Amendment]:
    """What becomes of the present stage's rounds when someone joins or leaves, beyond a leaver's forfeits."""
    stage = record.games[position].stage
    format_ = format_of(stage.rules)
    if stage.groups is None:
        return format_.follow_field(record, position, begun)
    amended: set[int] = set()
    rounds = []
    for own in group_records(record, position):
        group = own.games[position]
        members, its_rounds = set(group.players), group.stage.rounds
        for amendment in format_.follow_field(own, position, [one for one in begun if one[1].players[0] in members]):
            amended.add(amendment.number)
            its_rounds = amendment.applied_to(its_rounds)
        rounds.append(its_rounds)
    joined = enumerate(zip_longest(*rounds, fillvalue=Round()), 1)
    return [amendment_to(stage.rounds, number, _joined(parts)) for number, parts in joined if number in amended]


def resting(record: Record, game: GameRecord, number: int) -> list[int]:
    """Those whom the draw leaves out of the game's round with that number, with no bye."""
    stage = game.stage_of(number)
    in_play = set(record.in_play(game))
    return format_of(stage.rules).resting(game.rounds[number - 1], in_play.intersection(stage.entrants or in_play))


def annuls(stage: Stage, player: int) -> bool:
    """Whether the player's matches are annulled if they leave the stage now, before it is over (FIDE's rule)."""
    own = [match for round_ in stage.rounds for match in round_.matches if player in match.players]
    return stage.rules.annul_leavers and 2 * sum(match.is_played for match in own) < len(own)
