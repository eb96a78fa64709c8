"""The switch, the sheet of codes, and the desk's buttons."""

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from games.models import Code
from games.reporting import accepting, codes
from games.reporting.board_matches import reporting_of
from games.way_back import way_back
from tournament.models import Event
from tournament.web.access import StaffRequest, for_desk, for_organiser, for_staff, go_back
from tournament.web.forms import number_in, numbers_in, posted, saved


class _SettingsForm(forms.Form):
    on = forms.BooleanField(
        label=gettext_lazy("Players may report results from the table"),
        required=False,
        help_text=gettext_lazy("Each board gets a QR code. A player scans it and taps who won, and the desk accepts."),
    )
    wait = forms.TypedChoiceField(
        label=gettext_lazy("Who accepts a report"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[
            ("", gettext_lazy("Always the desk")),
            (15, gettext_lazy("Accepted by itself after 15 seconds")),
            (30, gettext_lazy("Accepted by itself after 30 seconds")),
            (60, gettext_lazy("Accepted by itself after a minute")),
            (120, gettext_lazy("Accepted by itself after two minutes")),
        ],
        help_text=gettext_lazy(
            "During the wait anyone at the table can object. "
            "A dispute, a round's last result and a match of the finals always go to the desk."
        ),
    )


@for_organiser
def reporting_settings(request: StaffRequest, event: Event) -> HttpResponseBase:
    reporting = reporting_of(event)
    form = _SettingsForm(posted(request), initial={"on": bool(reporting), "wait": reporting and reporting.wait})
    if not reporting:
        del form.fields["wait"]
    if saved(request, form, lambda: codes.set_reporting(event=event, actor=request.user, **form.cleaned_data)):
        return redirect("reporting_settings", event.slug)
    return render(request, "games/reporting/settings.html", {"form": form, "reporting": reporting})


@for_desk
@require_safe
def reporting_codes(request: StaffRequest, event: Event) -> HttpResponseBase:
    reporting = reporting_of(event)
    if reporting is None:
        messages.info(request, _("Reporting from the table is off: see Settings → Screens and phones."))
        return redirect(event)
    kiosk, *boards = codes.codes_of(reporting).values()
    context = {
        "kiosk": kiosk,
        "codes": [code for code in boards if code.game and not code.game.ended],
        "outdated": codes.outdated_codes(reporting),
    }
    return render(request, "games/reporting/codes.html", context)


@for_desk
@require_POST
def renew_codes(request: StaffRequest, event: Event) -> HttpResponseBase:
    own = Code.objects.filter(reporting__event=event)
    code = None if request.POST.get("code") == "all" else get_object_or_404(own, pk=number_in(request.POST, "code"))
    codes.renew_codes(event=event, actor=request.user, code=code)
    done = _("The old code no longer works. Print the new one.")
    messages.success(request, done if code else _("The old codes no longer work. Print the new ones."))
    return redirect("reporting_codes", event.slug)


@for_staff
@require_POST
def codes_printed(request: StaffRequest, event: Event) -> HttpResponseBase:
    address = request.POST.get("address", "")
    if not address.isprintable() or len(address) > 300:
        raise BadRequest
    codes.note_printed(event=event, codes=numbers_in(request.POST, "codes"), address=address)
    return HttpResponse(status=204)


@for_desk
@require_POST
def accept_report(request: StaffRequest, event: Event) -> HttpResponseBase:
    report, is_known = number_in(request.POST, "report"), "disputed" in request.POST
    accepting.accept_report(event=event, actor=request.user, report=report, despite_dispute=is_known)
    return redirect(way_back(request))


@for_desk
@require_POST
def accept_reports(request: StaffRequest, event: Event) -> HttpResponseBase:
    reports = numbers_in(request.POST, "reports")
    accepted = accepting.accept_undisputed(event=event, actor=request.user, reports=reports)
    if accepted < len(reports):
        words = _("Accepted: %(accepted)d of %(seen)d. The others have just been disputed, decided or changed.")
        messages.info(request, words % {"accepted": accepted, "seen": len(reports)})
    return redirect("desk", event.slug)


@for_desk
@require_POST
def dismiss_reports(request: StaffRequest, event: Event) -> HttpResponseBase:
    accepting.dismiss(event=event, reports=numbers_in(request.POST, "reports"), calls=numbers_in(request.POST, "calls"))
    return go_back(request)
