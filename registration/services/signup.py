"""Signing people up (§5), and correcting what was written down."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from functools import cached_property
from itertools import count
from typing import Any

from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from registration.actions import PersonAction
from registration.categories import games_for, open_to
from registration.identity import name_key
from registration.models import FIRST_MEMBER_NUMBER, Consent, Person, PersonKind, Seat
from registration.requirements import Missing, missing_for_check_in, require_human, require_player
from registration.services.attendance import take_out_of_play
from registration.services.fingerprints import remember_spellings
from registration.services.membership import change_memberships, require_current
from registration.services.seats import free_seats, require_enough_games, require_open, take_seat
from registration.terms.wording import wordings
from tournament.changes import Change, change, change_to, update_fields
from tournament.limits import MAX_NAME_LENGTH, MAX_PEOPLE
from tournament.models import Category, Event, Game, Staff, Team
from tournament.polish import tidy
from tournament.refusals import Refused

_OF_ANY_PLAYER = {"exempt", "paid", "hidden", "signed_up_at"}
_Membership = Person.categories.through


@dataclass(kw_only=True)
class Particulars:
    """The fields of `Person` that a form or an imported list fills in for one human."""

    first_name: str = ""
    last_name: str = ""
    # In the international form, or blank.
    phone: str = ""
    minor: bool | None = None
    guardian: str = ""
    email: str = ""
    town: str = ""
    note: str = ""
    paid: bool = False
    hidden: bool = False


PARTICULARS = tuple(one.name for one in fields(Particulars))


@dataclass(kw_only=True)
class Details(Particulars):
    """What is written down of one human."""

    consents: Collection[str] = ()
    # The wording that the form showed, by kind of consent. Without it, today's is recorded.
    shown: Mapping[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True, kw_only=True)
class SignUp:
    """What goes with one start number: a single person, or a lineup of one or more."""

    members: Sequence[Details]
    games: Sequence[Game]
    signed_up_at: datetime | None = None
    exempt: bool = False
    # A form's one-time key.
    key: str = ""
    categories: Collection[Category] = ()
    team: Team | None = None
    own_name: str = ""


def register(*, event: Event, actor: Staff | None, signup: SignUp, how: str) -> Person:
    with change(event, actor):
        repeated = event.people.filter(key=signup.key).first()
        if repeated and not {name_key(one) for one in signup.members} <= {name_key(one) for one in repeated.humans}:
            # The browser's Back button brought the used form up again, for someone else.
            signup, repeated = replace(signup, key=""), None
        return repeated or register_all(event=event, actor=actor, signups=[signup], how=how)[0]


def register_all(*, event: Event, actor: Staff | None, signups: Sequence[SignUp], how: str) -> list[Person]:
    """Signs them all up, or none. Start numbers and seats go in the order given. Returns the players."""
    with change(event, actor) as this:
        require_not_archived(event)
        require_room_for(event.people.humans().count() + sum(len(signup.members) for signup in signups))
        free, now, humans = free_seats(event), timezone.now(), NewHumans(this, how)
        require_current(
            event,
            categories={category for signup in signups for category in signup.categories},
            teams={signup.team for signup in signups if signup.team},
        )
        players, seats, memberships = [], [], []
        current = {game: game for game in free}
        for number, signup in enumerate(signups, next_start_number(event)):
            require_open(signup.games, free)
            # As read under the lock: a game's category may have changed since the form was read.
            chosen = [current[game] for game in signup.games]
            games = games_for(event, on_offer=free, chosen=chosen, categories=signup.categories)
            on_offer = len(open_to(free, signup.categories))
            require_enough_games(event, chosen=len(games), on_offer=on_offer, exempt=signup.exempt)
            player = Person(
                event=event,
                number=number,
                signed_up_at=signup.signed_up_at or now,
                exempt=signup.exempt,
                team=signup.team,
            )
            player.key = signup.key or player.key
            _fill_in(player, signup, humans)
            players.append(player)
            memberships += [_Membership(person=player, category=category) for category in set(signup.categories)]
            seats += [
                Seat(person=player, game=game, status=take_seat(free, game, shared=player.shares_seat))
                for game in games
            ]
        Person.objects.bulk_create(players)
        humans.save()
        _Membership.objects.bulk_create(memberships)
        Seat.objects.bulk_create(seats)
        return players


def next_start_number(event: Event) -> int:
    last: int = event.people.filter(lineup=None).aggregate(last=Max("number", default=0))["last"]
    return last + 1


class NewHumans:
    """Gathers the members and the consents of many sign-ups, to be saved after their players."""

    def __init__(self, this: Change, how: str) -> None:
        self.this, self.how = this, how
        self.members: list[Person] = []
        self.consents: list[Consent] = []

    @cached_property
    def texts(self) -> dict[str, str]:
        """Today's wording. A form brings its own, so the door never reads it."""
        return wordings(self.this.event)

    @cached_property
    def _numbers(self) -> Iterator[int]:
        members = self.this.event.people.exclude(lineup=None)
        return count(members.aggregate(last=Max("number", default=FIRST_MEMBER_NUMBER - 1))["last"] + 1)

    def describe(self, person: Person, details: Details) -> Person:
        for name in PARTICULARS:
            setattr(person, name, getattr(details, name))
        for kind in details.consents:
            wording = details.shown.get(kind) or self.texts[kind]
            self.consents.append(
                Consent(person=person, kind=kind, how=self.how, wording=wording, recorded_by=self.this.actor)
            )
        self.this.log(PersonAction.REGISTERED, people=[person.number], how=self.how)
        return person

    def add_member(self, lineup: Person, details: Details, signed_up_at: datetime) -> Person:
        if not name_key(details):
            raise Refused(_("Type the name of each member."), field="first_name")
        member = Person(
            event=self.this.event,
            number=next(self._numbers),
            kind=PersonKind.MEMBER,
            lineup=lineup,
            signed_up_at=signed_up_at,
            cancelled=lineup.cancelled,
        )
        self.members.append(member)
        return self.describe(member, details)

    def save(self) -> None:
        Person.objects.bulk_create(self.members)
        Consent.objects.bulk_create(self.consents)


