"""What people do by themselves: signing up online, and putting their own sign-up right."""

from collections.abc import Collection
from dataclasses import replace
from hashlib import sha256
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext as _

from registration.categories import games_for
from registration.extras import asked_of_people
from registration.identity import name_key
from registration.models import Consent, Person
from registration.requirements import in_force
from registration.services.seats import RELEASED, change_games, free_seats
from registration.services.signup import SignUp, correct_signup, register
from tournament.changes import change
from tournament.models import Event, Game
from tournament.refusals import Refused


def register_online(*, event: Event, signup: SignUp, from_this_browser: Collection[int]) -> Person:
    """Registers them, unless this form or browser already has. `from_this_browser` holds humans' primary keys.

    Nobody else is compared, so the answer never reveals who has signed up.
    """
    typed = {(name_key(one), one.phone): one for one in signup.members}
    # The Back button brings a used form up again, and for another person that is a new sign-up.
    key = sha256(repr((signup.key, *typed)).encode()).hexdigest()[:32] if signup.key else ""
    with change(event, None):
        if not event.takes_signups:
            raise Refused(_("Online sign-up has closed. You can still ask at the door."))
        repeated = event.people.filter(key=key).first()
        if repeated and not repeated.cancelled and _answers_alike(repeated, signup):
            return repeated
        for person in [*event.people.humans().filter(pk__in=from_this_browser), *(repeated.humans if repeated else ())]:
            if not person.cancelled and (again := typed.get((name_key(person), person.phone))):
                raise Refused(
                    _(
                        "%(name)s is already signed up, so nothing was saved. To change the games, open the private "
                        "page that followed the sign-up (it is in this browser's history), or ask the organiser."
                    )
                    % {"name": f"{again.first_name} {again.last_name}"}
                )
        signup = replace(signup, key="" if repeated else key)
        return register(event=event, actor=None, signup=signup, how=Consent.How.ONLINE)


def _answers_alike(person: Person, signup: SignUp) -> bool:
    games = games_for(
        person.event, on_offer=free_seats(person.event), chosen=signup.games, categories=signup.categories
    )
    answers = attrgetter("minor", "guardian", *asked_of_people(person.event))
    return (
        [(name_key(one), answers(one), set(in_force(one))) for one in person.humans]
        == [(name_key(one), answers(one), set(one.consents)) for one in signup.members]
        and person.own_name == signup.own_name
        and person.team == signup.team
        and set(person.categories.all()) == set(signup.categories)
        and {seat.game_id for seat in person.seats.all()} == {game.pk for game in games}
    )


def may_edit_own(person: Person) -> bool:
    return person.event.takes_signups and not (person.checked_in or person.player.checked_in or person.cancelled)


def edit_own_signup(*, person: Person, games: Collection[Game] | None = None, **edits: Any) -> None:
    """Changes their details, team, categories or games. A game that stays keeps its seat or place in the queue."""
    with change(person.event, None) as this:
        this.reload(person, "event")
        if not may_edit_own(person):
            raise Refused(_("This sign-up can no longer be changed here. Ask the organiser."))
        correct_signup(person=person, actor=None, edits=edits, queue_last=True)
        person = person.player
        if games is None:
            games = [seat.game for seat in person.seats.exclude(status=RELEASED).select_related("game")]
        categories = list(person.categories.all())
        games = games_for(this.event, on_offer=free_seats(this.event), chosen=games, categories=categories)
        change_games(person=person, actor=None, games=games, queue_last=True)
