"""A game's stages, in the settings."""

from copy import copy

from django.contrib import messages
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.models import stages_of
from games.setup import stage_editing
from games.setup.cautions import about_game_points
from games.setup.forms import GroupsForm, StageForm
from games.setup.proposing import plan_of, set_groups
from games.setup.stage_services import drawn_stages, open_stage_settings
from tournament.models import Event, Game
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import number_in, posted, saved


@for_organiser
def stages(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    drawn, plan = drawn_stages(game), plan_of(game)
    form = GroupsForm(posted(request), game, plan) if plan else None
    if form and saved(request, form, lambda: set_groups(game=copy(game), actor=request.user, **form.cleaned_data)):
        return redirect(request.path)
    context = {
        "game": game,
        "drawn": drawn,
        "form": form if not drawn or (form and form.is_bound) else None,
        "stages": [open_stage_settings(game, index) for index in range(len(stages_of(game)))],
        "can_add": stage_editing.can_add_stage(game),
        "seeded": sorted(
            event.people.players().filter(number__in=game.seeded), key=lambda one: game.seeded.index(one.number)
        ),
    }
    return render(request, "games/setup/stages/stages.html", context)


@for_organiser
def stage_rules(request: StaffRequest, event: Event, pk: int, number: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    if not 1 <= number <= len(stages_of(game)):
        raise Http404
    return stage_page(request, game, number - 1)


def stage_page(request: StaffRequest, game: Game, index: int) -> HttpResponseBase:
    form = StageForm(posted(request), game, index)
    if saved(
        request,
        form,
        lambda: stage_editing.edit_stage(game=copy(game), actor=request.user, index=index, **form.edits()),
    ):
        if also_changed := form.also_changed():
            messages.warning(request, _("Changed to match: %(settings)s.") % {"settings": also_changed})
        return redirect("stages", game.event.slug, game.pk)
    context = {
        "form": form,
        "game": game,
        "number": index + 1,
        "begun": index < drawn_stages(game),
        "cautions": list(about_game_points(form.rules)),
    }
    return render(request, "games/setup/stages/stage_rules.html", context)


@for_organiser
@require_POST
def add_stage(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    index = stage_editing.add_stage(game=game, actor=request.user, seen=number_in(request.POST, "seen"))
    messages.success(request, _("The stage is added. Check its settings."))
    return redirect("stage_rules", event.slug, pk, index + 1)


@for_organiser
@require_POST
def remove_stage(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    game = get_object_or_404(event.games, pk=pk)
    index, seen = number_in(request.POST, "index"), number_in(request.POST, "seen")
    stage_editing.remove_stage(game=game, actor=request.user, index=index, seen=seen)
    messages.success(request, _("The stage is removed."))
    return redirect("stages", event.slug, pk)
