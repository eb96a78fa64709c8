"""What is stored of each game's stages beside their rounds, read in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.engine import facts
from games.models import Adjustment, Entrant, GroupMember, Stage, stages_of
from tournament.models import Event, Game
from tournament.points import as_number
from tournament.prepared import Prepared


class AdjustmentRow(NamedTuple):
    pk: int
    # The game's position in the record, and the stage's index.
    game: int
    stage: int
    player: int
    points: float
    # Blank if it was loaded from a record, or erased.
    reason: str
    struck_out: bool


_adjustments = Prepared(
    lambda event: Adjustment.objects.filter(seat__game__event=event).values_list(
        "pk", "seat__game", "stage", "seat", "half_points", "reason", "struck_out"
    )
)
_stages = Prepared(
    lambda event: Stage.objects.filter(game__event=event).values_list("pk", "game", "number", "seeded", "groups")
)
_entrants = Prepared(lambda event: Entrant.objects.filter(stage__game__event=event).values_list("stage", "seat"))
_group_members = Prepared(
    lambda event: GroupMember.objects.filter(stage__game__event=event).values_list("stage", "seat", "group", "annulled")
)


def read_adjustments(event: Event, games: Sequence[Game], numbers: Mapping[int, int]) -> list[AdjustmentRow]:
    """`numbers` are the start numbers of those who take part, by their seats' keys."""
    position = {game.pk: index for index, game in enumerate(games)}
    return [
        AdjustmentRow(pk, position[game], stage - 1, numbers[seat], as_number(halves / 2), reason, struck_out)
        for pk, game, stage, seat, halves, reason, struck_out in _adjustments(event)
        if seat in numbers
    ]


def read_stages(
    event: Event, games: Sequence[Game], numbers: Mapping[int, int], adjustments: Iterable[AdjustmentRow]
) -> dict[int, list[facts.Stage]]:
    """Each game's by its key, with their entrants and adjustments."""
    stages = {game.pk: list(stages_of(game)) for game in games}
    with_entrants = {game.pk for game in games if game.stage_settings or stages[game.pk][-1].rules.is_bracket}
    seeds, annulled = defaultdict[int, list[int]](list), defaultdict[int, list[int]](list)
    groups = defaultdict[tuple[int, int], list[int]](list)
    for stage, seat in _entrants(event):
        seeds[stage].append(seat)
    for stage, seat, group, is_annulled in _group_members(event):
        if seat in numbers:
            groups[stage, group].append(numbers[seat])
            annulled[stage] += [numbers[seat]] if is_annulled else []
    for pk, game, number, seeded, group_count in _stages(event):
        if game in with_entrants:
            stages[game][number - 1] = replace(
                stages[game][number - 1],
                seeds=tuple(numbers[seat] for seat in seeds[pk]) if seeded else None,
                groups=tuple(tuple(groups[pk, group]) for group in range(group_count)) or None,
                annulled=tuple(sorted(annulled[pk])),
            )
    for one in (one for one in adjustments if not one.struck_out):
        own = stages[games[one.game].pk]
        so_far = own[one.stage].adjustments
        own[one.stage] = replace(own[one.stage], adjustments=(*so_far, facts.Adjustment(one.player, one.points)))
    return stages


def throws_stored_under(game: facts.GameRecord, index: int) -> int | None:
    """The `stage` of that stage's `Throw` rows. Rounds and finals share one list, which has none."""
    return index + 1 if game.in_stages else None


def with_throws(game: facts.GameRecord, rows: Sequence[Any]) -> facts.GameRecord:
    """The game with those of the standings' `Throw` rows as its throws, but for any that are struck out."""
    players = set(game.players)
    for index in range(len(game.stages)):
        own = (row for row in rows if row.stage == throws_stored_under(game, index) and not row.struck_out)
        game = game.with_stage(index, throws=tuple(row.as_fact(players) for row in own))
    return game
