"""The forms that set up a game, its rules and stages, and the event's rules."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.formats import AT_TABLES, FORMATS, applies
from games.engine.formats.checking import Fault, plan_faults, setting_faults
from games.engine.ranking.tie_breaks import TIE_BREAKS
from games.setup.boxes import SIZES, TIE_BREAK_CLASSES, TURNS, SettingBox, boxes_of, pairing_box, setting_of
from games.setup.following import place_points_under, tie_breaks_under
from games.setup.services import open_settings, settings_after
from games.setup.stage_services import (
    drawn_stages,
    layout_of,
    open_stage_settings,
    rules_with,
    setting_values,
    stage_has,
)
from games.setup.words import LABELS, SECTIONS, changes_in_words, fault_in_words, in_stage, value_in_words
from registration.models import Seat
from tournament.events.presets import suggested_rounds
from tournament.events.proposal import Plan
from tournament.limits import MAX_PEOPLE
from tournament.models import Event, Game
from tournament.rules import EVENT_SETTING_NAMES, RULEBOOK, SETTING_NAMES, SETTINGS, STAGE_SETTING_NAMES, Rules
from tournament.web.forms import EditForm
from tournament.web.point_fields import PointsListField

_SHARED = [name for name in EVENT_SETTING_NAMES if SETTINGS[name].event in SECTIONS]
_MOST_GOING_ON = 10
_BLANK_FOR_0 = [name for name in SETTING_NAMES if SETTINGS[name].blank]
_NEVER_BLANK = [name for name in SETTINGS if getattr(RULEBOOK, name) is not None and name not in _BLANK_FOR_0]


class GameForm(EditForm):
    """A game's name, equipment and text, and its category where the event has any."""

    def __init__(self, data: QueryDict | None, game: Game, names: list[str]) -> None:
        super().__init__(data, game, names)
        self.initial["name"] = game.label
        if categories := list(game.event.categories.values_list("pk", "name")):
            self.fields["category"] = forms.TypedChoiceField(
                label=capfirst(LABELS["category"]),
                choices=[("", _("Open to everyone")), *categories],
                coerce=int,
                empty_value=None,
                required=False,
                initial=game.category_id,
                show_hidden_initial=True,
                help_text=_("Its members then play among themselves. This freezes at the game's first draw."),
            )
            self.order_fields(["name", "category"])

    def values(self) -> dict[str, Any]:
        return _with_category_id(self.cleaned_data)

    def edits(self) -> dict[str, Any]:
        return _with_category_id(super().edits())


def _with_category_id(values: dict[str, Any]) -> dict[str, Any]:
    return {"category_id" if name == "category" else name: value for name, value in values.items()}


class EventRulesForm(EditForm):
    """The event's own rules, without those that have no effect on its games."""

    bound_field_class = SettingBox

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        self.frozen = event.has_begun()
        self.games = [game for game in event.games.all() if self.frozen or not game.ended]
        # A page opened before the games changed may have shown more, and what was typed there still counts.
        names = [name for name in _SHARED if self._has_effect(name, event) or (data and name in data)]
        super().__init__(data, event, names)
        self.initial["general"] = event.rules.general
        for name, field in self.fields.items():
            if isinstance(field, forms.JSONField):
                self.fields[name] = PointsListField(
                    label=field.label, required=False, show_hidden_initial=True, help_text=_(SETTINGS[name].help)
                )

    def sections(self) -> dict[str, list[forms.BoundField]]:
        """The boxes under their headings."""
        sections: dict[str, list[forms.BoundField]] = {}
        for box in self:
            sections.setdefault(str(SECTIONS[SETTINGS[box.name].event or ""]), []).append(box)
        return sections

    def followed_by(self, game: Game) -> set[str]:
        """The game's settings that are set on this form."""
        decided = set() if self.frozen else {SETTINGS[name].default_of or name for name in self.fields}
        return decided.difference(game.settings)

    def _has_effect(self, name: str, event: Event) -> bool:
        setting, several = SETTINGS[name], not (event.single_game and len(self.games) == 1)
        if own := name if setting.game else setting.default_of:
            return several and any(own not in game.settings and applies(own, game.rules) for game in self.games)
        if "general" in setting.needs:
            return several and (event.rules.general or not self.frozen)
        return several if name == "general" else _is_offered(name, event.rules, event)


def _is_offered(name: str, rules: Rules, event: Event) -> bool:
    return not SETTINGS[name].for_teams or bool(getattr(rules, name)) or event.teams.exists()


