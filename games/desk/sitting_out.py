"""Letting someone sit out a round, and taking that back."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.services.sitting_out import requested_points, round_to_sit_out, sit_out
from games.state import read_game
from tournament.models import Event
from tournament.web.access import StaffRequest, for_desk
from tournament.web.forms import posted, saved
from tournament.web.point_fields import PointsField


class _SitOutForm(forms.Form):
    points = PointsField(label=gettext_lazy("Points for that round"), initial=0)


@for_desk
def requested_bye(request: StaffRequest, event: Event, pk: int, number: int, player: int) -> HttpResponseBase:
    game, person = get_object_or_404(event.games, pk=pk), get_object_or_404(event.people.players(), number=player)
    save = partial(sit_out, game=game, actor=request.user, player=player, number=number)
    if "take_back" in request.POST:
        save(points=None)
        messages.success(request, _("Saved."))
        return redirect(person)
    state, position, played = read_game(event, game)
    form = _SitOutForm(posted(request))
    if not form.is_bound:
        if round_to_sit_out(state, position, player) != number:
            messages.info(request, _("Round %(round)d can no longer be changed for this player.") % {"round": number})
            return redirect(person)
        form.initial["points"] = requested_points(state, position, number, player) or 0
    if saved(request, form, lambda: save(**form.cleaned_data)):
        return redirect(person)
    context = {"game": game, "person": person, "number": number, "form": form, "draw": played.stage.rules.draw}
    return render(request, "games/desk/requested_bye.html", context)
