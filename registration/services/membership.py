"""Who is in which category and team. Seats follow: nobody ever holds one in another category's game."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from registration.actions import PersonAction
from registration.categories import counterpart, is_only_game, open_to
from registration.models import Person, Seat
from registration.requirements import require_player
from registration.services.attendance import taking_part
from registration.services.seats import RELEASED, fill_free_seats, free_seats, join_game
from tournament.changes import Change, change, change_to
from tournament.models import Category, Event, Game, Staff, Team
from tournament.refusals import Refused

GROUP_GONE = gettext_lazy("A category or team that you chose has just been removed. Choose again.")


def set_team(*, person: Person, actor: Staff | None, team: Team | None) -> None:
    with change_to(person, actor) as this:
        require_player(person)
        _set_team(this, [person], team)


def _set_team(this: Change, people: Collection[Person], team: Team | None) -> None:
    require_current(this.event, teams=[team] if team else [])
    moved = [person for person in people if person.team_id != (team and team.pk)]
    this.event.people.filter(pk__in=[person.pk for person in moved]).update(team=team)
    for person in moved:
        person.team = team
        this.log(PersonAction.TEAM_CHANGED, people=[person.number])


def change_categories(
    *,
    person: Person,
    actor: Staff | None,
    add: Collection[Category] = (),
    remove: Collection[Category] = (),
    queue_last: bool = False,
) -> None:
    """Changes someone's categories, and moves them to the games that go with the new ones.

    They leave a lost category's games for their counterparts, and join a new category's game if it has only one.
    `queue_last` is as in `change_games`.
    """
    with change_to(person, actor) as this:
        require_player(person)
        require_current(this.event, categories=add)
        before = set(person.categories.all())
        after = before.union(add).difference(remove)
        if after == before:
            return
        person.categories.set(after)
        this.log(PersonAction.CATEGORIES_CHANGED, people=[person.number])
        games = list(this.event.games.all())
        seats = list(person.seats.select_related("game"))
        lost = [seat for seat in seats if not open_to([seat.game], after)]
        wanted = [counterpart(seat.game, games, after) for seat in lost]
        wanted += [game for game in open_to(games, after - before) if is_only_game(game, games)]
        _join_games(this, person, filter(None, wanted), queue_last=queue_last)
        for seat in lost:
            if person.seats.drawn().filter(pk=seat.pk).exists():
                text = _("%(name)s has been drawn in %(game)s, and so must stay in the category “%(category)s”.")
                words = {"name": person.name, "game": seat.game.label, "category": seat.game.category}
                raise Refused(text % words, field="categories")
            seat.delete()
            this.log(PersonAction.GAME_LEFT, game=seat.game, people=[person.number])
        fill_free_seats(this)


def change_memberships_of_many(
    *, event: Event, actor: Staff | None, people: Collection[Person], edits: Mapping[str, Any]
) -> None:
    """Applies a form's `add`, `remove` and `team` in that order of people; one by one only where games follow."""
    with change(event, actor) as this:
        current = taking_part(this, people).values()
        for person in current:
            require_player(person)
        if "team" in edits:
            _set_team(this, current, edits["team"])
        add, remove = edits.get("add", ()), edits.get("remove", ())
        require_current(this.event, categories=add)
        if event.games.filter(category__in=[*add, *remove]).exists():
            for person in current:
                change_categories(person=person, actor=actor, add=add, remove=remove)
            return
        memberships = Person.categories.through.objects.filter(person__in=current).values_list("person", "category")
        before = set(memberships)
        for category in add:
            category.people.add(*current)
        for category in remove:
            category.people.remove(*current)
        changed = {person for person, _category in before.symmetric_difference(memberships.all())}
        for person in current:
            if person.pk in changed:
                this.log(PersonAction.CATEGORIES_CHANGED, people=[person.number])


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
        for person in game.category.people.players().filter(erased=False).order_by("signed_up_at", "number"):
            _join_games(this, person, [game])


def require_current(event: Event, *, categories: Collection[Category] = (), teams: Collection[Team] = ()) -> None:
    """Refuses a category or team that was removed while the form was open."""
    for chosen, current in ((categories, event.categories), (teams, event.teams)):
        if chosen and not set(chosen) <= set(current.all()):
            raise Refused(str(GROUP_GONE))


def _join_games(this: Change, person: Person, games: Iterable[Game], *, queue_last: bool = False) -> None:
    """Adds the games that they are not in yet. Someone who has cancelled or left gets the seat if they come back."""
    free, seats = free_seats(this.event), list(person.seats.all())
    is_out = person.cancelled or (bool(seats) and not any(seat.is_wanted for seat in seats))
    for game in dict.fromkeys(games):
        if game not in free or any(seat.game_id == game.pk for seat in seats):
            continue
        if is_out:
            Seat.objects.create(person=person, game=game, status=RELEASED)
        else:
            join_game(this, person, game, free, queue_last=queue_last)
