"""Adding, editing and deleting an event's games."""

from collections.abc import Collection
from typing import Any

import msgspec
from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import override

from games.engine.facts import stages_for
from games.engine.formats import applies
from games.engine.formats.checking import setting_faults
from games.models import Outcome, stages_of
from games.setup.stage_services import follow_stage_rules, rules_with, setting_values
from games.setup.words import fault_in_words
from registration.models import Seat
from registration.services.membership import follow_game_category, require_current
from registration.services.seats import fill_free_seats, seats_taken
from tournament.actions import EventAction
from tournament.changes import Change, change, change_to, update_fields
from tournament.events.services import follow_game_count
from tournament.limits import MAX_GAMES
from tournament.models import Category, Event, Game, Staff
from tournament.polish import fold
from tournament.refusals import Refused
from tournament.rules import SETTING_NAMES, SETTINGS


def add_game(*, event: Event, actor: Staff | None, **values: Any) -> Game:
    with change(event, actor) as this:
        if event.games.count() >= MAX_GAMES:
            raise Refused(_("An event holds at most %(limit)d games.") % {"limit": MAX_GAMES})
        _require_free_name(Game(event=event), values["name"])
        _require_category(event, values.get("category_id"))
        game = event.games.create(**values)
        this.log(EventAction.GAME_ADDED, game=game)
        follow_game_category(this, game)
        follow_game_count(this.event)
        return game


def edit_game(*, game: Game, actor: Staff | None, **values: Any) -> None:
    with change_to(game, actor) as this:
        if values.get("name", game.name) != game.name:
            _require_free_name(game, values["name"])
        limit = values.get("seat_limit")
        if limit is not None and limit < (taken := seats_taken(this.event)[game]):
            message = _("Seats already taken: %(taken)d. The limit cannot be lower than that.")
            raise Refused(message % {"taken": taken}, field="seat_limit")
        first, boards = values.get("first_board", game.first_board), values.get("boards", game.boards)
        if gained := set(range(first, first + boards)).difference(game.board_numbers, game.closed_boards):
            require_unused(game, gained)
        if "category_id" in values:
            _set_category(this, game, values.pop("category_id"))
        if changes := update_fields(game, values):
            update_fields(game, {"name_edited": game.name_edited or "name" in changes})
            this.log(EventAction.GAME_EDITED, game=game, changes=changes)
            fill_free_seats(this)
        if gained:
            _move_matches(game, gained)
        if "sets_to_win" in changes and game.sets and "scores" in open_settings(game):
            edit_game_rules(game=game, actor=actor, scores=True)


def require_unused(game: Game, boards: Collection[int]) -> None:
    """Refuses a game in play a board that one like it is using, since a match would be called there at once."""
    playing = Game.objects.filter(event=game.event, matches__outcome=Outcome.OPEN).distinct()
    for other in playing if game in playing else ():
        if other == game or not game.looks_like(other):
            continue
        if used := set(boards).intersection(other.open_boards):
            message = _("Board %(board)d is in use in %(game)s. Close it there first.")
            raise Refused(message % {"board": min(used), "game": other.label})
        if last := other.matches.filter(outcome=Outcome.OPEN, board__in=boards).first():
            message = _("%(game)s still has a match at board %(board)d. Wait for its result.")
            raise Refused(message % {"board": last.board, "game": other.label})


def _move_matches(game: Game, gained: set[int]) -> None:
    """A match at a board that the game has given up moves to one that it has gained, or else finishes where it is."""
    playing = game.matches.filter(outcome=Outcome.OPEN, board__isnull=False).order_by("board")
    free = sorted(gained.difference(match.board for match in playing))
    left_behind = [match for match in playing if match.board not in game.board_numbers]
    for match, board in zip(left_behind, free, strict=False):
        update_fields(match, {"board": board, "called_at": timezone.now()})


def _set_category(this: Change, game: Game, category_id: int | None) -> None:
    if category_id == game.category_id:
        return
    if game.rounds.exists():
        raise Refused(_("Who may play cannot change after the game's first draw."), field="category")
    _require_category(this.event, category_id)
    this.log(EventAction.GAME_RULES_EDITED, game=game, settings={"category": [game.category_id, category_id]})
    update_fields(game, {"category_id": category_id})
    follow_game_category(this, game)


def _require_category(event: Event, category_id: int | None) -> None:
    if category_id is not None:
        require_current(event, categories=[Category(pk=category_id)])


def edit_game_rules(*, game: Game, actor: Staff | None, **values: Any) -> None:
    """Changes settings, given as in a record's `rules`. The game keeps those that apply and differ from the event's."""
    with change_to(game, actor) as this:
        before, stages = setting_values(game.rules), stages_of(game)
        edits = {name: value for name, value in values.items() if value != before[name]}
        if not edits:
            return
        if edits.keys() - open_settings(game):
            if game.has_seeds:
                raise Refused(_("The finals are drawn, so this game's rules cannot change."))
            raise Refused(_("After a game's first draw only its number of rounds and of finalists can change."))
        try:
            update_fields(game, {"settings": settings_after(game, edits)})
        except msgspec.ValidationError as error:
            raise Refused(str(error)) from None
        for fault in setting_faults(game.rules):
            raise Refused(fault_in_words(fault), field=fault.setting)
        follow_stage_rules(game, stages)
        after = setting_values(game.rules)
        if changes := {name: [before[name], after[name]] for name in edits if before[name] != after[name]}:
            this.log(EventAction.GAME_RULES_EDITED, game=game, settings=changes)


def open_settings(game: Game) -> tuple[str, ...]:
    """The settings that can still change."""
    if game.has_seeds:
        return ()
    return tuple(name for name in SETTING_NAMES if SETTINGS[name].stays_open) if game.rounds.exists() else SETTING_NAMES


def delete_game(*, game: Game, actor: Staff | None) -> None:
    with change_to(game, actor) as this:
        if obstacle := obstacle_to_deleting(game):
            raise Refused(obstacle)
        game.delete()
        this.log(EventAction.GAME_DELETED)
        follow_game_count(this.event)


def obstacle_to_deleting(game: Game) -> str:
    """Why the game cannot be deleted, or "" if it can."""
    if game.seats.exclude(status=Seat.Status.RELEASED).exists():
        return _("People have signed up for this game, so it cannot be deleted. It can be cancelled.")
    return _("An event needs at least one game.") if game.event.games.count() == 1 else ""


def _require_free_name(game: Game, name: str) -> None:
    """Refuses a name that another game has in any language: some readers see a built-in Chińczyk as Ludo."""
    others = list(game.event.games.exclude(pk=game.pk))
    if any(fold(other.name) == fold(name) for other in others):
        raise Refused(_("The event already has a game with that name."), field="name")
    renamed = Game(name=name, name_edited=bool(game.pk))
    for language, _name in settings.LANGUAGES:
        with override(language):
            twin = next((other for other in others if fold(other.label) == fold(renamed.label)), None)
        if twin:
            raise Refused(_("The event already has this game, as “%(game)s”.") % {"game": twin.label}, field="name")


def settings_after(game: Game, edits: dict[str, Any]) -> dict[str, Any]:
    """What the game stores after those edits: the settings that apply, and differ from the event's."""
    own, inherited = game.settings | edits, setting_values(game.event.rules)
    rules = rules_with(game, own)
    in_use = [rules, *(stage.rules for stage in stages_for(rules, game.own_stage_settings))]
    differing = {name: value for name, value in own.items() if value != inherited[name]}
    return {name: value for name, value in differing.items() if any(applies(name, one) for one in in_use)}
