"""Signing people up (§5), and correcting what was written down."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.categories import games_for, open_to
from registration.extras import EXTRA_NAMES
from registration.identity import name_key
from registration.models import Consent, Person, Seat, private_token
from registration.requirements import Missing, missing_for_check_in
from registration.services.attendance import take_out_of_play
from registration.services.fingerprints import remember_spellings
from registration.services.membership import change_categories, require_current, set_team
from registration.services.seats import free_seats, require_enough_games, require_open, take_seat
from registration.terms.wording import wordings
from tournament.changes import change, change_to, update_fields
from tournament.limits import MAX_PEOPLE
from tournament.models import Category, Event, Game, Staff, Team
from tournament.refusals import Refused

_COPIED = ("first_name", "last_name", "phone", "minor", "guardian", "exempt", "team", "paid", *EXTRA_NAMES)
_Membership = Person.categories.through


@dataclass(frozen=True, kw_only=True)
class SignUp:
    first_name: str
    last_name: str
    games: Sequence[Game]
    # In the international form, or blank.
    phone: str = ""
    minor: bool | None = None
    guardian: str = ""
    email: str = ""
    town: str = ""
    note: str = ""
    paid: bool = False
    consents: Collection[str] = ()
    signed_up_at: datetime | None = None
    exempt: bool = False
    # A form's one-time key.
    key: str = ""
    # The wording that the form showed, by kind of consent. Without it, today's is recorded.
    shown: Mapping[str, str] = field(default_factory=dict, compare=False)
    categories: Collection[Category] = ()
    team: Team | None = None


def register(*, event: Event, actor: Staff | None, signup: SignUp, how: str) -> Person:
    with change(event, actor):
        repeated = event.people.filter(key=signup.key).first()
        if repeated and name_key(repeated) != name_key(signup):
            # The browser's Back button brought the used form up again, for someone else.
            signup, repeated = replace(signup, key=""), None
        return repeated or register_all(event=event, actor=actor, signups=[signup], how=how)[0]


def register_all(*, event: Event, actor: Staff | None, signups: Sequence[SignUp], how: str) -> list[Person]:
    """Signs them all up, or none. Start numbers and seats go in the order given."""
    with change(event, actor) as this:
        require_not_archived(event)
        require_room_for(event.people.count() + len(signups))
        free, texts, now = free_seats(event), wordings(event), timezone.now()
        last_number = event.people.aggregate(last=Max("number", default=0))["last"]
        require_current(
            event,
            categories={category for signup in signups for category in signup.categories},
            teams={signup.team for signup in signups if signup.team},
        )
        people, seats, consents, memberships = [], [], [], []
        current = {game: game for game in free}
        for number, signup in enumerate(signups, last_number + 1):
            require_open(signup.games, free)
            # As read under the lock: a game's category may have changed since the form was read.
            chosen = [current[game] for game in signup.games]
            games = games_for(event, on_offer=free, chosen=chosen, categories=signup.categories)
            on_offer = len(open_to(free, signup.categories))
            require_enough_games(event, chosen=len(games), on_offer=on_offer, exempt=signup.exempt)
            person = Person(
                event=event,
                number=number,
                signed_up_at=signup.signed_up_at or now,
                key=signup.key or private_token(),
                **{name: getattr(signup, name) for name in _COPIED},
            )
            people.append(person)
            memberships += [_Membership(person=person, category=category) for category in set(signup.categories)]
            seats += [Seat(person=person, game=game, status=take_seat(free, game)) for game in games]
            consents += [
                Consent(
                    person=person, kind=kind, how=how, wording=signup.shown.get(kind, texts[kind]), recorded_by=actor
                )
                for kind in signup.consents
            ]
            this.log(PersonAction.REGISTERED, people=[number], how=how)
        Person.objects.bulk_create(people)
        _Membership.objects.bulk_create(memberships)
        Seat.objects.bulk_create(seats)
        Consent.objects.bulk_create(consents)
        return people


def require_room_for(people: int) -> None:
    if people > MAX_PEOPLE:
        raise Refused(_("An event holds at most %(limit)d people.") % {"limit": MAX_PEOPLE})


def require_not_archived(event: Event) -> None:
    if event.archived:
        raise Refused(_("This event is archived, so it takes no sign-ups. The organiser can bring it back."))


def edit_person(*, person: Person, actor: Staff | None, **values: Any) -> None:
    with change_to(person, actor, even_if_locked="exempt" not in values) as this:
        if person.erased and values.keys() != {"exempt"}:
            raise Refused(_("This person's data has been erased."))
        name_before = person.name
        changes = update_fields(person, values)
        remember_spellings(person, [name_before])
        if changes.keys() & {"first_name", "last_name"} and not name_key(person):
            raise Refused(_("Type a name. To remove it for good, use “Erase their data”."), field="first_name")
        if "minor" in changes:
            # An age is personal data, so the history says only that it changed.
            changes["minor"] = None
        if changes:
            this.log(PersonAction.PERSON_EDITED, people=[person.number], changes=changes)
        if "minor" in changes and person.checked_in and Missing.GUARDIAN in missing_for_check_in(person):
            take_out_of_play(person=person, actor=actor)


def correct_signup(*, person: Person, actor: Staff | None, edits: Mapping[str, Any], queue_last: bool) -> None:
    """Saves a form's edits. After locking, details can change; categories and teams decide podiums, and cannot."""
    details = {name: value for name, value in edits.items() if name not in ("add", "remove", "team")}
    with change(person.event, actor, even_if_locked=details == edits):
        edit_person(person=person, actor=actor, **details)
        if "team" in edits:
            set_team(person=person, actor=actor, team=edits["team"])
        if add_or_remove := {name: edits[name] for name in ("add", "remove") if name in edits}:
            change_categories(person=person, actor=actor, queue_last=queue_last, **add_or_remove)
