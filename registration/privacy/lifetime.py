"""How long a person's data lives. Public pages, erasure, copying and seasons all ask here.

An entry is *held* until it is erased or its event's retention date has passed. Only a held entry may name someone
outside its event's staff pages, or be used for another event. The date erases nothing: the organiser is asked to.

Erasing a whole event ends its own entries and no others. A person's own request also reaches the seasons,
through `forget_in_seasons`.
"""

from django.template import Library

from registration.models import Person, PersonKind
from tournament.hooks import Hook
from tournament.models import Event, Team

register = Library()

# Called inside the change that erases the person.
forget_in_adjustments: Hook[[list[Person]], None] = Hook("forget_in_adjustments")
forget_in_awards: Hook[[list[Person]], None] = Hook("forget_in_awards")
forget_in_seasons: Hook[[Person], None] = Hook("forget_in_seasons")
keep_teams_in_seasons: Hook[[list[Team]], None] = Hook("keep_teams_in_seasons")


def is_held(entry: Person) -> bool:
    return not (entry.erased or entry.event.is_past_keeping)


def has_personal_data(event: Event) -> bool:
    return event.people.exclude(kind=PersonKind.VACATED).filter(erased=False).exists() or event.fingerprints.exists()


@register.filter
def is_due_for_erasure(event: Event) -> bool:
    return event.is_past_keeping and has_personal_data(event)
