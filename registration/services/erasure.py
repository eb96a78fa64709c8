"""Erasing personal data for good. Start numbers, and so every point and place, stay."""

from collections.abc import Collection

from django.db.models import QuerySet

from registration.actions import PersonAction
from registration.lifetime import erasure_requested
from registration.models import Consent, Person, Seat, private_token
from registration.services.seats import release_seats
from registration.traces import Traces, find_traces
from tournament.backups.scrubbing import scrub_erased_data
from tournament.changes import Change, change, update_fields
from tournament.models import Event, Staff
from tournament.services.events import edit_event, require_typed_name


def erase_person(*, person: Person, actor: Staff | None, also: Collection[str] = ()) -> Traces:
    """Erases one person at their own request, and returns where their name or phone stays.

    `also` names the traces to clear with them: "wards", "same_phone" or "announcement".
    """
    with change(person.event, actor, even_if_locked=True) as this:
        this.reload(person, "event")
        staying = _clear(this, find_traces(person), also)
        if _erase(Person.objects.filter(pk=person.pk)):
            this.log(PersonAction.ERASED, people=[person.number])
        erasure_requested.send(Person, person=person)
        if not this.event.locked:
            release_seats(this, person.seats.filter(person__checked_in=False))
    scrub_erased_data()
    return staying


def _clear(this: Change, traces: Traces, chosen: Collection[str]) -> Traces:
    """Clears the chosen traces, and returns the rest."""
    wards = traces.wards if "wards" in chosen else []
    same_phone = traces.same_phone if "same_phone" in chosen else []
    this.event.people.filter(pk__in=[person.pk for person in wards]).update(guardian="")
    this.event.people.filter(pk__in=[person.pk for person in same_phone]).update(phone="")
    if wards or same_phone:
        this.log(PersonAction.TRACES_ERASED, people=sorted({person.number for person in wards + same_phone}))
    if traces.announcement and "announcement" in chosen:
        edit_event(event=this.event, actor=this.actor, announcement="")
    return Traces(
        wards=[] if wards else traces.wards,
        same_phone=[] if same_phone else traces.same_phone,
        doubles=traces.doubles,
        announcement="" if "announcement" in chosen else traces.announcement,
    )


def erase_everyone(*, event: Event, actor: Staff | None, typed_name: str) -> None:
    require_typed_name(event, typed_name)
    with change(event, actor, even_if_locked=True) as this:
        if _erase(event.people.all()):
            this.log(PersonAction.EVERYONE_ERASED)
        # A message to the hall may name someone.
        update_fields(event, {"announcement": "", "signup_open": False})
    scrub_erased_data()


def erase_phones(*, event: Event, actor: Staff | None) -> None:
    with change(event, actor, even_if_locked=True) as this:
        if event.people.exclude(phone="").update(phone=""):
            this.log(PersonAction.PHONES_ERASED)
    scrub_erased_data()


def _erase(people: QuerySet[Person]) -> int:
    people = people.filter(erased=False)
    Consent.objects.filter(person__in=people).delete()
    Seat.objects.filter(person__in=people).update(to_phone=False)
    # New tokens end the private links.
    Person.objects.bulk_update([Person(pk=p.pk, token=private_token()) for p in people.only("pk")], ["token"], 500)
    return people.update(first_name="", last_name="", phone="", guardian="", minor=None, at_door=False, erased=True)
