"""Naming, renaming and removing an event's categories and teams.

The history holds none of their names, since a team may be called after a family.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.forms import model_to_dict
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from tournament.changes import change, change_to, update_fields
from tournament.limits import MAX_CATEGORIES, MAX_NAME_LENGTH, MAX_PEOPLE
from tournament.models import Category, Event, Staff, Team
from tournament.polish import fold, tidy
from tournament.refusals import Refused


def add_category(
    *,
    event: Event,
    actor: Staff | None,
    name: str,
    min_age: int | None = None,
    max_age: int | None = None,
    fee: Decimal | None = None,
) -> Category:
    """Adds a category, or returns the one of that name unless another age band or fee is asked for."""
    with change(event, actor) as this:
        existing = next((one for one in event.categories.all() if fold(one.name) == fold(name)), None)
        asked = (min_age, max_age, fee)
        if existing and asked in ((None, None, None), (existing.min_age, existing.max_age, existing.fee)):
            return existing
        if event.categories.count() >= MAX_CATEGORIES:
            raise Refused(_("An event holds at most %(limit)d categories.") % {"limit": MAX_CATEGORIES})
        category = Category(event=event, name=tidy(name), min_age=min_age, max_age=max_age, fee=fee)
        _require_sense(category)
        category.save()
        this.log(PersonAction.CATEGORIES_OR_TEAMS_EDITED)
        return category


def add_teams(*, event: Event, actor: Staff | None, names: Sequence[str]) -> list[Team]:
    """The team of each name. Those that the event lacks are added, all or none."""
    with change(event, actor) as this:
        teams = {fold(team.name): team for team in event.teams.all()}
        for name in map(tidy, names):
            _require_a_name(name)
            teams.setdefault(fold(name), Team(event=event, name=name))
        if len(teams) > MAX_PEOPLE:
            raise Refused(_("An event holds at most %(limit)d teams.") % {"limit": MAX_PEOPLE})
        if Team.objects.bulk_create(team for team in teams.values() if team.pk is None):
            this.log(PersonAction.CATEGORIES_OR_TEAMS_EDITED)
        return [teams[fold(name)] for name in names]


def edit(*, row: Category | Team, actor: Staff | None, **values: Any) -> None:
    """Renames a category or team, or changes an age band. That moves nobody, since no age is kept."""
    with change_to(row, actor) as this:
        # Before saving, since the database would refuse a repeated name with no explanation.
        _require_sense(type(row)(**model_to_dict(row, exclude=["event"]) | values, event=row.event))
        if update_fields(row, values):
            this.log(PersonAction.CATEGORIES_OR_TEAMS_EDITED)


def remove(*, row: Category | Team, actor: Staff | None) -> None:
    """Removes a category or team. Its members stay in the event."""
    with change_to(row, actor) as this:
        if obstacle := obstacle_to_removing(row):
            raise Refused(obstacle)
        row.delete()
        this.log(PersonAction.CATEGORIES_OR_TEAMS_EDITED)


def obstacle_to_removing(row: Category | Team) -> str:
    """Why it cannot be removed, or "" if it can."""
    if isinstance(row, Team):
        return ""
    if games := ", ".join(game.label for game in row.games.all()):
        return _("These games are open to this category only: %(games)s. Change that first.") % {"games": games}
    return _("A throw was recorded for this category. Strike it out first.") if row.throws.exists() else ""


def _require_a_name(name: str) -> None:
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise Refused(_("A name needs from 1 to %(limit)d characters.") % {"limit": MAX_NAME_LENGTH}, field="name")


def _require_sense(row: Category | Team) -> None:
    _require_a_name(row.name)
    others = type(row).objects.filter(event=row.event).exclude(pk=row.pk)
    if fold(row.name) in {fold(other.name) for other in others}:
        raise Refused(_("“%(name)s” is already on the list.") % {"name": row.name}, field="name")
    if isinstance(row, Category) and row.max_age is not None and (row.min_age or 0) > row.max_age:
        raise Refused(_("The age band ends before it starts."), field="max_age")
