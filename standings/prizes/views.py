"""The page of prizes: their rules, who gets them and why, the ceremony's order and the diploma's words."""

from collections.abc import Iterator

from django.http import HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from games.people import as_subjects
from registration.models import Person
from standings.prizes.forms import AwardForm, CeremonyForm, RulesForm
from standings.prizes.listing import list_prizes
from standings.prizes.services import edit_plan, remove_award, save_award
from standings.rankings.throws_needed import ties_for_prizes
from standings.scoreboard import Scoreboard, read_scoreboard
from standings.words import award_title, prize_in_words, title_of
from tournament.changes import change
from tournament.events.services import edit_event
from tournament.models import Event
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import EditForm, posted, saved

_WORDING = ["lead_in", "for_taking_part", "closing", "signatures"]


@for_organiser
def prizes(request: StaffRequest, event: Event) -> HttpResponseBase:
    def data(part: str) -> QueryDict | None:
        return posted(request) if request.POST.get("part") == part else None

    def save_rules() -> None:
        with change(event, actor):
            edit_plan(event=event, actor=actor, **rules.values())
            if "podium" in rules.changed_data:
                edit_event(event=event, actor=actor, podium=rules.cleaned_data["podium"])

    scoreboard, actor = read_scoreboard(event), request.user
    plan = scoreboard.prize_plan
    rules, ceremony = RulesForm(data("rules"), scoreboard, plan), CeremonyForm(data("ceremony"), scoreboard, plan)
    wording, new = EditForm(data("wording"), plan, _WORDING), AwardForm(data("award"), _candidates(event), None)
    wording.fields["signatures"].widget.attrs["rows"] = 3
    if (
        saved(request, rules, save_rules)
        or saved(request, ceremony, lambda: edit_plan(event=event, actor=actor, **ceremony.values()))
        or saved(request, wording, lambda: edit_plan(event=event, actor=actor, **wording.edits()))
        or saved(request, new, lambda: save_award(event=event, actor=actor, pk=None, **new.cleaned_data))
    ):
        return redirect(request.path)
    names = scoreboard.state.names()
    # While games go on, half the field may be level at the top.
    podiums = [one for one in list_prizes(scoreboard, names, ()) if scoreboard.prizes.is_settled(one.of)]
    context = {
        "rules": rules,
        "ceremony": ceremony,
        "wording": wording,
        "new": new,
        "awards": [
            (award.key, award_title(scoreboard, award, ()), names.get(award.player or 0))
            for award in scoreboard.prize_rules.awards
        ],
        "podiums": podiums,
        "reasons": list(_reasons(scoreboard)) if scoreboard.standings.final else [],
        "ties": ties_for_prizes(scoreboard),
    }
    return render(request, "standings/prizes/prizes.html", context)


def _candidates(event: Event) -> list[Person]:
    return list(event.people.players().filter(checked_in=True, disqualified=False))


def _reasons(scoreboard: Scoreboard) -> Iterator[str]:
    names = as_subjects(scoreboard.state.names(), scoreboard.state.event)
    for lost, held in scoreboard.prizes.passed_over:
        words = {
            "table": award_title(scoreboard, lost.award, ()) or title_of(scoreboard, lost.classification),
            "name": names[lost.player],
            "prize": prize_in_words(scoreboard, held, ()),
        }
        if lost.award:
            yield _("%(table)s: %(name)s already has a prize (%(prize)s), so choose someone else.") % words
        else:
            yield _("%(table)s: %(name)s already has a prize (%(prize)s), so those below move up.") % words


@for_organiser
def award(request: StaffRequest, event: Event, pk: int) -> HttpResponseBase:
    if "remove" in request.POST:
        remove_award(event=event, actor=request.user, pk=pk)
        return redirect("prizes", event.slug)
    form = AwardForm(posted(request), _candidates(event), get_object_or_404(event.awards, pk=pk))
    if saved(request, form, lambda: save_award(event=event, actor=request.user, pk=pk, **form.cleaned_data)):
        return redirect("prizes", event.slug)
    return render(request, "standings/prizes/award.html", {"form": form})