class GameBox(SettingBox):
    """Where the game follows the shared scoring, its page shows the value, and the box only on request."""

    form: "GameRulesForm"

    def shared_value(self) -> str:
        name = setting_of(self.name)
        return value_in_words(name, self.form.values[name], {}) if name in self.form.shared else ""

    def is_retyped(self) -> bool:
        touched = [*self.form.changed_data, *self.form.errors] if self.form.is_bound else []
        return setting_of(self.name) in map(setting_of, touched)


class GameRulesForm(forms.Form):
    """A game's settings, or in `StageForm` a stage's. It posts what it showed, so only what was retyped is saved."""

    bound_field_class = GameBox

    def __init__(self, data: QueryDict | None, game: Game) -> None:
        self.game = game
        self.rules = self._rules()
        self.values = values = setting_values(self.rules)
        initial = values | dict(zip(TURNS, values["tie_breaks"], strict=False))
        initial |= {name: (values["place_points"] or {}).get(str(size)) for name, size in SIZES.items()}
        super().__init__(data, initial=initial | {name: values[name] or None for name in _BLANK_FOR_0})
        self.shared = EventRulesForm(None, game.event).followed_by(game)
        # A page opened before the draw still posts everything, and must be told what has frozen since.
        shown = self._shown(is_stale=bool(data and "table_size" in data))
        for name in shown:
            if ("table_size" in shown or stage_has(name, self.rules)) and _is_offered(name, self.rules, game.event):
                self.fields |= boxes_of(name)
        for field in self.fields.values():
            field.required, field.show_hidden_initial = False, True
        if "rounds" in self.fields:
            self.fields["rounds"].help_text = _advice_on_rounds(game)

    def _rules(self) -> Rules:
        return self.game.rules

    def _shown(self, *, is_stale: bool) -> tuple[str, ...]:
        return SETTING_NAMES if is_stale else open_settings(self.game)

    def _rules_after(self, edits: dict[str, Any]) -> Rules:
        return rules_with(self.game, settings_after(self.game, edits))

    def _faults(self, rules: Rules) -> Iterator[tuple[str | None, str]]:
        """Each with the box that it belongs beside."""
        return ((self._box_of(fault, rules.table_size), fault_in_words(fault)) for fault in setting_faults(rules))

    def sections(self) -> dict[str | None, list[forms.BoundField]]:
        sections: dict[str | None, list[forms.BoundField]] = {}
        for box in self:
            sections.setdefault(SETTINGS[setting_of(box.name)].game or "stage", []).append(box)
        return sections

    def glossary(self) -> list[tuple[str, str, str]]:
        """Each tie-break's name, explanation and classes."""
        return [(_(known.label), _(known.explained), TIE_BREAK_CLASSES[name]) for name, known in TIE_BREAKS.items()]

    def edits(self) -> dict[str, Any]:
        """The retyped settings and those that follow them, as in a record's `rules`."""
        return self._retyped() | self._followed()

    def _retyped(self) -> dict[str, Any]:
        """All but the points for places."""
        typed = self.cleaned_data
        values = typed | {name: typed.get(name) or 0 for name in _BLANK_FOR_0}
        values["tie_breaks"] = [typed[name] for name in TURNS if typed.get(name)]
        changed = {setting_of(name) for name in self.changed_data if name in typed} - {"place_points"}
        return {
            name: values[name]
            for name in SETTINGS
            if name in changed and not (name in _NEVER_BLANK and values[name] in (None, ""))
        }

    def _followed(self) -> dict[str, Any]:
        """The settings that the retyped ones bring with them."""
        retyped, typed, before = self._retyped(), self.cleaned_data, self.rules
        after = self._rules_after(retyped)
        lists = {size: typed[name] for name, size in SIZES.items() if name in self.changed_data and name in typed}
        followed: dict[str, Any] = {}
        if after.at_tables and (lists or after.table_size != before.table_size):
            followed["place_points"] = place_points_under(after, before, lists)
        names = tie_breaks_under(after, before, self.game)
        if "tie_breaks" not in retyped and names != [*before.tie_break_names]:
            followed["tie_breaks"] = names
        return followed

    def also_changed(self) -> str:
        """What is saved otherwise than the boxes showed it, in words."""
        typed, before, followed = self.cleaned_data, self.values, self._followed()
        lists = followed.get("place_points") or {}
        if all(typed.get(f"place_points_{size}") == points for size, points in lists.items()):
            followed.pop("place_points", None)
        return changes_in_words({name: [before[name], value] for name, value in followed.items()}, {})

    def clean(self) -> None:
        """Checks the settings together. It overlooks a box that does not apply, since that is out of sight."""
        rules = self._rules_after(self.edits())
        for name in self.fields:
            if not stage_has(setting_of(name), rules) or SIZES.get(name, 0) > rules.table_size:
                self.errors.pop(name, None)
            elif name in _NEVER_BLANK and self.cleaned_data.get(name, 0) in (None, ""):
                self.add_error(name, self.fields[name].error_messages["required"])
        if not self.errors:
            for box, words in self._faults(rules):
                self.add_error(box, words)

    def _box_of(self, fault: Fault, table_size: int) -> str | None:
        name = fault.setting
        if name == "place_points":
            name = f"place_points_{fault.values.get('size', table_size)}"
        elif name == "tie_breaks":
            name = next((turn for turn in reversed(TURNS) if self.data.get(turn) == fault.values["name"]), "")
        return name if name in self.fields else None


