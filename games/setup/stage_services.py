"""Setting a game's stages, all at once or one by one, and who is seeded in it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.actions import PlayAction
from games.engine.facts import Stage, stages_for
from games.engine.formats import applies, format_of
from games.engine.formats.checking import plan_faults
from games.models import RequestedBye, has_results, stages_of
from games.setup.words import fault_in_words, in_stage
from registration.models import Seat
from tournament.changes import change_to, update_fields
from tournament.limits import MAX_STAGES
from tournament.models import Game, Staff
from tournament.models.game import GOING_ON
from tournament.refusals import Refused
from tournament.rules import SETTING_NAMES, STAGE_ONLY_NAMES, STAGE_SETTING_NAMES, GameSettings, Rules, StageSettings


def setting_values(rules: Rules) -> dict[str, Any]:
    """Every setting of a game or a stage as JSON holds it, with the tie-breaks spelt out."""
    values = {name: getattr(rules, name) for name in (*SETTING_NAMES, *STAGE_ONLY_NAMES)}
    return dict(json.loads(msgspec.json.encode(values | {"tie_breaks": rules.tie_break_names})))


def rules_with(game: Game, settings: dict[str, Any]) -> Rules:
    """The game's rules, were those its own settings."""
    return game.event.rules.with_settings(msgspec.convert(settings, GameSettings, str_keys=True))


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


def follow_stage_rules(game: Game, before: Sequence[Stage]) -> None:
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
