"""Makes the next event from an earlier one."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import models, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Reporting
from registration.extras import SWITCHES, asked_of_people
from registration.models import Person, Rulebook, Seat, Wording
from registration.naming import seems_to_name
from registration.privacy.lifetime import LeftBehind, why_left_behind
from registration.services.seats import free_seats, take_seat
from standings.models import Projector
from standings.prizes.services import copy_prizes
from standings.seasons.privacy import origins_of
from standings.seasons.services import follow_carried, follow_copy
from tournament.actions import EventAction
from tournament.branding.services import copy_branding
from tournament.changes import Change, change, take_lock
from tournament.events.services import save_new_event
from tournament.models import Category, Event, Game, Staff, Team
from tournament.refusals import Refused
from tournament.rules import EVENT_SETTING_NAMES, RULE_NAMES

# Named one by one, so that a new field holding results or personal data is never copied unasked.
_OF_EVENT = (
    "organiser",
    "place",
    "contact",
    "public_pages",
    "full_names",
    "auto_draw",
    "fee",
    *SWITCHES,
    *RULE_NAMES,
    *EVENT_SETTING_NAMES,
)
_OF_GAME = (
    *("name", "name_edited", "kind", "seat_limit", "boards", "first_board", "minutes", "time_limit"),
    *("sets_to_win", "own_rules", "settings", "stage_settings"),
)
_OF_PERSON = ("kind", "number", "first_name", "last_name", "phone", "minor", "guardian", "exempt", "hidden")


@transaction.atomic
def copy_event(
    *,
    event: Event,
    actor: Staff | None,
    name: str,
    key: str,
    starts_at: datetime | None = None,
    signup_deadline: datetime | None = None,
    organiser: str = "",
    with_people: bool = False,
    in_seasons: bool = False,
) -> Event:
    """A new event with the same set-up and no results. The form's one-time key becomes its seed."""
    # The original holds still while it is read, and a second click waits here for the first.
    take_lock(event)
    if repeated := Event.objects.filter(seed=key).first():
        return repeated
    Change(event, actor).reload(event)
    if with_people and (obstacle := obstacle_to_carrying(event)):
        raise Refused(obstacle, field="with_people")
    left = games_left_behind(event)
    games = [game for game in event.games.all() if game not in left]
    details = _values(event, _OF_EVENT) | {"starts_at": starts_at, "signup_deadline": signup_deadline}
    details["organiser"] = organiser or event.organiser
    copy, is_new = save_new_event(name=name, key=key, single_game=len(games) == 1, **details)
    if not is_new:
        return copy
    with change(copy, actor) as this:
        this.log(EventAction.EVENT_COPIED)
        categories = _copied(Category, event, copy, ("name", "min_age", "max_age", "fee"))
        teams = _copied(Team, event, copy, ("name",))
        _copied(Wording, event, copy, ("kind", "text"))
        _copied(Rulebook, event, copy, ("link", "file_name", "pdf"))
        # The switch alone: the copy makes codes of its own.
        _copied(Reporting, event, copy, ("on", "wait"))
        _copied(Projector, event, copy, ("shows_finish",))
        copy_prizes(event, copy, categories)
        copy_branding(source=event, copy=copy)
        copied_games = {
            game.pk: copy.games.create(category=categories.get(game.category_id), **_values(game, _OF_GAME))
            for game in games
        }
    if in_seasons:
        # While it has no people, it can still take the season's date for erasing their data.
        follow_copy(source=event, copy=copy, actor=actor)
    if with_people:
        with change(copy, actor) as this:
            carried = _carry_people(this, event, copied_games, categories, teams)
        follow_carried(carried)
    return copy


def games_left_behind(event: Event) -> list[Game]:
    """The cancelled games, unless a season counts one, or the whole event was called off."""
    cancelled = event.games.filter(ended=True, rounds=None)
    if cancelled.count() == event.games.count():
        return []
    counted = set(event.meetings.values_list("game_id", flat=True))
    return [game for game in cancelled if game.pk not in counted]


def who_is_carried(event: Event) -> tuple[list[Person], dict[LeftBehind, list[Person]]]:
    """Those whom a copy may take, and the others by the reason why not."""
    carried: list[Person] = []
    left: dict[LeftBehind, list[Person]] = {reason: [] for reason in LeftBehind}
    for person in event.people.humans().prefetch_related("consents"):
        (left[reason] if (reason := why_left_behind(person)) else carried).append(person)
    return carried, {reason: people for reason, people in left.items() if people}


def obstacle_to_carrying(event: Event) -> str:
    """Why its people cannot be carried over, or "" if they can."""
    if event.is_past_keeping:
        return _("The date for erasing these people's data has passed, so they cannot be carried over.")
    return ""


