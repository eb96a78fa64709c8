"""Erasing personal data for good. Start numbers, and so every point and place, stay."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.extras import EXTRA_NAMES
from registration.models import Consent, Person, Seat, private_token
from registration.naming import seems_to_name
from registration.privacy.headcount import keep_counts
from registration.privacy.lifetime import (
    forget_in_adjustments,
    forget_in_awards,
    forget_in_seasons,
    keep_teams_in_seasons,
)
from registration.privacy.traces import TRACE_FIELDS, Traces, find_traces, teams_named_after
from registration.requirements import require_human
from registration.services.fingerprints import remember_erased_person, remember_names
from registration.services.seats import release_seats
from registration.terms.services import drop_unaccepted_versions
from tournament.changes import Change, change, change_to, update_fields
from tournament.events.services import edit_event, require_typed_name
from tournament.models import Event, Staff, Team
from tournament.polish import fold
from tournament.storage.backups.automatic import scrub_erased_data


def erase_person(*, person: Person, actor: Staff | None, also: Collection[str] = ()) -> Traces:
    """Erases one person at their own request, with the traces in `also`, and returns those that stay."""
    with change_to(person, actor, even_if_locked=True) as this:
        require_human(person)
        staying = _clear(this, person, also)
        remember_erased_person(person)
        if _erase(this.event, Person.objects.filter(pk=person.pk)):
            this.log(PersonAction.ERASED, people=[person.number])
            _forget_in_lineup(person)
        forget_in_seasons(person)
        if not this.event.locked:
            release_seats(this, person.player.seats.filter(person__checked_in=False, person__erased=True))
        scrub_erased_data()
    return staying


def _forget_in_lineup(member: Person) -> None:
    """Its own name goes, as nothing can tell whether it gives them away. With its last member it is erased too."""
    if not (lineup := member.lineup):
        return
    if not member.removed or seems_to_name(lineup.own_name, member.first_name, member.last_name):
        update_fields(lineup, {"own_name": ""})
    if not lineup.members.members().exists():
        _erase(member.event, Person.objects.filter(pk=lineup.pk))


def erase_guardian(*, guardian: Person, event: Event, actor: Staff | None, chosen: Collection[str]) -> Traces:
    """Clears those traces of a parent, and returns the rest. No consent changes."""
    with change(event, actor, even_if_locked=True) as this:
        scrub_erased_data()
        return _clear(this, guardian, chosen)


def _clear(this: Change, person: Person, chosen: Collection[str]) -> Traces:
    """Clears the chosen traces, and returns the rest. "wards" is all of that kind, and "wards-17" one, by its key."""
    event = this.event
    traces, numbers, staying = find_traces(event, person), set[int](), dict[str, Any]()
    for kind, field in TRACE_FIELDS.items():
        people = [one for one in getattr(traces, kind) if kind in chosen or f"{kind}-{one.pk}" in chosen]
        if kind == "wards":
            remember_names(event, [ward.guardian for ward in people])
        event.people.filter(pk__in=[one.pk for one in people]).update(**{field: ""})
        numbers.update(one.number for one in people)
        staying[kind] = [one for one in getattr(traces, kind) if one not in people]
    if numbers:
        this.log(PersonAction.TRACES_ERASED, people=sorted(numbers))
    if traces.announcement and ("announcement" in chosen or f"announcement-{event.pk}" in chosen):
        edit_event(event=event, actor=this.actor, announcement="")
        staying["announcement"] = ""
    return replace(traces, **staying)


def erase_everyone(*, event: Event, actor: Staff | None, typed_name: str) -> None:
    require_typed_name(event, typed_name)
    with change(event, actor, even_if_locked=True) as this:
        keep_counts(event)
        if _erase(event, event.people.all()):
            this.log(PersonAction.EVERYONE_ERASED)
        event.fingerprints.all().delete()
        # A message to the hall may name someone.
        update_fields(event, {"announcement": "", "signup_open": False})
        scrub_erased_data()


def erase_contacts(*, event: Event, actor: Staff | None) -> None:
    with change(event, actor, even_if_locked=True) as this:
        if event.people.humans().exclude(phone="").update(phone=""):
            this.log(PersonAction.PHONES_ERASED)
        if event.people.humans().exclude(email="").update(email=""):
            this.log(PersonAction.EMAILS_ERASED)
        scrub_erased_data()


def _erase(event: Event, people: QuerySet[Person]) -> int:
    people = people.filter(erased=False)
    forget_in_adjustments(list(people))
    forget_in_awards(list(people))
    _rename_teams(event, teams_named_after(event, list(people)))
    Consent.objects.filter(person__in=people).delete()
    drop_unaccepted_versions(event)
    Seat.objects.filter(person__in=people).update(to_phone=False)
    # New tokens end the private links.
    Person.objects.bulk_update([Person(pk=p.pk, token=private_token()) for p in people.only("pk")], ["token"], 500)
    blanks = dict.fromkeys(("first_name", "last_name", "phone", "guardian", "own_name", *EXTRA_NAMES), "")
    return people.update(**blanks, minor=None, at_door=False, erased=True)


def _rename_teams(event: Event, teams: list[Team]) -> None:
    """A season matches teams by name, so each gets one that no other event's has."""
    keep_teams_in_seasons(teams)
    taken = {fold(team.name) for team in event.teams.all()}
    for team in teams:
        names = (_("Unnamed team %(number)d") % {"number": number} for number in count(team.pk))
        update_fields(team, {"name": next(name for name in names if fold(name) not in taken)})
        taken.add(fold(team.name))
