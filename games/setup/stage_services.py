"""Setting a game's stages, and who is seeded in it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.actions import PlayAction
from games.engine import facts
from games.engine.formats import format_of
from games.engine.formats.checking import plan_faults
from games.models import RequestedBye, has_results, stages_of
from games.setup.words import fault_in_words, in_stage
from registration.models import Seat
from tournament.changes import change_to, update_fields
from tournament.limits import MAX_STAGES
from tournament.models import Game, Staff
from tournament.models.game import GOING_ON
from tournament.refusals import Refused
from tournament.rules import STAGE_SETTING_NAMES, StageSettings


def stage_settings_of(game: Game) -> list[dict[str, Any]]:
    """What each stage sets for itself. A game of rounds and finals gives the stages that are played the same way."""
    finals = [{"pairing": stage.rules.pairing, "field": stage.rules.field} for stage in stages_of(game)[1:]]
    return game.stage_rules or [{}, *finals]


def set_stages(
    *,
    game: Game,
    actor: Staff | None,
    stages: Sequence[Mapping[str, Any]],
    settings: dict[str, Any] | None = None,
    going_on: int | None = None,
) -> None:
    """Gives the game those stages, each as in a record's `rules`. With none it is a game of rounds and finals.

    The game's own `settings` can change with them, and are then checked together with them. With `going_on`, the
    groups follow the number of players.
    """
    with change_to(game, actor) as this:
        if len(stages) > MAX_STAGES:
            raise Refused(_("A game has at most %(limit)d stages.") % {"limit": MAX_STAGES})
        try:
            own = json.loads(msgspec.json.encode(msgspec.convert(stages, list[StageSettings], str_keys=True)))
        except msgspec.ValidationError as error:
            raise Refused(str(error)) from None
        if going_on:
            own[0][GOING_ON] = going_on
        settings = game.settings if settings is None else settings
        if (own, settings) == (game.stage_settings, game.settings):
            return
        if bool(own) != bool(game.stage_settings) and (game.has_seeds or game.rounds.exists()):
            raise Refused(_("The game has begun, so it can no longer be divided into other stages."))
        before = stages_of(game)
        update_fields(game, {"settings": settings, "stage_settings": own, "seeded": game.seeded if own else []})
        follow_stage_rules(game, before)
        after = stages_of(game)
        if len(after) != len(before) or (after[0].settings is None) != (before[0].settings is None):
            this.log(PlayAction.STAGES_SET, game=game, stages=len(after))
        for number, (old, new) in enumerate(zip(before, after, strict=False), 1):
            values = {name: [getattr(old.rules, name), getattr(new.rules, name)] for name in STAGE_SETTING_NAMES}
            if changes := json.loads(msgspec.json.encode({n: v for n, v in values.items() if v[0] != v[1]})):
                this.log(PlayAction.STAGE_RULES_EDITED, game=game, stage=number, settings=changes)


def open_stage_settings(game: Game, index: int) -> tuple[str, ...]:
    """Those of that stage which can still change: all until it is drawn, and its rounds until the next one is."""
    drawn = drawn_stages(game)
    if index >= drawn:
        return STAGE_SETTING_NAMES
    return ("rounds",) if index == drawn - 1 and format_of(stages_of(game)[index].rules).has_set_rounds else ()


def drawn_stages(game: Game) -> int:
    return game.stages.exclude(seeded=False, groups=0, rounds=None).count()


def follow_stage_rules(game: Game, before: Sequence[facts.Stage]) -> None:
    """Refuses the game's new rules if they do not fit together, or do not fit what is drawn.

    Requests to sit out a round that there will not be are forgotten.
    """
    after, drawn = stages_of(game), drawn_stages(game)
    for index, fault in plan_faults(after) if game.stage_settings else ():
        words = fault_in_words(fault)
        raise Refused(in_stage(index, words) if len(after) > 1 else words, field=fault.setting)
    present = max(drawn - 1, 0)
    for index, old in enumerate(before[:drawn]):
        may_change = {"rounds": old.rules.rounds} if index == present or not format_of(old.rules).has_set_rounds else {}
        if index >= len(after) or old.rules != replace(after[index].rules, **may_change):
            raise Refused(_("Stage %(number)d is drawn, so its rules cannot change.") % {"number": index + 1})
    rules, earlier = after[present].rules, game.rounds.filter(stage__number__lte=present).count()
    # Early pairs go with a round that there will not be, unless one has been played.
    for round_ in game.rounds.filter(partial=True, stage__number=present + 1, number__gt=earlier + rules.rounds):
        if not has_results(round_):
            round_.delete()
    rounds, own = rules.rounds, game.rounds.count() - earlier
    if not format_of(rules).has_set_rounds:
        rounds = 0
    elif rounds < own:
        raise Refused(_("Rounds already drawn: %(drawn)d. There cannot be fewer.") % {"drawn": own}, field="rounds")
    RequestedBye.objects.filter(seat__game=game, number__gt=earlier + rounds).delete()


def set_seeded(*, game: Game, actor: Staff | None, players: Sequence[int]) -> None:
    """Puts those start numbers at the head of the first stage's entering order, the strongest first."""
    with change_to(game, actor) as this:
        if list(players) == game.seeded:
            return
        if drawn_stages(game):
            raise Refused(_("The game is drawn, so who is seeded cannot change. Undo the draw first."))
        entered = set(game.seats.exclude(status=Seat.Status.RELEASED).values_list("person__number", flat=True))
        if strangers := ", ".join(str(player) for player in players if player not in entered):
            message = _("These start numbers are not in this game: %(numbers)s.")
            raise Refused(message % {"numbers": strangers}, field="players")
        if len(set(players)) < len(players):
            raise Refused(_("Each player can be seeded only once."), field="players")
        set_stages(game=game, actor=actor, stages=stage_settings_of(game), going_on=game.going_on)
        update_fields(game, {"seeded": list(players)})
        this.log(PlayAction.SEEDED if players else PlayAction.UNSEEDED, game=game, people=players)
