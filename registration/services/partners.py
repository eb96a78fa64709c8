"""Making lineups of those who came alone: by hand, or by a lot that is shown first and can be undone.

Parting a lineup makes loners of its members again.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.db.models import Count, TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from registration.actions import PersonAction
from registration.categories import games_required, open_to
from registration.models import Person, PersonKind, PersonQuerySet, Seat
from registration.requirements import able_members
from registration.services.attendance import NOT_HERE, check_in_many
from registration.services.lineups import require_lineup
from registration.services.seats import (
    SEATED,
    WAITING,
    FreeSeats,
    fill_free_seats,
    free_seats,
    stop_sharing_seats,
    take_seat,
)
from registration.services.signup import next_start_number, require_places_for
from tournament.changes import Change, change, change_to, update_fields
from tournament.models import Category, Event, Staff
from tournament.refusals import Refused

_Membership = Person.categories.through
_PREFETCHED = ("members__consents", "seats", "categories")


class LeftOver(TextChoices):
    ABSENT = "absent", _("not here yet")
    LACKING = "lacking", _("a consent or the age is missing")
    NO_SEAT = "no_seat", _("no seat in any game")
    NO_PARTNER = "no_partner", _("nobody is left to play with")


@dataclass(frozen=True)
class Proposal:
    """Everyone in it is a lineup of one."""

    # Those who would play together, each party under the start number of its first.
    parties: list[list[Person]]
    left_over: list[tuple[Person, LeftOver]]

    @property
    def mark(self) -> str:
        """For the confirmation to post, so that only what was shown is saved."""
        shown = [[loner.current_members[0].pk for loner in party] for party in self.parties]
        return sha256(repr(shown).encode()).hexdigest()[:32]


def loners(event: Event) -> PersonQuerySet:
    """The lineups of one who need partners, and are free to join others."""
    drawn = Seat.objects.filter(game__event=event).drawn().values("person")
    alone = event.people.members().values("lineup").annotate(size=Count("pk")).filter(size=1).values("lineup")
    free = event.people.lineups().filter(pk__in=alone, cancelled=False, disqualified=False).exclude(pk__in=drawn)
    return free.prefetch_related(*_PREFETCHED) if event.least_members > 1 else free.none()


def propose_partners(event: Event, *, absent_too: bool = False) -> Proposal:
    """The same people always get the same proposal, so asking again is no second chance.

    Those with the same categories and games are drawn together. The rest are mixed, if they share enough games.
    """
    size, left_over = event.least_members, []
    alike = defaultdict(list)
    for loner in sorted(loners(event), key=lambda one: sha256(f"{event.seed}/partners/{one.number}".encode()).digest()):
        if reason := _why_not_drawn(loner, absent_too=absent_too):
            left_over.append((loner, reason))
        else:
            alike[frozenset(loner.categories.all()), frozenset(_shared_games([loner], SEATED))].append(loner)
    parties, rest = [], []
    for pool in alike.values():
        whole = len(pool) - len(pool) % size
        parties += [pool[start : start + size] for start in range(0, whole, size)]
        rest += pool[whole:]
    games = list(event.games_to_join())
    while rest:
        party = [rest.pop(0)]
        for other in rest:
            on_offer = len(open_to(games, _shared_categories([*party, other])))
            if len(_shared_games([*party, other], SEATED)) >= games_required(event, on_offer=on_offer):
                party.append(other)
            if len(party) == size:
                parties.append(party)
                rest = [one for one in rest if one not in party]
                break
        else:
            left_over.append((party[0], LeftOver.NO_PARTNER))
    in_order = sorted((sorted(party, key=lambda one: one.number) for party in parties), key=lambda one: one[0].number)
    return Proposal(in_order, sorted(left_over, key=lambda pair: pair[0].number))


def _why_not_drawn(loner: Person, *, absent_too: bool) -> LeftOver | None:
    if not _shared_games([loner], SEATED):
        return LeftOver.NO_SEAT
    # Before the night, the forms may still be on their way.
    if absent_too:
        return None
    if not _is_here(loner):
        return LeftOver.ABSENT
    return None if able_members(loner) else LeftOver.LACKING


def _is_here(lineup: Person) -> bool:
    return lineup.at_door or lineup.checked_in


def _shared_games(party: Iterable[Person], *statuses: str) -> set[int]:
    held = ({s.game_id for s in one.seats.all() if s.status in statuses and not s.withdrawn} for one in party)
    return set.intersection(*held)


def _shared_categories(party: Iterable[Person]) -> set[Category]:
    return set.intersection(*(set(one.categories.all()) for one in party))


def confirm_partners(*, event: Event, actor: Staff | None, mark: str, absent_too: bool = False) -> list[Person]:
    """Saves the proposal with that mark, and checks in the lineups that are all here. Returns the new lineups."""
    with change(event, actor) as this:
        proposal = propose_partners(event, absent_too=absent_too)
        if proposal.mark != mark:
            lots = event.history.filter(action__in=[PersonAction.PARTNERS_DRAWN, PersonAction.PARTNERS_UNDONE])
            if (last := lots.order_by("pk").last()) and last.data.get("mark") == mark:
                return []
            raise Refused(gettext("Those who came alone have changed since this draw was shown. Look at it again."))
        for party in proposal.parties:
            for loner in party:
                loner.before_lot = {
                    "mark": mark,
                    "joined": party[0].pk,
                    "member": loner.current_members[0].pk,
                    "seats": [[seat.game_id, seat.status] for seat in loner.seats.all() if seat.is_wanted],
                    "categories": [category.pk for category in loner.categories.all()],
                    "team": loner.team_id,
                    "here": _is_here(loner),
                }
            this.log(PersonAction.PARTNERS_DRAWN, people=_member_numbers(party), mark=mark)
        Person.objects.bulk_update([loner for party in proposal.parties for loner in party], ["before_lot"], 100)
        _keep_what_is_shared(proposal.parties)
        return _join(this, proposal.parties)


def join_partner(*, lineup: Person, loner: Person, actor: Staff | None) -> None:
    """Moves someone who is alone into that lineup: another loner's, or one that has a place."""
    with change_to(lineup, actor) as this:
        this.reload(loner)
        require_lineup(lineup)
        require_lineup(loner)
        alone = loner.event_id == lineup.event_id and loner != lineup and len(loner.current_members) == 1
        if not alone or loner.disqualified or loner.seats.drawn().exists():
            raise Refused(gettext("Only someone who is alone, and has not been drawn, can join another pair or team."))
        if lineup.cancelled or loner.cancelled or lineup.erased:
            raise Refused(gettext("A sign-up that is cancelled or erased cannot get a partner."))
        require_places_for(this.event, len(lineup.current_members) + 1)
        if lineup.shares_seat:
            if not _shared_games([lineup, loner], SEATED, WAITING):
                raise Refused(gettext("They have no game in common. Change their games first."))
            _keep_what_is_shared([[lineup, loner]])
        this.log(PersonAction.PARTNERS_JOINED, people=_member_numbers([lineup, loner]))
        _join(this, [[lineup, loner]])