def _fill_in(player: Person, signup: SignUp, humans: NewHumans) -> None:
    """Makes the player a single person or a lineup."""
    event = player.event
    if not signup.members:
        raise Refused(_("Type the name of each member."), field="first_name")
    if event.members:
        require_places_for(event, len(signup.members))
        player.kind, player.shares_seat = PersonKind.LINEUP, len(signup.members) == 1 < event.least_members
        player.own_name = checked_name(signup.own_name)
        for details in signup.members:
            humans.add_member(player, details, player.signed_up_at)
    elif signup.members[1:] or signup.own_name:
        raise Refused(_("This event is for single people, not for pairs or teams."))
    else:
        humans.describe(player, signup.members[0])


def checked_name(own_name: str) -> str:
    if len(name := tidy(own_name)) > MAX_NAME_LENGTH:
        raise Refused(_("A name has at most %(limit)d characters.") % {"limit": MAX_NAME_LENGTH}, field="own_name")
    return name


def require_places_for(event: Event, members: int) -> None:
    if members > event.most_members:
        raise Refused(_("Too many members: the most in this event is %(limit)d.") % {"limit": event.most_members})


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
        if values.keys() & {"exempt", "own_name"}:
            require_player(person)
        if values.keys() - _OF_ANY_PLAYER - {"own_name"}:
            require_human(person)
        if "own_name" in values:
            values["own_name"] = checked_name(values["own_name"])
        name_before = person.name
        changes = update_fields(person, values)
        if not person.is_lineup:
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
    with change(person.event, actor, even_if_locked=details == edits) as this:
        edit_person(person=person, actor=actor, **details)
        if details != edits:
            change_memberships(this, [person.player], edits, queue_last=queue_last)
