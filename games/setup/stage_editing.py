"""Adding, editing and removing one stage of a game."""

from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext as _

from games.engine.facts import Stage, stages_for
from games.engine.formats import applies
from games.models import stages_of
from games.setup.services import rules_with, setting_values
from games.setup.stage_services import drawn_stages, set_stages, stage_settings_of
from tournament.changes import change_to
from tournament.limits import MAX_STAGES
from tournament.models import Game, Staff
from tournament.refusals import Refused
from tournament.rules import SETTING_NAMES, Rules, StageSettings


class Layout(NamedTuple):
    """The game's own settings, and each stage's. Both are as in a record's `rules`."""

    game: Game
    settings: dict[str, Any]
    own: list[dict[str, Any]]

    @property
    def stages(self) -> tuple[Stage, ...]:
        own = msgspec.convert(self.own, list[StageSettings], str_keys=True)
        return stages_for(rules_with(self.game, self.settings), own)

    def edited(self, index: int, edits: dict[str, Any], *, begun: bool) -> "Layout":
        """The first stage's settings are the game's, so later stages follow them unless they have their own.

        Once play has begun they go to the stage alone.
        """
        before = self.stages
        # The draw is the one setting that a later stage never follows.
        own = [
            given | {"pairing": stage.rules.pairing} if at else given
            for at, (given, stage) in enumerate(zip(self.own, before, strict=True))
        ]
        own[index] = own[index] | edits
        rules = self._replace(own=own).stages[index].rules
        kept = {name: value for name, value in own[index].items() if stage_has(name, rules)}
        shared = {name: kept[name] for name in edits if name in kept and name in SETTING_NAMES and not (index or begun)}
        of_event = setting_values(self.game.event.rules)
        settings = {name: value for name, value in (self.settings | shared).items() if value != of_event[name]}
        inherited = setting_values(rules_with(self.game, settings))
        own[index] = {
            name: value for name, value in kept.items() if value != inherited[name] or (index and name == "pairing")
        }
        return self._replace(settings=settings, own=own)

    def with_one_more(self) -> tuple["Layout", int]:
        """A knock-out goes at the end, or rounds go before the bracket that is there. Also returns the new index."""
        last, own = self.stages[-1].rules, list(self.own)
        if not last.is_bracket:
            finals = {"pairing": "knock_out", "field": last.table_size if last.at_tables else 4}
            return self._replace(own=[*own, finals]), len(own)
        bracket = own.pop() | {"pairing": last.pairing}
        if own:
            return self._replace(own=[*own, {"pairing": "swiss"}, bracket]), len(own)
        return self._replace(own=[{}, bracket]).edited(0, {"pairing": "swiss"}, begun=False), 0

    def without(self, index: int) -> "Layout":
        left = self._replace(own=self.own[:index] + self.own[index + 1 :])
        return left if index else left.edited(0, left.own[0] | {"field": None, "carry": False}, begun=False)


def layout_of(game: Game) -> Layout:
    settings = {name: value for name, value in game.settings.items() if name != "finalists"}
    return Layout(game, settings, stage_settings_of(game))


def stage_has(setting: str, rules: Rules) -> bool:
    """As `applies`. Where tables have a least size, those who sit out get the points of a bye."""
    return applies(setting, rules) or (setting == "bye" and rules.at_tables and rules.least_at_table > 2)


def edit_stage(*, game: Game, actor: Staff | None, index: int, **values: Any) -> None:
    """Changes settings, given as in a record's `rules`. Groups that are set here stop following the players."""
    with change_to(game, actor):
        layout = _with_stage(game, index)
        before = setting_values(layout.stages[index].rules)
        if edits := {name: value for name, value in values.items() if value != before[name]}:
            try:
                layout = layout.edited(index, edits, begun=bool(drawn_stages(game)))
            except msgspec.ValidationError as error:
                raise Refused(str(error)) from None
            _save(layout, actor, regroups=bool(edits.keys() & {"groups", "field", "pairing", "grouping"}))


def can_add_stage(game: Game) -> bool:
    stages, drawn = stages_of(game), drawn_stages(game)
    is_open = not drawn or (bool(game.stage_settings) and not stages[drawn - 1].rules.is_bracket)
    return is_open and len(stages) < MAX_STAGES


def add_stage(*, game: Game, actor: Staff | None, seen: int) -> int:
    """Returns its index. `seen` is the number of stages that the page showed."""
    with change_to(game, actor):
        if len(stages_of(game)) != seen or not can_add_stage(game):
            raise stages_changed()
        layout, index = layout_of(game).with_one_more()
        _save(layout, actor, regroups=True)
        return index


def remove_stage(*, game: Game, actor: Staff | None, index: int, seen: int) -> None:
    with change_to(game, actor):
        if len(stages_of(game)) != seen or seen == 1 or index < drawn_stages(game):
            raise stages_changed()
        _save(_with_stage(game, index).without(index), actor, regroups=True)


def stages_changed() -> Refused:
    return Refused(_("The stages have just changed, so nothing was saved. Look at them again."))


def _with_stage(game: Game, index: int) -> Layout:
    layout = layout_of(game)
    if index >= len(layout.own):
        raise stages_changed()
    return layout


def _save(layout: Layout, actor: Staff | None, *, regroups: bool) -> None:
    """A game that has no more need of stages becomes a plain one again."""
    game = layout.game
    stages = [] if layout.own == [{}] and not (game.seeded or drawn_stages(game)) else layout.own
    going_on = None if regroups else game.going_on
    set_stages(game=game, actor=actor, stages=stages, settings=layout.settings, going_on=going_on)
