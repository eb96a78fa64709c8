"""Seats and waiting lists (§4.5). Seats are counted from rows, under the event's lock."""

from collections import Counter
from collections.abc import Collection, Iterable
from math import ceil

from django.db.models import Count, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from registration.actions import PersonAction
from registration.categories import games_required, not_open, open_to
from registration.models import Person, Seat, SeatQuerySet
from registration.requirements import missing_for_play, refuse_if_missing, require_player
from tournament.changes import Change, change, change_to, update_fields
from tournament.models import Event, Game, Staff
from tournament.prepared import Prepared
from tournament.refusals import Refused

SEATED, WAITING, RELEASED = Seat.Status.SEATED, Seat.Status.WAITING, Seat.Status.RELEASED


_seated = Prepared(
    lambda event: (
        Seat.objects.filter(game__event=event, status=SEATED)
        .order_by()
        .values_list("game", "person__shares_seat")
        .annotate(Count("pk"))
    )
)


class FreeSeats(dict[Game, int | None]):
    """Each game's whole free seats; None for no limit. Loners share a seat, as many as a lineup needs."""

    def __init__(self, event: Event, games: QuerySet[Game]) -> None:
        self.sharers = event.least_members
        whole, alone = Counter[int](), Counter[int]()
        for pk, shares_seat, count in _seated(event):
            (alone if shares_seat else whole)[pk] = count
        self.taken = {game: whole[game.pk] + ceil(alone[game.pk] / self.sharers) for game in games}
        # How many more fit in a seat that is shared already.
        self.spare = {game: -alone[game.pk] % self.sharers for game in self.taken}
        for game, taken in self.taken.items():
            self[game] = None if game.seat_limit is None else max(0, game.seat_limit - taken)


def free_seats(event: Event) -> FreeSeats:
    """Those of the games that can still be joined."""
    return FreeSeats(event, event.games_to_join())


def seats_taken(event: Event) -> dict[Game, int]:
    return FreeSeats(event, event.games.all()).taken


def free_seats_for(person: Person) -> FreeSeats:
    """As `free_seats`, without the games of other categories."""
    free = free_seats(person.event)
    for game in free.keys() - open_to(free, person.player.categories.all()):
        del free[game]
    return free


def take_seat(free: FreeSeats, game: Game, *, shared: bool) -> Seat.Status:
    """Counts a seat off `free`, or a share of one, if there is one."""
    if shared and free.spare[game]:
        free.spare[game] -= 1
        return SEATED
    left = free[game]
    if left == 0:
        return WAITING
    free[game] = left and left - 1
    if shared:
        free.spare[game] = free.sharers - 1
    return SEATED


def require_enough_games(event: Event, *, chosen: int, on_offer: int, exempt: bool) -> None:
    required = 1 if exempt else games_required(event, on_offer=on_offer)
    if chosen < required:
        raise Refused(choose_at_least(required), field="games") if on_offer else Refused(no_game_to_join(event))


def no_game_to_join(event: Event) -> str:
    """Why nobody can sign up, in an event that has no game on offer."""
    reasons = [_why_closed(game) for game in event.games.all()]
    return " ".join([_("There is no game to join, so nobody can be signed up."), *reasons])


def _why_closed(game: Game) -> str:
    if game.stages.filter(number=1, seeded=True).exists():
        text = _("%(game)s: the bracket is drawn. Until it has a result, the desk can undo the draw to let someone in.")
    elif len(game.stage_settings) > 1 and game.rounds.exists():
        text = _("%(game)s: the first stage is over, so nobody can join it.")
    elif game.has_seeds or (game.rules.finalists and not game.ended):
        text = _("%(game)s: the rounds are over, so nobody can join it.")
    else:
        text = _("%(game)s is over, so nobody can join it.")
    return text % {"game": game.label}


def choose_at_least(count: int) -> str:
    return ngettext("Choose at least %(count)d game.", "Choose at least %(count)d games.", count) % {"count": count}


def require_open(games: Iterable[Game], free: Collection[Game]) -> None:
    for game in games:
        if game not in free:
            raise Refused(_why_closed(game), field="games")


def queue(game: Game) -> SeatQuerySet:
    since = Coalesce("queued_at", "person__signed_up_at")
    return Seat.objects.filter(game=game, status=WAITING).order_by(since, "person__number")


def place_in_queue(seat: Seat) -> int:
    return list(queue(seat.game).values_list("pk", flat=True)).index(seat.pk) + 1


def fill_free_seats(this: Change) -> None:
    free = FreeSeats(this.event, this.event.games.filter(ended=False, seats__status=WAITING).distinct())
    given = []
    for game, left in list(free.items()):
        # Someone far down the queue may fit a shared seat.
        for seat in queue(game).select_related("person")[: None if this.event.members else left]:
            if take_seat(free, game, shared=seat.person.shares_seat) == SEATED:
                given.append(seat.pk)
                this.log(PersonAction.SEAT_GIVEN, game=game, people=[seat.person.number])
    Seat.objects.filter(pk__in=given).update(status=SEATED, to_phone=True)


