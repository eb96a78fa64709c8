"""The referee's plus or minus points: their form, and striking them out."""

from functools import partial
from typing import Any

from django import forms
from django.http import HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Adjustment
from games.services.adjustments import adjust, stages_to_adjust, strike_out_adjustment
from games.state import read_game
from standings.decisions.asking import Question, confirm
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_desk
from tournament.web.forms import posted
from tournament.web.point_fields import PointsField


class _AdjustmentForm(forms.Form):
    sign = forms.TypedChoiceField(
        label=gettext_lazy("The referee"),
        choices=[(-1, gettext_lazy("takes points away")), (1, gettext_lazy("adds points"))],
        coerce=int,
        initial=-1,
        widget=forms.RadioSelect,
    )
    points = PointsField(label=gettext_lazy("Points"), initial=1)
    reason = forms.CharField(label=gettext_lazy("Reason"), max_length=Adjustment._meta.get_field("reason").max_length)
    stage = forms.TypedChoiceField(label=gettext_lazy("Stage"), coerce=int)
    seen = forms.IntegerField(min_value=0, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, stages: list[int], seen: int) -> None:
        super().__init__(data, initial={"stage": stages[-1], "seen": seen})
        field: Any = self.fields["stage"]
        field.choices = [(index, index + 1) for index in stages]
        if len(stages) == 1:
            field.widget = forms.HiddenInput()

    def clean_points(self) -> float:
        if not (points := float(self.cleaned_data["points"])):
            raise forms.ValidationError(_("Give at least half a point."))
        return points


@for_desk
def adjustment(request: StaffRequest, event: Event, pk: int, player: int) -> HttpResponseBase:
    game, person = get_object_or_404(event.games, pk=pk), get_object_or_404(event.people.players(), number=player)
    state, position, _played = read_game(event, game)
    if not (stages := stages_to_adjust(state, position, player)):
        raise Refused(_("Points can be adjusted only in rounds that are drawn, for someone who is in them."))
    seen = sum((one.game, one.player) == (position, player) for one in state.adjustments)
    form = _AdjustmentForm(posted(request), stages, seen)
    if not form.is_valid():
        return render(request, "standings/decisions/adjustment.html", {"game": game, "person": person, "form": form})
    values = dict(form.cleaned_data)
    values["points"] *= values.pop("sign")
    question = Question(f"{person.name}: {_('Adjust the points')}", partial(adjust, game=game, player=player, **values))
    back = person.get_absolute_url()
    return confirm(request, question, back, always_asks=True, answered=form, about=values["reason"])


@for_desk
def strike_out(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    row = get_object_or_404(Adjustment, pk=pk, seat__game__event=event)
    question = Question(_("Strike out the adjustment"), partial(strike_out_adjustment, event=event, pk=pk))
    return confirm(request, question, row.seat.person.get_absolute_url(), about=row.reason)
