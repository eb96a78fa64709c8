"""Makes a new event from a record."""

from django.core.exceptions import ValidationError
from django.db import transaction
from msgspec.structs import asdict

from games.models import Round
from games.services.rounds import add_to_round
from registration.models import Person, Seat
from standings.models import Throw
from tournament.actions import EventAction
from tournament.catalogue import defaults_for
from tournament.changes import change
from tournament.models import Event
from tournament.record import Record
from tournament.refusals import Refused
from tournament.rules import RULE_NAMES


@transaction.atomic
def load_record(*, record: Record, slug: str) -> Event:
    """Everyone counts as checked in, with no contact data, age or consents."""
    try:
        Event._meta.get_field("slug").clean(slug, None)
    except ValidationError:
        raise Refused(f"{slug!r} cannot be a slug: use up to 60 plain letters, digits and hyphens") from None
    if Event.objects.filter(slug=slug).exists():
        raise Refused(f"there is already an event {slug!r}; choose another slug")
    event = Event.objects.create(
        slug=slug, name=record.event, seed=record.lot_seed, **{n: getattr(record.rules, n) for n in RULE_NAMES}
    )
    with change(event, None) as this:
        created = Person.objects.bulk_create(
            Person(
                event=event, checked_in=True, **{k: v for k, v in asdict(p).items() if k not in ("categories", "team")}
            )
            for p in record.players
        )
        people = {person.number: person for person in created}
        throws = [Throw(event=event, **asdict(throw)) for throw in record.throws]
        for position, played in enumerate(record.games):
            game = event.games.create(name=played.name, ended=played.ended, **defaults_for(played.name, position))
            left = set(played.withdrawn)
            Seat.objects.bulk_create(
                Seat(person=people[number], game=game, status=Seat.Status.SEATED, withdrawn=number in left)
                for number in played.players
            )
            for number, round_ in enumerate(played.rounds, 1):
                add_to_round(Round.objects.create(game=game, number=number), round_.matches, round_.bye)
            throws += [Throw(event=event, game=game, **asdict(throw)) for throw in played.throws]
        Throw.objects.bulk_create(throws)
        this.log(EventAction.EVENT_LOADED)
    return event
