"""The settings page where the organiser names categories and teams."""

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from registration.models import Wording
from registration.services import categories_and_teams as services
from tournament.models import Category, Event, Team
from tournament.polish import sort_key, tidy
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import EditForm, attempt, posted, saved


class _NewTeamsForm(forms.Form):
    names = forms.CharField(
        label=gettext_lazy("New teams, one on each line"), max_length=20_000, widget=forms.Textarea({"rows": 3})
    )

    def clean_names(self) -> list[str]:
        return list(filter(None, map(tidy, self.cleaned_data["names"].splitlines())))


def _category_fields(event: Event) -> list[str]:
    return ["name", "min_age", "max_age", *([] if event.fee is None else ["fee"])]


@for_organiser
def overview(request: StaffRequest, event: Event) -> HttpResponseBase:
    adds_teams = "names" in request.POST
    category_form = EditForm(None if adds_teams else posted(request), Category(), _category_fields(event))
    teams_form = _NewTeamsForm(posted(request) if adds_teams else None)
    attempt(category_form, lambda: services.add_category(event=event, actor=request.user, **category_form.cleaned_data))
    attempt(teams_form, lambda: services.add_teams(event=event, actor=request.user, **teams_form.cleaned_data))
    if category_form.is_valid() or teams_form.is_valid():
        messages.success(request, _("Saved."))
        return redirect(request.path)
    context = {
        "category_form": category_form,
        "teams_form": teams_form,
        "categories": event.categories.annotate(members=Count("people")).order_by("pk").prefetch_related("games"),
        "teams": sorted(event.teams.annotate(members=Count("people")), key=lambda team: sort_key(team.name)),
        "own_notice": event.wordings.filter(kind=Wording.NOTICE).exists(),
    }
    return render(request, "registration/categories_and_teams.html", context)


@for_organiser
def edit_category(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    return _edit(request, get_object_or_404(event.categories, pk=pk), _category_fields(event))


@for_organiser
def edit_team(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    return _edit(request, get_object_or_404(event.teams, pk=pk), ["name"])


def _edit(request: StaffRequest, row: Category | Team, fields: list[str]) -> HttpResponseBase:
    name = row.name
    if "remove" in request.POST:
        services.remove(row=row, actor=request.user)
        messages.success(request, _("“%(name)s” is removed.") % {"name": name})
        return redirect("categories_and_teams", request.event.slug)
    form = EditForm(posted(request), row, fields)
    if saved(request, form, lambda: services.edit(row=row, actor=request.user, **form.cleaned_data)):
        return redirect("categories_and_teams", request.event.slug)
    context = {
        "form": form,
        "name": name,
        "members": row.people.count(),
        "obstacle": services.obstacle_to_removing(row),
    }
    return render(request, "registration/category_or_team.html", context)
