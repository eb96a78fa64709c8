"""A season's rankings for staff, its settings and its events."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from standings.models import Season
from standings.seasons import services
from standings.seasons.forms import NewSeasonForm, SeasonForm, event_label
from standings.seasons.standings import read_season
from standings.seasons.views.common import context_of, live_season, of_season
from standings.seasons.views.paging import in_pages
from standings.seasons.words import cautions
from tournament.changes import JustRemoved
from tournament.models import Event
from tournament.web.access import StaffRequest, for_organiser, for_staff
from tournament.web.forms import attempt, number_in, posted, saved


@for_organiser
def new_season(request: StaffRequest) -> HttpResponseBase:
    form = NewSeasonForm(posted(request))
    if season := attempt(form, lambda: services.create_season(actor=request.user, **form.edits())):
        for event in form.cleaned_data["events"]:
            _ask_to_tell(request, event)
        return redirect(season)
    return render(request, "standings/seasons/new.html", {"form": form})


@for_staff
@live_season
def rankings(request: StaffRequest, season: Season) -> HttpResponseBase:
    standings = read_season(season, for_public=False)
    context = in_pages(context_of(standings), request.GET) | {
        "to_look_at": any(not one.sources or cautions(standings, one) for one in standings.events),
        "linked": request.user.is_organiser,
    }
    return render(request, "standings/seasons/rankings.html", context)


@for_organiser
@of_season
def settings(request: StaffRequest, season: Season) -> HttpResponseBase:
    form = SeasonForm(posted(request), season)
    if saved(request, form, lambda: services.edit_season(season=season, actor=request.user, **form.edits())):
        return redirect(season)
    return render(request, "standings/seasons/settings.html", {"season": season, "form": form})


@for_organiser
@of_season
def delete(request: StaffRequest, season: Season) -> HttpResponseBase:
    if "sure" in request.POST:
        services.delete_season(season=season, actor=request.user)
        messages.success(request, _("The season was deleted. Its events are as they were."))
        return redirect("events")
    return render(request, "standings/seasons/delete.html", {"season": season})


@for_organiser
@of_season
def events(request: StaffRequest, season: Season) -> HttpResponseBase:
    if request.method == "POST":
        (_add_event if "add" in request.POST else _choose_game)(request, season)
        return redirect(request.path)
    standings = read_season(season, for_public=False)
    context = {
        "season": season,
        "events": [(one, cautions(standings, one)) for one in standings.events],
        "others": [(event.pk, event_label(event)) for event in Event.objects.exclude(meetings__season=season)],
    }
    return render(request, "standings/seasons/events.html", context)


def _posted_event(request: StaffRequest, name: str) -> Event:
    if event := Event.objects.filter(pk=number_in(request.POST, name)).first():
        return event
    raise JustRemoved


def _add_event(request: StaffRequest, season: Season) -> None:
    event = _posted_event(request, "add")
    kept_until = event.keep_until
    services.add_event(season=season, event=event, actor=request.user)
    messages.success(request, _("“%(event)s” is now part of the season.") % {"event": event.name})
    if event.keep_until and event.keep_until != kept_until:
        text = _("Nobody has signed up yet, so its personal data will be kept until the season's date: %(day)s.")
        messages.success(request, text % {"day": date_format(event.keep_until, "j E Y")})
    _ask_to_tell(request, event)


def _ask_to_tell(request: StaffRequest, event: Event) -> None:
    if event.people.humans().filter(erased=False, cancelled=False).exists():
        text = _(
            "Those who have signed up for “%(event)s” were not told of the season. "
            "A message is ready there, under People → Write to people → About the season."
        )
        messages.warning(request, text % {"event": event.name})


def _choose_game(request: StaffRequest, season: Season) -> None:
    event = _posted_event(request, "event")
    game = get_object_or_404(event.games, pk=number_in(request.POST, "game")) if request.POST.get("game") else None
    services.choose_game(season=season, event=event, game=game)
    messages.success(request, _("Saved."))


@for_organiser
@of_season
def remove_event(request: StaffRequest, season: Season, pk: int) -> HttpResponseBase:
    event = get_object_or_404(Event, pk=pk)
    if "sure" in request.POST:
        services.remove_event(season=season, event=event, actor=request.user)
        return redirect("season_events", season.slug)
    return render(request, "standings/seasons/remove_event.html", {"season": season, "leaving": event})
