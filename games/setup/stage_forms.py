"""The forms of a stage's settings, and of the groups before a bracket."""

from collections.abc import Iterable, Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.formats import AT_TABLES
from games.engine.formats.checking import plan_faults
from games.setup.boxes import pairing_box
from games.setup.forms import GameRulesForm
from games.setup.stage_editing import layout_of, stage_has, stage_values
from games.setup.stage_services import drawn_stages, open_stage_settings
from games.setup.words import fault_in_words, stage_fault_in_words
from tournament.events.proposal import Plan
from tournament.limits import MAX_PEOPLE
from tournament.models import Game
from tournament.rules import SETTINGS, STAGE_SETTING_NAMES, Rules

_MOST_GOING_ON = 10


class StageForm(GameRulesForm):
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

    def classes_of(self, setting: str) -> Iterable[str]:
        return ["set-rounds"] if setting == "bye" else SETTINGS[setting].needs

    def _rules(self) -> Rules:
        return self.layout.stages[self.index].rules

    def _values(self) -> dict[str, Any]:
        return stage_values(self.rules)

    def _shown(self, *, is_stale: bool) -> tuple[str, ...]:
        names = STAGE_SETTING_NAMES if is_stale else open_stage_settings(self.game, self.index)
        return tuple(name for name in names if self.index or name not in ("field", "carry"))

    def _applies(self, setting: str, rules: Rules) -> bool:
        return stage_has(setting, rules)

    def _retyped(self) -> dict[str, Any]:
        retyped = super()._retyped()
        if retyped.get("pairing") == "all_play_all":
            retyped["annul_leavers"] = self.cleaned_data["annul_leavers"]
        return retyped

    def _rules_after(self, edits: dict[str, Any]) -> Rules:
        return self.layout.edited(self.index, edits, begun=self.begun).stages[self.index].rules

    def _faults(self, rules: Rules) -> Iterator[tuple[str | None, str]]:
        for index, fault in plan_faults(self.layout.edited(self.index, self.edits(), begun=self.begun).stages):
            box = self._box_of(fault, rules.table_size) if index == self.index else None
            yield box, fault_in_words(fault) if box else stage_fault_in_words(index, fault)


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