def _values(row: models.Model, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}


def _copied(model: Any, event: Event, copy: Event, names: tuple[str, ...]) -> dict[int | None, Any]:
    """Copies the event's rows of that model. Returns the new ones by their originals' keys."""
    rows = {row.pk: model(event=copy, **_values(row, names)) for row in model.objects.filter(event=event)}
    model.objects.bulk_create(rows.values())
    return rows


class _Entrant(NamedTuple):
    """What takes one start number in the copy."""

    # Whose games, categories and team it gets.
    player: Person
    humans: list[Person]


def _entrants(event: Event) -> dict[int, _Entrant]:
    """By start number. Partners stay together, unless a lot joined them: those get their own numbers back."""
    lots = event.people.filter(before_lot__isnull=False).values_list("number", "before_lot")
    before = {(had["member"], had["joined"]): number for number, had in lots if had}
    players = event.people.players().prefetch_related("seats", "categories", "members").in_bulk()
    entrants: dict[int, _Entrant] = {}
    for human in who_is_carried(event)[0]:
        player = players[human.lineup_id or human.pk]
        number = before.get((human.pk, player.pk), player.number)
        entrants.setdefault(number, _Entrant(player, [])).humans.append(human)
    return entrants


def _own_name(entrant: _Entrant) -> str:
    """Blank if it may give away someone who is not carried with it, or if partners have left one person alone."""
    name = entrant.player.own_name
    left = [one for one in entrant.player.current_members if one not in entrant.humans]
    is_telling = any(one.hidden or seems_to_name(name, one.first_name, one.last_name) for one in left)
    return "" if is_telling or (left and len(entrant.humans) == 1) else name


def _carry_people(
    this: Change,
    event: Event,
    games: dict[int, Game],
    categories: dict[int | None, Category],
    teams: dict[int | None, Team],
) -> dict[Person, Person]:
    """Copies them as not yet here, with their start numbers, memberships and games. Returns each human's copy."""
    now, details = timezone.now(), (*_OF_PERSON, *asked_of_people(event))
    membership, memberships = Person.categories.through, []
    players, copies = [], {}
    for number, entrant in _entrants(event).items():
        old = entrant.player
        new = Person(event=this.event, team=teams.get(old.team_id), signed_up_at=now, **_values(old, details))
        if old.is_lineup:
            new.number, new.own_name = number, _own_name(entrant)
            new.shares_seat = len(entrant.humans) == 1 < event.least_members
            for human in entrant.humans:
                copies[human] = Person(event=this.event, lineup=new, signed_up_at=now, **_values(human, details))
        else:
            copies[old] = new
        players.append((old, new))
        memberships += [membership(person=new, category=categories[held.pk]) for held in old.categories.all()]
    Person.objects.bulk_create(new for _old, new in players)
    Person.objects.bulk_create(new for new in copies.values() if new.is_member)
    membership.objects.bulk_create(memberships)
    for old, origin in origins_of(copies).items():
        this.log(EventAction.PERSON_CARRIED, people=[copies[old].number], origin=origin)
    _carry_seats(this.event, event, players, games, now)
    return copies


def _carry_seats(
    copy: Event, event: Event, players: list[tuple[Person, Person]], games: dict[int, Game], now: datetime
) -> None:
    """Seats go first to those who played, then to those who came, held a seat or waited, each in order of sign-up."""
    played = set(Seat.objects.filter(game__event=event).drawn())

    def turn(seat: Seat) -> tuple[Any, ...]:
        old, status = seat.person, Seat.Status.values.index(seat.status)
        return seat not in played, not old.checked_in, status, seat.queued_at or old.signed_up_at, old.number

    wanted = [(seat, new) for old, new in players for seat in seats_to_carry(old) if seat.game_id in games]
    free, seats = free_seats(copy), []
    for place, (old, new) in enumerate(sorted(wanted, key=lambda pair: turn(pair[0]))):
        game = games[old.game_id]
        seat = Seat(person=new, game=game, status=take_seat(free, game, shared=new.shares_seat))
        if seat.status == Seat.Status.WAITING:
            # They all sign up at one instant, which would leave the queue in order of start numbers.
            seat.queued_at = now + timedelta(microseconds=place)
        seats.append(seat)
    Seat.objects.bulk_create(seats)


def seats_to_carry(person: Person) -> list[Seat]:
    """All but the games that they gave up. Going home early, or not coming, gives up no game in particular."""
    seats = person.seats.all()
    return [seat for seat in seats if seat.is_wanted] or [seat for seat in seats if not seat.stays_out]