def part_lineup(*, lineup: Person, actor: Staff | None) -> list[Person]:
    """Signs each member up alone, with their data and the lineup's choices. The first keeps the start number.

    Returns the lineups of one, or nothing if there was nobody to part.
    """
    with change_to(lineup, actor) as this:
        require_lineup(lineup)
        people, members = this.event.people, lineup.current_members
        if len(members) < 2:
            return []
        if lineup.cancelled or lineup.disqualified or lineup.seats.drawn().exists() or this.event.least_members < 2:
            raise Refused(gettext("Only a pair or team that is waiting for its first draw can be parted."))
        this.log(PersonAction.PARTNERS_PARTED, people=[member.number for member in members])
        people.filter(before_lot__joined=lineup.pk).update(before_lot=None)
        for member in members:
            if member.gone:
                update_fields(member, NOT_HERE)
        update_fields(lineup, NOT_HERE | {"at_door": members[0].checked_in, "own_name": "", "shares_seat": True})
        parted, free = [lineup.pk], FreeSeats(this.event, this.event.games.all())
        for number, member in enumerate(members[1:], next_start_number(this.event)):
            alone = people.create(
                number=number,
                kind=PersonKind.LINEUP,
                shares_seat=True,
                at_door=member.checked_in,
                **{name: getattr(lineup, name) for name in ("signed_up_at", "team", "exempt", "hidden")},
            )
            alone.categories.set(lineup.categories.all())
            for seat in lineup.seats.filter(withdrawn=False).select_related("game"):
                status = take_seat(free, seat.game, shared=True) if seat.status == SEATED else seat.status
                alone.seats.create(game=seat.game, status=status, queued_at=seat.queued_at)
            update_fields(member, {"lineup": alone})
            parted.append(alone.pk)
        fill_free_seats(this)
        return list(people.lineups().filter(pk__in=parted))


def _member_numbers(party: Iterable[Person]) -> list[int]:
    return [member.number for lineup in party for member in lineup.current_members]


def _keep_what_is_shared(parties: Sequence[Sequence[Person]]) -> None:
    """Leaves each party's first with the games, categories and team of them all, and the seat that any of them had."""
    lost_seats, won_seats, teamless = [], [], []
    lost_categories = defaultdict(list)
    for party in parties:
        kept, games = party[0], _shared_games(party, SEATED, WAITING)
        seated = set().union(*(_shared_games([one], SEATED) for one in party))
        lost_seats += [seat.pk for seat in kept.seats.all() if seat.game_id not in games]
        won_seats += [seat.pk for seat in kept.seats.all() if seat.game_id in seated and seat.status == WAITING]
        for category in set(kept.categories.all()) - _shared_categories(party):
            lost_categories[category].append(kept)
        if len({one.team_id for one in party}) > 1:
            teamless.append(kept.pk)
    Seat.objects.filter(pk__in=lost_seats).delete()
    Seat.objects.filter(pk__in=won_seats).update(status=SEATED)
    Person.objects.filter(pk__in=teamless).update(team=None)
    for category, lineups in lost_categories.items():
        category.people.remove(*lineups)


