"""Saving what the organiser chooses about prizes, and what copying and erasing do to it."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from registration.models import Person
from registration.naming import seems_to_name
from standings.actions import StandingsAction
from standings.models import PrizePlan, SpecialAward, category_key
from tournament.changes import JustRemoved, change, update_fields
from tournament.models import Category, Event, Staff
from tournament.refusals import Refused

MOST_AWARDS = 50
# The rest only says how prizes are handed over, so it may change after locking.
_DECIDING = {"one_each", "priority", "places"}


def edit_plan(*, event: Event, actor: Staff | None, **values: Any) -> None:
    with change(event, actor, even_if_locked=_DECIDING.isdisjoint(values)) as this:
        plan, _created = PrizePlan.objects.get_or_create(event=event)
        if changed := update_fields(plan, values):
            this.log(StandingsAction.HANDOVER_SET if _DECIDING.isdisjoint(changed) else StandingsAction.PRIZES_SET)


def save_award(*, event: Event, actor: Staff | None, pk: int | None, holder: Person | None, **values: Any) -> None:
    """Changes an award, or with no key adds one. Adding the same again does nothing."""
    with change(event, actor) as this:
        if holder:
            this.reload(holder)
        if pk is None:
            event.awards.get_or_create(holder=holder, **values)
        elif not event.awards.filter(pk=pk).update(holder=holder, **values):
            raise JustRemoved
        if event.awards.count() > MOST_AWARDS:
            raise Refused(_("There are too many special awards. Remove one first."))
        this.log(StandingsAction.AWARD_SAVED, people=[holder.number] if holder else [])


def remove_award(*, event: Event, actor: Staff | None, pk: int) -> None:
    with change(event, actor) as this:
        if event.awards.filter(pk=pk).delete()[0]:
            this.log(StandingsAction.AWARD_REMOVED)


def _naming(awards: Iterable[SpecialAward], people: Iterable[Person]) -> list[int]:
    return [one.pk for one in awards if any(seems_to_name(one.title, p.first_name, p.last_name) for p in people)]


def forget(people: list[Person]) -> None:
    """Clears each title that seems to name one of those being erased. The award stays, under the start number."""
    awards = SpecialAward.objects.filter(event__in={person.event_id for person in people})
    awards.filter(pk__in=_naming(awards, people)).update(title="")


def copy_prizes(source: Event, copy: Event, categories: Mapping[Any, Category]) -> None:
    """Copies the plan, and the awards without their holders. `categories` maps the old keys to the copies."""
    keys = {category_key(old): category_key(new.pk) for old, new in categories.items()}
    for plan in PrizePlan.objects.filter(event=source):
        plan.pk, plan.event = None, copy
        plan.places = {keys[key]: size for key, size in plan.places.items() if key in keys}
        for name in ("priority", "ceremony_order", "skipped"):
            setattr(plan, name, [keys.get(key, key) for key in getattr(plan, name)])
        plan.save()
    personal = _naming(source.awards.all(), list(source.people.humans()))
    for award in source.awards.exclude(pk__in=personal).exclude(title=""):
        copy.awards.create(title=award.title, is_extra=award.is_extra)
