"""Creating, editing and deleting events."""

from copy import deepcopy
from datetime import date, datetime, timedelta
from math import ceil
from typing import Any

from django.db import transaction
from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from tournament.actions import EventAction
from tournament.changes import change, take_lock, update_fields
from tournament.events.presets import EVENING, PRESETS, Preset, suggested_rounds
from tournament.events.proposal import Plan, proposed
from tournament.events.slugs import save_under_free_slug
from tournament.known_games import KNOWN_GAMES, known_kind
from tournament.limits import MAX_BOARDS
from tournament.models import Event, Game, Staff
from tournament.polish import fold
from tournament.refusals import Refused
from tournament.rules import EVENT_SETTING_NAMES
from tournament.storage.backups.automatic import back_up, scrub_deleted_events
from tournament.storage.backups.deleted_events import event_key
from tournament.storage.database import uses_sqlite

RETENTION = timedelta(days=90)


@transaction.atomic
def create_event(
    *,
    actor: Staff | None,
    name: str,
    key: str | None = None,
    preset: str = EVENING,
    game_name: str = "",
    players: int | None = None,
    **details: Any,
) -> Event:
    """An event with a preset's games and points, and the rounds and boards that suit so many `players`.

    The form's one-time key becomes its seed.
    """
    chosen = PRESETS[preset]
    games = _games_of(chosen, game_name)
    if players and chosen.game:
        # The form asks for people, and a pair plays as one.
        players = max(2, players // ((chosen.event | details).get("members") or [1])[0])
        table_size = games[0].settings.get("table_size", 2)
        details.setdefault("rounds", suggested_rounds(players=players, table_size=table_size))
        # With one game, whoever has no board has nothing to do. But a hall has only so many tables for a sport.
        if not games[0].sport:
            games[0].boards = min(max(games[0].boards, ceil(players / table_size)), MAX_BOARDS)
        if games[0].going_on:
            plan = Plan(players, 1, games[0].going_on, games[0].boards, games[0].minutes)
            games[0].stage_settings = proposed(plan).applied_to(games[0].stage_settings)
    event, is_new = save_new_event(name=name, key=key, single_game=len(games) == 1, **chosen.event | details)
    if not is_new:
        return event
    with change(event, actor) as this:
        for game in games:
            game.event = event
        Game.objects.bulk_create(games)
        this.log(EventAction.EVENT_CREATED)
    return event


def _games_of(preset: Preset, game_name: str) -> list[Game]:
    if preset.game is None:
        return [Game(name=str(kind.label), kind=kind, minutes=known.minutes) for kind, known in KNOWN_GAMES.items()]
    name = game_name if preset.asks_game and game_name else str(preset.game["name"])
    game = Game(**deepcopy(preset.game) | {"name": name, "kind": known_kind(name) or preset.icon})
    if game.going_on and game.sport:
        game.settings |= {"scores": True, "tie_breaks": ["mini_table", "score_difference"]}
    return [game]


def save_new_event(*, name: str, key: str | None, **details: Any) -> tuple[Event, bool]:
    """The event's own row, with a free address and a date for erasing personal data, and whether it is new."""
    event = Event(name=name, **details)
    event.seed = key or event.seed
    event.keep_until = event.keep_until or timezone.localdate(event.starts_at) + RETENTION
    repeats = Event.objects.filter(seed=key) if key else Event.objects.none()
    saved = save_under_free_slug(event, fallback="turniej", repeats=repeats)
    return saved, saved is event


def last_organiser() -> str:
    """The one that the newest event to have one names, which a new event most likely shares."""
    return Event.objects.exclude(organiser="").order_by("pk").values_list("organiser", flat=True).last() or ""


def edit_event(*, event: Event, actor: Staff | None, **values: Any) -> None:
    """Changes the event's details or rules. The retention date follows a new start, unless it is given too."""
    with change(event, actor, even_if_locked=True) as this:
        if values.get("starts_at") not in (None, event.starts_at):
            values.setdefault("keep_until", _keep_until(event, values["starts_at"]))
        if "members" in values:
            _require_lineups_to_fit(event, values["members"])
        changes = update_fields(event, values)
        if changes.keys() & set(EVENT_SETTING_NAMES) and event.has_begun():
            raise Refused(_("The scoring rules cannot change after the first draw."))
        if "general" in values:
            follow_game_count(event)
        if changes:
            this.log(EventAction.EVENT_EDITED, changes=changes)


def _require_lineups_to_fit(event: Event, members: list[int] | None) -> None:
    if bool(members) != bool(event.members) and event.people.exists():
        text = _("People have already signed up, so this cannot change between single people and pairs or teams.")
        raise Refused(text, field="enters")
    sizes = event.people.members().values("lineup").annotate(size=Count("pk")).values_list("size", flat=True)
    if members and (largest := max(sizes, default=0)) > members[1]:
        raise Refused(_("A team of %(count)d has already signed up.") % {"count": largest}, field="enters")


def follow_game_count(event: Event) -> None:
    """Keeps `single_game` true to the games not cancelled. Begun events and loaded records score as before."""
    if not (event.has_begun() or event.history.filter(action=EventAction.EVENT_LOADED).exists()):
        update_fields(event, {"single_game": event.games.filter(ended=False).count() == 1})


def _keep_until(event: Event, new_start: datetime) -> date | None:
    """A date that the organiser chose, or cleared, stays as long as it does not come before the event."""
    if event.keep_until is None:
        return None
    counted_from = event.starts_at or event.history.values_list("at", flat=True).last()
    day = timezone.localdate(new_start)
    was_chosen = event.keep_until != timezone.localdate(counted_from) + RETENTION
    return event.keep_until if was_chosen and event.keep_until >= day else day + RETENTION


def require_typed_name(event: Event, typed_name: str) -> None:
    if fold(typed_name) != fold(event.name):
        raise Refused(
            _("Nothing was removed. The event's name is: %(name)s") % {"name": event.name}, field="typed_name"
        )


def delete_event(*, event: Event, typed_name: str, from_backups: bool = False) -> None:
    """With `from_backups` the backups that hold the event go at once, and not after their 14 days."""
    require_typed_name(event, typed_name)
    if uses_sqlite() and not from_backups and not back_up("delete"):
        raise Refused(_("No backup could be made, so nothing was deleted. The Backups page says why."))
    with transaction.atomic():
        take_lock(event)
        scrub_deleted_events([event_key(event.pk, event.seed)], at_once=from_backups)
        event.delete()
