"""Groups and then a bracket, set in one sentence. The groups follow the number of players until their draw."""

from games.engine.formats import format_of
from games.models import stages_of
from games.setup.stage_services import drawn_stages, set_stages, stages_changed
from registration.models import Seat
from tournament.changes import change_to, update_fields
from tournament.events.proposal import Plan, proposed
from tournament.models import Event, Game, Staff
from tournament.prepared import PreparedModels


def plan_of(game: Game) -> Plan | None:
    """The game as groups and then a knock-out, for its players so far. None if it has another shape."""
    match [stage.rules for stage in stages_of(game)]:
        case [first, last] if (
            game.stage_settings
            and format_of(first).fixed_opponents
            and not first.by_levels
            and last.pairing == "knock_out"
            and not last.at_tables
            and last.field
        ):
            going_on = game.going_on or max(1, last.field // first.groups)
            plan = Plan(_players(game), first.groups, going_on, game.boards, game.minutes)
            return (
                plan._replace(cycles=first.cycles, third_place=last.third_place) if plan.field == last.field else None
            )
    return None


def _players(game: Game) -> int:
    """Those whom a draw would take, or before the door opens, those who have signed up."""
    in_play = game.seats.in_play().count()
    return in_play if in_play > 1 else game.seats.filter(status=Seat.Status.SEATED).count()


def set_groups(*, game: Game, actor: Staff | None, groups: int | None, going_on: int) -> None:
    """With None for `groups`, they follow the number of players."""
    with change_to(game, actor):
        if drawn_stages(game) or not (plan := plan_of(game)):
            raise stages_changed()
        plan = plan._replace(groups=groups or plan.groups, going_on=going_on)
        if not groups and plan.players > 1:
            plan = proposed(plan)
        set_stages(
            game=game, actor=actor, stages=plan.applied_to(game.stage_rules), going_on=None if groups else going_on
        )


_undrawn = PreparedModels(lambda event: Game.objects.filter(event=event, rounds=None))


def follow_players(event: Event) -> None:
    """A step of every change, so the draw, the forecast and the pages all read plain settings."""
    for game in _undrawn(event):
        game.event = event
        if game.going_on and (plan := plan_of(game)) and plan.players > 1:
            update_fields(game, {"stage_settings": proposed(plan).applied_to(game.stage_settings)})
