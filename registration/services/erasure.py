"""Erasing personal data for good. Start numbers, and so every point and place, stay."""

from django.db.models import QuerySet

from registration.actions import PersonAction
from registration.models import Consent, Person, Seat, private_token
from registration.services.seats import release_seats
from tournament.backups.scrubbing import scrub_erased_data
from tournament.changes import change, update_fields
from tournament.models import Event, Staff
from tournament.services.events import require_typed_name


def erase_person(*, person: Person, actor: Staff | None) -> None:
    with change(person.event, actor, even_if_locked=True) as this:
        if _erase(Person.objects.filter(pk=person.pk)):
            this.log(PersonAction.ERASED, people=[person.number])
        if not this.event.locked:
            release_seats(this, person.seats.filter(person__checked_in=False))
    scrub_erased_data()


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
    return people.update(first_name="", last_name="", phone="", guardian="", minor=None, erased=True)
