"""Erasing personal data for good. Start numbers, and so every point and place, stay."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.extras import EXTRA_NAMES
from registration.models import Consent, Person, Seat, private_token
from registration.naming import seems_to_name
from registration.privacy.guardians import Guardian
from registration.privacy.headcount import keep_counts
from registration.privacy.lifetime import (
    forget_in_adjustments,
    forget_in_awards,
    forget_in_seasons,
    keep_teams_in_seasons,
)
from registration.privacy.traces import TRACE_FIELDS, Traces, find_traces, teams_named_after
from registration.requirements import require_human
from registration.services.fingerprints import remember_erased_names, remember_erased_person
from registration.services.seats import release_seats
from registration.terms.versions import drop_unaccepted_versions
from tournament.changes import Change, change, update_fields
from tournament.events.services import edit_event, require_typed_name
from tournament.models import Event, Staff, Team
from tournament.polish import fold
from tournament.storage.backups.automatic import scrub_erased_data


def erase_person(*, person: Person, actor: Staff | None, also: Collection[str] = ()) -> Traces:
    """Erases one person at their own request, and returns where their name or phone stays.

    `also` names the traces to clear with them: those in `TRACE_FIELDS`, or "announcement".
    """
    with change(person.event, actor, even_if_locked=True) as this:
        this.reload(person, "event")
        require_human(person)
        staying = _clear(this, find_traces(person), also)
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


def erase_guardian(
    *,
    guardian: Guardian,
    events: Iterable[Event],
    actor: Staff | None,
    names: Collection[int],
    phones: Collection[int],
    emails: Collection[int] = (),
    notes: Collection[int] = (),
    lineups: Collection[int] = (),
    announcements: Collection[int] = (),
) -> dict[Event, Traces]:
    """Clears a parent from the entries and events with those keys, and returns what stays. No consent changes."""
    staying = {}
    for event in events:
        with change(event, actor, even_if_locked=True) as this:
            traces = guardian.traces(event)
            chosen = replace(
                traces,
                wards=[ward for ward in traces.wards if ward.pk in names],
                same_phone=[person for person in traces.same_phone if person.pk in phones],
                same_email=[person for person in traces.same_email if person.pk in emails],
                notes=[person for person in traces.notes if person.pk in notes],
                lineups=[lineup for lineup in traces.lineups if lineup.pk in lineups],
            )
            _clear(this, chosen, [*TRACE_FIELDS, *(["announcement"] if event.pk in announcements else [])])
            staying[event] = guardian.traces(event)
            scrub_erased_data()
    return staying


def _clear(this: Change, traces: Traces, chosen: Collection[str]) -> Traces:
    """Clears the chosen traces, and returns the rest."""
    cleared: dict[str, Any] = {}
    numbers: set[int] = set()
    if "wards" in chosen:
        remember_erased_names(this.event, [ward.guardian for ward in traces.wards])
    for kind in TRACE_FIELDS.keys() & chosen:
        people = getattr(traces, kind)
        this.event.people.filter(pk__in=[person.pk for person in people]).update(**{TRACE_FIELDS[kind]: ""})
        numbers.update(person.number for person in people)
        cleared[kind] = []
    if numbers:
        this.log(PersonAction.TRACES_ERASED, people=sorted(numbers))
    if traces.announcement and "announcement" in chosen:
        edit_event(event=this.event, actor=this.actor, announcement="")
        cleared["announcement"] = ""
    return replace(traces, **cleared)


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
