"""Storing who is in a stage: its seeds or groups, latecomers, and leavers whose matches are annulled."""

from collections.abc import Collection

from games.actions import PlayAction
from games.engine import facts
from games.engine.groups import annuls, group_name, groups_of
from games.models import Adjustment, Entrant, GroupMember, RequestedBye, Stage
from games.state import read_game
from registration.models import Seat
from tournament.changes import Change, update_fields
from tournament.models import Game
from tournament.points import as_number


def seats_by_number(game_id: int) -> dict[int, int]:
    return dict(Seat.objects.filter(game=game_id).order_by().values_list("person__number", "pk"))


def stage_row(game: Game, index: int) -> Stage:
    return game.stages.get_or_create(number=index + 1)[0]


def save_entrants(row: Stage, stage: facts.Stage) -> None:
    """Stores the stage's seeds or groups, in place of any that it had."""
    seats, groups = seats_by_number(row.game_id), stage.groups or ()
    row.entrants.all().delete()
    row.members.all().delete()
    Entrant.objects.bulk_create(
        Entrant(stage=row, seat_id=seats[player], rank=rank) for rank, player in enumerate(stage.seeds or (), 1)
    )
    GroupMember.objects.bulk_create(
        GroupMember(stage=row, seat_id=seats[player], group=group, annulled=player in stage.annulled)
        for group, players in enumerate(groups)
        for player in players
    )
    update_fields(row, {"seeded": stage.is_seeded, "groups": len(groups)})


def forget_stage(this: Change, game: Game, row: Stage) -> None:
    """Removes the latest stage with its rounds. What was thrown or adjusted in it is struck out."""
    for adjustment in Adjustment.objects.filter(seat__game=game, stage=row.number, struck_out=False):
        strike_out(this, adjustment)
    game.throw_set.filter(stage=row.number).update(struck_out=True)
    row.delete()
    if row.number > 1:
        RequestedBye.objects.filter(seat__game=game, number__gt=game.rounds.count()).delete()
        if row.groups:
            update_fields(game, {"ended": row.follows_early_end})


def strike_out(this: Change, adjustment: Adjustment) -> None:
    if update_fields(adjustment, {"struck_out": True}):
        seat, points = adjustment.seat, as_number(adjustment.half_points / 2)
        this.log(PlayAction.ADJUSTMENT_STRUCK_OUT, game=seat.game, people=[seat.person.number], points=points)


def place_latecomers(this: Change, game: Game) -> None:
    """Records the group that each joins, so that the next to come cannot move them."""
    _state, _position, played = read_game(this.event, game)
    if played.stage.groups is None:
        return
    groups = groups_of(played, played.reached)
    late = [(group, p) for group, players in enumerate(groups) for p in players if p not in played.stage.groups[group]]
    for group, player in late:
        stage_row(game, played.reached).members.create(seat=game.seats.get(person__number=player), group=group)
        if len(groups) > 1:
            this.log(PlayAction.JOINED_GROUP, game=game, people=[player], group=group_name(group))


def annul_leavers(this: Change, game: Game, played: facts.GameRecord, leavers: Collection[int]) -> None:
    """Marks those of them who have played too little of the present stage to count in it."""
    for player in sorted(set(leavers).intersection(played.stage.entrants)):
        if annuls(played.stage, player) and _mark(game, played, player, annulled=True):
            this.log(PlayAction.ANNULLED, game=game, people=[player])


def count_again(this: Change, game: Game, played: facts.GameRecord, in_play: Collection[int]) -> None:
    """Lifts the annulment of those who are back. One in an earlier stage stays, since the cut was made with it."""
    for player in played.stage.annulled:
        if player in in_play and _mark(game, played, player, annulled=False):
            this.log(PlayAction.COUNTS_AGAIN, game=game, people=[player])


def _mark(game: Game, played: facts.GameRecord, player: int, *, annulled: bool) -> bool:
    member = stage_row(game, played.reached).members.filter(seat__person__number=player)
    return bool(member.exclude(annulled=annulled).update(annulled=annulled))
