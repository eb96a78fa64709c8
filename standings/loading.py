"""Makes a new event from a record."""

import json
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import transaction
from msgspec.structs import asdict, replace

from games.engine import facts
from games.engine.facts import GameRecord, Record
from games.engine.groups import groups_of
from games.models import Adjustment, RequestedBye
from games.services.entrants import save_entrants, stage_row
from games.services.rounds import add_to_round
from games.stored_stages import throws_stored_under
from registration.models import FIRST_MEMBER_NUMBER, Person, PersonKind, Seat
from standings.models import Throw
from tournament.actions import EventAction
from tournament.changes import change
from tournament.known_games import defaults_for
from tournament.models import Category, Event, Game
from tournament.refusals import Refused
from tournament.rules import EVENT_SETTING_NAMES, RULEBOOK, SETTING_NAMES, Rules


@transaction.atomic
def load_record(*, record: Record, slug: str) -> Event:
    """Stores the record as a new event. Everyone counts as checked in, with no contact data, age or consents."""
    try:
        Event._meta.get_field("slug").clean(slug, None)
    except ValidationError:
        raise Refused(f"{slug!r} cannot be a slug: use up to 60 plain letters, digits and hyphens") from None
    of_event, of_every_game = _split_rules(record.rules)
    details = {"name": record.event, "seed": record.lot_seed, **of_event}
    event, is_new = Event.objects.get_or_create(slug=slug, defaults=details)
    if not is_new:
        raise Refused(f"there is already an event {slug!r}; choose another slug")
    with change(event, None) as this:
        categories = {name: event.categories.create(name=name) for name in record.categories}
        people = _load_people(event, record, categories)
        _load_throws(record.throws, categories, event=event)
        for position, played in enumerate(record.games):
            game = event.games.create(
                name=played.name,
                ended=played.ended,
                settings=json.loads(msgspec.json.encode(of_every_game | played.settings.given)),
                stage_settings=json.loads(msgspec.json.encode([s.settings for s in played.stages if played.in_stages])),
                seeded=list(played.seeded),
                category=categories.get(played.category or ""),
                **defaults_for(played.name, position),
            )
            _load_state(game, played, people)
            lists = {throws_stored_under(played, index): stage.throws for index, stage in enumerate(played.stages)}
            for stage, throws in lists.items():
                _load_throws(throws, categories, event=event, game=game, stage=stage)
        this.log(EventAction.EVENT_LOADED)
    return event


def _split_rules(rules: Rules) -> tuple[dict[str, Any], dict[str, Any]]:
    """The settings that an event's own fields can hold, and the rest, which each game takes for itself."""
    handed_down = {
        name: getattr(rules, name) for name in SETTING_NAMES if not facts.fits_format_1(name, getattr(rules, name))
    }
    kept = {name: getattr(RULEBOOK if name in handed_down else rules, name) for name in EVENT_SETTING_NAMES}
    return kept, handed_down


def _load_people(event: Event, record: Record, categories: dict[str, Category]) -> dict[int, Person]:
    names = dict.fromkeys(player.team for player in record.players if player.team)
    teams = {name: event.teams.create(name=name) for name in names}
    people = Person.objects.bulk_create(
        Person(
            event=event,
            number=player.number,
            kind=PersonKind.LINEUP if event.members else PersonKind.SINGLE,
            own_name=player.name if event.members else "",
            first_name="" if event.members else player.name or player.first_name,
            last_name=player.last_name,
            exempt=player.exempt,
            disqualified=player.disqualified,
            team=teams.get(player.team or ""),
            checked_in=True,
        )
        for player in record.players
    )
    listed = ((person, one) for person, player in zip(people, record.players, strict=True) for one in player.members)
    Person.objects.bulk_create(
        Person(event=event, number=number, kind=PersonKind.MEMBER, lineup=lineup, checked_in=True, **asdict(member))
        for number, (lineup, member) in enumerate(listed, FIRST_MEMBER_NUMBER)
    )
    membership = Person.categories.through
    membership.objects.bulk_create(
        membership(person=person, category=categories[name])
        for person, player in zip(people, record.players, strict=True)
        for name in player.categories
    )
    return {person.number: person for person in people}


def _load_state(game: Game, played: GameRecord, people: dict[int, Person]) -> None:
    left = set(played.withdrawn)
    created = Seat.objects.bulk_create(
        Seat(person=people[number], game=game, status=Seat.Status.SEATED, withdrawn=number in left)
        for number in played.players
    )
    seats = dict(zip(played.players, created, strict=True))
    for index, stage in enumerate(played.stages):
        if stage.is_drawn:
            # A record may leave its latecomers out of the groups.
            save_entrants(stage_row(game, index), replace(stage, groups=stage.groups and groups_of(played, index)))
        Adjustment.objects.bulk_create(
            Adjustment(seat=seats[one.player], stage=index + 1, half_points=int(one.points * 2))
            for one in stage.adjustments
        )
    rounds = ((index, round_) for index, stage in enumerate(played.stages) for round_ in stage.rounds)
    for number, (index, round_) in enumerate(rounds, 1):
        stored = stage_row(game, index).rounds.create(game=game, number=number, partial=round_.partial)
        add_to_round(stored, round_.matches, round_.byes)
        RequestedBye.objects.bulk_create(
            RequestedBye(seat=seats[player], number=number, half_points=int(points * 2))
            for player, points in round_.requested_byes.items()
        )


def _load_throws(throws: tuple[facts.Throw, ...], categories: dict[str, Category], **whose: object) -> None:
    Throw.objects.bulk_create(
        Throw(how=throw.how, scores=throw.scores, category=categories.get(throw.category or ""), **whose)
        for throw in throws
    )
