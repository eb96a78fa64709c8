"""Who is in which category and team. Seats follow: nobody ever holds one in another category's game."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from registration.actions import PersonAction
from registration.categories import counterpart, is_only_game, open_to
from registration.models import Person, Seat
from registration.requirements import require_player
from registration.services.attendance import taking_part
from registration.services.seats import RELEASED, allot, fill_free_seats, free_seats
from tournament.changes import Change, change
from tournament.models import Category, Event, Game, Staff, Team
from tournament.refusals import Refused

CHOICE_GONE = gettext_lazy("A category or team that you chose has just been removed. Choose again.")


def change_memberships_of_many(
    *, event: Event, actor: Staff | None, people: Collection[Person], edits: Mapping[str, Any]
) -> None:
    with change(event, actor) as this:
        change_memberships(this, taking_part(this, people).values(), edits, queue_last=False)


def change_memberships(this: Change, people: Collection[Person], edits: Mapping[str, Any], *, queue_last: bool) -> None:
    """Applies a form's `add`, `remove` and `team` in that order of people, which decides who gets the last seats.

    They leave a lost category's games for their counterparts, and join a new category's game if it has only one.
    `queue_last` is as in `change_games`.
    """
    add, remove, team = edits.get("add", ()), edits.get("remove", ()), edits.get("team")
    for person in people:
        require_player(person)
    require_current(this.event, categories=add, teams=[team] if team else [])
    if "team" in edits:
        _set_team(this, people, team)
    current = this.event.people.prefetch_related("categories", "seats__game").in_bulk([one.pk for one in people])
    games = list(this.event.games.all())
    wanted: dict[Person, list[Game]] = {}
    lost: list[Seat] = []
    for person in (current[one.pk] for one in people):
        before = set(person.categories.all())
        after = before.union(add).difference(remove)
        if after != before:
            this.log(PersonAction.CATEGORIES_CHANGED, people=[person.number])
            closed = [seat for seat in person.seats.all() if not open_to([seat.game], after)]
            wanted[person] = [game for seat in closed if (game := counterpart(seat.game, games, after))]
            wanted[person] += [game for game in open_to(games, after - before) if is_only_game(game, games)]
            lost += closed
    for category in add:
        category.people.add(*wanted)
    for category in remove:
        category.people.remove(*wanted)
    _join_games(this, wanted, queue_last=queue_last)
    if lost:
        _leave_games(this, lost)


def _set_team(this: Change, people: Collection[Person], team: Team | None) -> None:
    moved = [person for person in people if person.team_id != (team and team.pk)]
    this.event.people.filter(pk__in=[person.pk for person in moved]).update(team=team)
    for person in moved:
        person.team = team
        this.log(PersonAction.TEAM_CHANGED, people=[person.number])


def _leave_games(this: Change, lost: Collection[Seat]) -> None:
    seats = Seat.objects.filter(pk__in=[seat.pk for seat in lost])
    if drawn := seats.drawn().first():
        text = _("%(name)s has been drawn in %(game)s, and so must stay in the category “%(category)s”.")
        words = {"name": drawn.person.name, "game": drawn.game.label, "category": drawn.game.category}
        raise Refused(text % words, field="categories")
    seats.delete()
    for seat in lost:
        this.log(PersonAction.GAME_LEFT, game=seat.game, people=[seat.person.number])
    fill_free_seats(this)


def follow_game_category(this: Change, game: Game) -> None:
    """For a game just opened to one category: refuses if others hold seats, and seats members who have no other."""
    if game.category is None:
        return
    outsiders = game.seats.exclude(person__categories=game.category)
    if count := outsiders.exclude(status=RELEASED).count():
        text = _(
            "People in this game who are not in that category: %(count)d. "
            "First add them to it, or change their games, under People."
        )
        raise Refused(text % {"count": count}, field="category")
    outsiders.delete()
    if is_only_game(game, this.event.games.all()):
        members = game.category.people.players().filter(erased=False).order_by("signed_up_at", "number")
        _join_games(this, {person: [game] for person in members.prefetch_related("seats")})


def require_current(event: Event, *, categories: Collection[Category] = (), teams: Collection[Team] = ()) -> None:
    """Refuses a category or team that was removed while the form was open."""
    for chosen, current in ((categories, event.categories), (teams, event.teams)):
        if chosen and not set(chosen) <= set(current.all()):
            raise Refused(str(CHOICE_GONE))


def _join_games(this: Change, wanted: Mapping[Person, list[Game]], *, queue_last: bool = False) -> None:
    """Adds the games that each is not in yet. Someone who has cancelled or left gets the seat if they come back."""
    free, added = free_seats(this.event), []
    for person, games in wanted.items():
        seats = person.seats.all()
        is_out = person.cancelled or (bool(seats) and not any(seat.is_wanted for seat in seats))
        for game in dict.fromkeys(games):
            if game in free and not any(seat.game_id == game.pk for seat in seats):
                added.append(seat := Seat(person=person, game=game, status=RELEASED))
                if not is_out:
                    seat.queued_at = timezone.now() if queue_last else None
                    allot(this, seat, free)
    Seat.objects.bulk_create(added)