def stop_sharing_seats(this: Change, lineups: Collection[Person]) -> None:
    """Gives whole seats to those who are no longer alone. Where that passes a limit, the last to sign up wait."""
    sharing = [lineup.pk for lineup in lineups if lineup.shares_seat]
    this.event.people.filter(pk__in=sharing).update(shares_seat=False)
    for game, taken in seats_taken(this.event).items():
        if game.seat_limit is not None and taken > game.seat_limit:
            held = game.seats.filter(person__in=sharing, status=SEATED).select_related("person")
            held = held.exclude(pk__in=held.drawn()).order_by("-person__signed_up_at", "-person__number")
            for seat in held[: taken - game.seat_limit]:
                update_fields(seat, {"status": WAITING, "withdrawn": False, "to_phone": False})
                this.log(PersonAction.QUEUE_JOINED, game=game, people=[seat.person.number])
    fill_free_seats(this)


def undo_cancelling(player: Person) -> None:
    update_fields(player, {"cancelled": False})
    player.members.filter(removed=False).update(cancelled=False)


def change_games(*, person: Person, actor: Staff | None, games: Collection[Game], queue_last: bool = False) -> None:
    """Sets someone's games. One in which they have been drawn is left, with its points; any other frees its seat.

    With `queue_last`, an added game that is full puts them behind everyone who already waits for it.
    """
    with change_to(person, actor) as this:
        require_player(person)
        free = free_seats_for(person)
        if closed := set(games).difference(open_to(games, person.categories.all())):
            raise not_open(closed.pop())
        seats = {seat.game: seat for seat in person.seats.select_related("game")}
        drawn = set(person.seats.drawn())
        wanted = {game for game, seat in seats.items() if seat.is_wanted}
        added = [game for game in games if game not in wanted]
        removed = [game for game in wanted if game not in games and game in free]
        require_open(added, free)
        if added and person.checked_in:
            refuse_if_missing(person, missing_for_play(person))
        if removed or any(seat.status == RELEASED for seat in seats.values()):
            played = {game for game, seat in seats.items() if seat in drawn or game not in free}
            chosen = len(played.union(games))
            require_enough_games(this.event, chosen=chosen, on_offer=len(played.union(free)), exempt=person.exempt)
        for game in removed:
            if seats[game] in drawn:
                person.seats.filter(game=game).update(withdrawn=True)
            else:
                seats[game].delete()
            this.log(PersonAction.GAME_LEFT, game=game, people=[person.number])
        for game in added:
            join_game(this, person, game, free, queue_last=queue_last)
        person.seats.filter(status=RELEASED, game__in=free).delete()
        if added and person.cancelled:
            undo_cancelling(person)
        fill_free_seats(this)


def reclaim_seats(this: Change, person: Person, among: SeatQuerySet | None = None) -> None:
    """Gives back the released seats of someone who came after all: those still free, or a place in the queue."""
    # Games that are over too: having been in a cancelled one lowers the person's minimum.
    free = FreeSeats(this.event, this.event.games.all())
    for seat in (person.seats if among is None else among).filter(status=RELEASED).select_related("game"):
        _join(this, seat, free)


def join_game(this: Change, person: Person, game: Game, free: FreeSeats, *, queue_last: bool) -> None:
    """Gives a seat, or a place in the queue, and counts it off `free`."""
    new = Seat(person=person, game=game, queued_at=timezone.now() if queue_last else None)
    _join(this, person.seats.filter(game=game).first() or new, free)


def _join(this: Change, seat: Seat, free: FreeSeats) -> None:
    allot(this, seat, free)
    seat.save()


def allot(this: Change, seat: Seat, free: FreeSeats) -> None:
    """Seats or queues the person and logs it, for the caller to save. Someone who had withdrawn kept their seat."""
    if not seat.withdrawn:
        seat.status = take_seat(free, seat.game, shared=seat.person.shares_seat)
    seat.withdrawn = seat.stays_out = False
    this.log(
        PersonAction.QUEUE_JOINED if seat.status == WAITING else PersonAction.GAME_JOINED,
        game=seat.game,
        people=[seat.person.number],
    )


def release_seats(this: Change, seats: SeatQuerySet) -> None:
    seats.update(status=RELEASED, withdrawn=False, stays_out=False, to_phone=False)
    fill_free_seats(this)


def release_no_shows(*, event: Event, actor: Staff | None, start_numbers: Collection[int]) -> int:
    """Releases the seats of those among them who are not known to be here. Counts the people."""
    with change(event, actor) as this:
        absent = event.people.players().filter(number__in=start_numbers, checked_in=False, at_door=False)
        seats = Seat.objects.filter(person__in=absent).exclude(status=RELEASED)
        numbers = sorted(set(seats.values_list("person__number", flat=True)))
        if numbers:
            this.log(PersonAction.SEATS_RELEASED, people=numbers)
            release_seats(this, seats)
        return len(numbers)


def mark_phoned(*, person: Person, actor: Staff | None) -> None:
    with change(person.event, actor, even_if_locked=True) as this:
        if person.player.seats.filter(to_phone=True).update(to_phone=False):
            this.log(PersonAction.PHONED, people=[person.number])