def _advice_on_rounds(game: Game) -> str:
    players = game.seats.filter(status=Seat.Status.SEATED).count()
    if players < 2:
        return _("Once people have signed up, a number is suggested here.")
    usual = suggested_rounds(players=players, table_size=game.rules.table_size)
    return _("For this many players (%(players)d) we suggest %(usual)d.") % {"players": players, "usual": usual}


class _StageBox(GameBox):
    def css_classes(self, extra_classes: str | Iterable[str] | None = None) -> str:
        """A stage's tables may pay a bye too."""
        return "for-set-rounds" if self.name == "bye" else super().css_classes()


class StageForm(GameRulesForm):
    bound_field_class = _StageBox

    def __init__(self, data: QueryDict | None, game: Game, index: int) -> None:
        self.layout, self.index, self.begun = layout_of(game), index, bool(drawn_stages(game))
        super().__init__(data, game)
        self.shared = set()
        if not stage_has("annul_leavers", self.rules):
            # Its box is out of sight until all-play-all is chosen, and then comes ticked.
            self.initial["annul_leavers"] = True
        if "pairing" in self.fields and index:
            self.fields["pairing"].widget = pairing_box(at_tables={*AT_TABLES, "knock_out"}).widget
        if "rounds" in self.fields and (index or self.rules.groups > 1):
            self.fields["rounds"].help_text = ""
        if "bye" in self.fields and self.rules.at_tables:
            self.fields["bye"].help_text = _("For those who sit a round out, where tables have a least size.")

    def _rules(self) -> Rules:
        return self.layout.stages[self.index].rules

    def _shown(self, *, is_stale: bool) -> tuple[str, ...]:
        names = STAGE_SETTING_NAMES if is_stale else open_stage_settings(self.game, self.index)
        return tuple(name for name in names if self.index or name not in ("field", "carry"))

    def _retyped(self) -> dict[str, Any]:
        retyped = super()._retyped()
        if "pairing" in retyped and FORMATS[retyped["pairing"]].fixed_opponents:
            retyped["annul_leavers"] = self.cleaned_data["annul_leavers"]
        return retyped

    def _rules_after(self, edits: dict[str, Any]) -> Rules:
        return self.layout.edited(self.index, edits, begun=self.begun).stages[self.index].rules

    def _faults(self, rules: Rules) -> Iterator[tuple[str | None, str]]:
        for index, fault in plan_faults(self.layout.edited(self.index, self.edits(), begun=self.begun).stages):
            box = self._box_of(fault, rules.table_size) if index == self.index else None
            yield box, fault_in_words(fault) if box else in_stage(index, fault_in_words(fault))


class GroupsForm(forms.Form):
    groups = forms.IntegerField(
        label=gettext_lazy("Number of groups"),
        min_value=1,
        max_value=MAX_PEOPLE // _MOST_GOING_ON,
        required=False,
        help_text=gettext_lazy("Leave it blank, and it follows the number of players until the draw."),
    )
    going_on = forms.IntegerField(
        label=gettext_lazy("How many go on from each group"), min_value=1, max_value=_MOST_GOING_ON
    )

    def __init__(self, data: QueryDict | None, game: Game, plan: Plan) -> None:
        super().__init__(data, initial={"groups": None if game.going_on else plan.groups, "going_on": plan.going_on})
        if game.going_on:
            self.fields["groups"].widget.attrs["placeholder"] = plan.groups
