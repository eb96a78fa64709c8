"""What a person needs in order to play: an age, consents and enough games (§2.2, §4.4).

Those that take only a person read their consents, so prefetch them, and a lineup's `members__consents`.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Count, TextChoices
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from registration.categories import games_required, open_to
from registration.models import Consent, Person, PersonKind, Seat
from tournament.models import Category, Event, Game
from tournament.prepared import PreparedModels
from tournament.refusals import Refused


class Missing(TextChoices):
    AGE = "age", _("age not recorded")
    GUARDIAN = "guardian", _("no guardian's approval")
    CONFIRMATION = "confirmation", _("guardian's approval to confirm")
    CONSENT = "consent", _("no consent for organising")
    MEMBERS = "members", _("too few members can play")


def in_force(person: Person) -> dict[str, Consent]:
    return {consent.kind: consent for consent in person.consents.all() if consent.withdrawn_at is None}


def needed_to_play(minor: bool | None) -> list[Consent.Kind]:
    return [Consent.Kind.ORGANISING, *([Consent.Kind.GUARDIAN] if minor else [])]


def missing_for_check_in(person: Person) -> list[Missing]:
    """What keeps the person from being checked in."""
    return missing_with(person, in_force(person))


def missing_with(person: Person, consents: Mapping[str, Consent]) -> list[Missing]:
    """What would keep the person from being checked in, with those consents in force. A lineup goes by its members'."""
    if person.kind in (PersonKind.LINEUP, PersonKind.VACATED):
        return [Missing.MEMBERS] if len(able_members(person)) < person.event.least_members else []
    approval = consents.get(Consent.Kind.GUARDIAN)
    found = {
        Missing.AGE: person.minor is None,
        Missing.GUARDIAN: person.minor and approval is None,
        Missing.CONFIRMATION: person.minor and approval is not None and approval.awaits_confirmation,
        Missing.CONSENT: Consent.Kind.ORGANISING not in consents,
    }
    return [need for need, applies in found.items() if applies]


def able_members(lineup: Person) -> list[Person]:
    """Those who play, or would once checked in."""
    return [one for one in lineup.current_members if not one.gone and (one.checked_in or not missing_for_check_in(one))]


def partners_of(person: Person) -> list[Person]:
    """The other members of their lineup. Someone who was taken off it has none."""
    members = person.player.current_members
    return [one for one in members if one != person] if person in members else []


def require_player(person: Person) -> None:
    if person.kind not in (PersonKind.SINGLE, PersonKind.LINEUP):
        raise Refused(gettext("This is set for a whole pair or team, not for one of its members."))


def require_human(person: Person) -> None:
    if person.kind not in (PersonKind.SINGLE, PersonKind.MEMBER):
        raise Refused(gettext("This is set for each member, not for a whole pair or team."))


def missing_for_play(person: Person) -> list[Missing]:
    """What keeps someone checked in out of play. People loaded from a record have no age or consents, and play on."""
    consented_once = person.erased or any(consent.kind == Consent.Kind.ORGANISING for consent in person.consents.all())
    return [
        need
        for need in missing_for_check_in(person)
        if need == Missing.GUARDIAN or (need == Missing.CONSENT and consented_once)
    ]


def refuse_if_missing(person: Person, missing: list[Missing]) -> None:
    if missing:
        reasons = ", ".join(str(need.label) for need in missing)
        raise Refused(gettext("%(name)s cannot play yet: %(reasons)s.") % {"name": person.name, "reasons": reasons})


_games_with_rounds_counted = PreparedModels(
    lambda event: Game.objects.filter(event=event).annotate(drawn=Count("rounds"))
)


class GameMinimum:
    """How many games a person must be in, allowing for those that were cancelled, or finished without them."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self.games: dict[int, Any] = {game.pk: game for game in _games_with_rounds_counted(event)}
        for game in self.games.values():
            game.event = event
        self.cancelled = {pk for pk, game in self.games.items() if game.ended and not game.drawn}
        self._on_offer = [game for pk, game in self.games.items() if pk not in self.cancelled]
        self.missed: set[Seat] = set()
        begun = any(game.drawn for game in self._on_offer)
        if begun and (over := set(self._on_offer).difference(event.games_to_join())):
            seats = Seat.objects.filter(game__in=over)
            self.missed = set(seats.exclude(pk__in=seats.drawn()))

    def is_short(self, person: Person, seats: Iterable[Seat], categories: Iterable[Category]) -> bool:
        held = {seat.game_id for seat in seats if seat.status == Seat.Status.SEATED and seat not in self.missed}
        on_offer = len(open_to(self._on_offer, categories))
        required = games_required(self.event, on_offer=on_offer, own_cancelled=len(held & self.cancelled))
        return not person.cancelled and len(held - self.cancelled) < (1 if person.player.exempt else required)
