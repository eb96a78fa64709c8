"""The form for a throw."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import escape
from django.utils.translation import gettext_lazy as _

from standings.models import Throw
from standings.scoreboard import Scoreboard
from standings.scoring.rows import Classification
from tournament.limits import MAX_POINTS


class ThrowForm(forms.Form):
    how = forms.ChoiceField(
        label=_("Settled by"),
        choices=[(Throw.How.DICE, _("Dice: type the pips")), (Throw.How.PLAY_OFF, _("A play-off: type the wins"))],
        initial=Throw.How.DICE,
        widget=forms.RadioSelect,
    )
    seen = forms.IntegerField(min_value=0, widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, scoreboard: Scoreboard, of: Classification, players: Collection[int]
    ) -> None:
        seen = sum(scoreboard.classification_of(throw).game == of.game for throw in scoreboard.throws)
        super().__init__(data, initial={"seen": seen})
        names = {number: name for number, name in scoreboard.state.names().items() if number in players}
        self.players = {f"player_{number}": number for number in names}
        for index, (field, number) in enumerate(self.players.items()):
            gone_home = _("%(name)s: gone home, so a referee rolls") % {"name": names[number]}
            label = escape(gone_home if scoreboard.has_gone_home(number) else names[number])
            widget = forms.NumberInput({"autofocus": index == 0, "class": "form-control-lg"})
            self.fields[field] = forms.IntegerField(label=label, min_value=0, max_value=MAX_POINTS, widget=widget)
        self.order_fields(list(self.players))

    def clean(self) -> None:
        for field in self.players:
            if self.cleaned_data.get("how") == Throw.How.DICE and not 1 <= self.cleaned_data.get(field, 1) <= 6:
                self.add_error(field, _("A die shows 1 to 6."))

    def throw(self) -> dict[str, Any]:
        data = self.cleaned_data
        scores = {number: data[field] for field, number in self.players.items()}
        return {"how": data["how"], "seen": data["seen"], "scores": scores}