def _join(this: Change, parties: Sequence[Sequence[Person]]) -> list[Person]:
    """Moves each party's members to its first lineup, and vacates the others."""
    people, kept = this.event.people, [party[0] for party in parties]
    vacated = [lineup.pk for party in parties for lineup in party[1:]]
    here = [member for party in parties for one in party if _is_here(one) for member in able_members(one)]
    _keep_hidden(this.event, vacated)
    # Former members too, since the list finds people only through a lineup, and their data must stay within reach.
    moved = [Person(pk=m.pk, lineup=party[0]) for party in parties for one in party[1:] for m in one.members.all()]
    Person.objects.bulk_update(moved, ["lineup"], 100)
    Seat.objects.filter(person__in=vacated).delete()
    _Membership.objects.filter(person__in=vacated).delete()
    people.filter(pk__in=vacated).update(kind=PersonKind.VACATED, cancelled=True, own_name="", team=None, **NOT_HERE)
    stop_sharing_seats(this, kept)
    begun = [party[0].pk for party in parties if any(map(_is_here, party))]
    people.filter(pk__in=begun, checked_in=False).update(at_door=True)
    complete = [party[0] for party in parties if all(map(_is_here, party))]
    check_in_many(event=this.event, actor=this.actor, people=[*here, *complete])
    return list(people.lineups().filter(pk__in=[lineup.pk for lineup in kept]))


def _keep_hidden(event: Event, lineups: Iterable[int]) -> None:
    """Before members leave those lineups: one that is hidden as a whole hides them."""
    event.people.filter(lineup__in=lineups, lineup__hidden=True).update(hidden=True)


def drawn_partners(event: Event) -> list[list[Person]]:
    """The lots that can be undone, each as the lineups that went into it. One whose members changed since is left."""
    if not event.members or event.has_begun():
        return []
    parties = defaultdict(list)
    for lineup in event.people.filter(before_lot__isnull=False).prefetch_related("members"):
        parties[_before(lineup)["mark"], _before(lineup)["joined"]].append(lineup)
    return [
        party
        for party in parties.values()
        if not (party[0].cancelled or party[0].disqualified)
        and {one.pk for one in party[0].current_members} == {_before(one)["member"] for one in party}
    ]


def _before(lineup: Person) -> dict[str, Any]:
    return dict(lineup.before_lot or {})


def undo_partners(*, event: Event, actor: Staff | None) -> int:
    """Gives everyone who was drawn their own start number, games and categories back. Counts the lineups undone."""
    with change(event, actor) as this:
        if event.has_begun():
            raise Refused(gettext("The partners cannot be drawn again after the first draw."))
        parties = drawn_partners(event)
        before = {lineup.pk: _before(lineup) for party in parties for lineup in party}
        for party in parties:
            this.log(PersonAction.PARTNERS_UNDONE, people=_member_numbers(party[:1]))
        people = event.people.filter(pk__in=before)
        here = {party[0].pk for party in parties if party[0].checked_in}
        people.update(
            kind=PersonKind.LINEUP,
            cancelled=False,
            erased=False,
            shares_seat=True,
            own_name="",
            before_lot=None,
            **NOT_HERE,
        )
        people.filter(pk__in=[pk for pk, had in before.items() if had["here"] or had["joined"] in here]).update(
            at_door=True
        )
        _keep_hidden(event, before)
        members = [Person(pk=had["member"], lineup_id=pk) for pk, had in before.items()]
        Person.objects.bulk_update(members, ["lineup"], 100)
        _restore_choices(event, before)
        fill_free_seats(this)
        return len(parties)


def _restore_choices(event: Event, before: dict[int, dict[str, Any]]) -> None:
    """As far as the teams, categories and games are still there, and have room."""
    for team in event.teams.all():
        event.people.filter(pk__in=[pk for pk, had in before.items() if had["team"] == team.pk]).update(team=team)
    Seat.objects.filter(person__in=before).delete()
    _Membership.objects.filter(person__in=before).delete()
    categories, free, memberships, seats = list(event.categories.all()), free_seats(event), [], []
    for pk, had in before.items():
        own, statuses = [one for one in categories if one.pk in had["categories"]], dict(had["seats"])
        memberships += [_Membership(person_id=pk, category=category) for category in own]
        for game in open_to(free, own):
            if game.pk in statuses:
                status = take_seat(free, game, shared=True) if statuses[game.pk] == SEATED else WAITING
                seats.append(Seat(person_id=pk, game=game, status=status))
    _Membership.objects.bulk_create(memberships)
    Seat.objects.bulk_create(seats)
