"""Adding, editing and deleting an event's games."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import override

from registration.models import Seat
from registration.services.seats import fill_free_seats
from tournament.actions import EventAction
from tournament.changes import change, update_fields
from tournament.limits import MAX_GAMES
from tournament.models import Event, Game, Staff
from tournament.polish import fold
from tournament.refusals import Refused


def add_game(*, event: Event, actor: Staff | None, **values: Any) -> Game:
    with change(event, actor) as this:
        if event.games.count() >= MAX_GAMES:
            raise Refused(_("An event holds at most %(limit)d games.") % {"limit": MAX_GAMES})
        _require_free_name(Game(event=event), values["name"])
        game = event.games.create(**values)
        this.log(EventAction.GAME_ADDED, game=game)
        return game


def edit_game(*, game: Game, actor: Staff | None, **values: Any) -> None:
    with change(game.event, actor) as this:
        this.reload(game)
        if values.get("name", game.name) != game.name:
            _require_free_name(game, values["name"])
        limit = values.get("seat_limit")
        if limit is not None and limit < (taken := game.seats.filter(status=Seat.Status.SEATED).count()):
            message = _("Seats already taken: %(taken)d. The limit cannot be lower than that.")
            raise Refused(message % {"taken": taken}, field="seat_limit")
        if changes := update_fields(game, values):
            update_fields(game, {"name_edited": game.name_edited or "name" in changes})
            this.log(EventAction.GAME_EDITED, game=game, changes=changes)
            fill_free_seats(this)


def delete_game(*, game: Game, actor: Staff | None) -> None:
    with change(game.event, actor) as this:
        this.reload(game)
        if obstacle := obstacle_to_deleting(game):
            raise Refused(obstacle)
        game.delete()
        this.log(EventAction.GAME_DELETED)


def obstacle_to_deleting(game: Game) -> str:
    """Why the game cannot be deleted, or "" if it can."""
    if game.seats.exclude(status=Seat.Status.RELEASED).exists():
        return _("People have signed up for this game, so it cannot be deleted. It can be cancelled.")
    return _("An event needs at least one game.") if game.event.games.count() == 1 else ""


def _require_free_name(game: Game, name: str) -> None:
    """In every language: beside a built-in Chińczyk, a game called Ludo would be a second Ludo to some readers."""
    others = list(game.event.games.exclude(pk=game.pk))
    if any(fold(other.name) == fold(name) for other in others):
        raise Refused(_("The event already has a game with that name."), field="name")
    renamed = Game(name=name, name_edited=bool(game.pk))
    for language, _name in settings.LANGUAGES:
        with override(language):
            twin = next((other for other in others if fold(other.label) == fold(renamed.label)), None)
        if twin:
            raise Refused(_("The event already has this game, as “%(game)s”.") % {"game": twin.label}, field="name")
