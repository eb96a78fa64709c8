from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournament.access import StaffRequest, for_organiser
from tournament.addresses import address_for_phones
from tournament.forms.accounts import JoinForm, SignInForm, VolunteerForm
from tournament.forms.base import attempt, posted
from tournament.models import Event, Staff
from tournament.services.accounts import accept_invitation, add_volunteer, find_invitation, invite, remove_volunteer

BACKEND = "django.contrib.auth.backends.ModelBackend"


class SignInView(LoginView):
    template_name = "tournament/login.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {
            "first_run": not Staff.objects.exists(),
            "public_events": Event.objects.filter(public_pages=True, archived=False),
        }


@login_not_required
@never_cache
def join(request: HttpRequest, token: str) -> HttpResponseBase:
    invitation = find_invitation(token)
    if invitation is None:
        return render(request, "tournament/link_used.html", status=404)
    if settings.DEMO and invitation.staff and invitation.staff.is_organiser:
        auth.login(request, invitation.staff, BACKEND)
        return redirect(_first_page(invitation.staff))
    form = JoinForm(posted(request), invitation.staff)
    if staff := attempt(form, lambda: accept_invitation(invitation=invitation, **form.cleaned_data)):
        auth.login(request, staff, BACKEND)
        return redirect(_first_page(staff))
    return render(request, "tournament/join.html", {"form": form, "staff": invitation.staff})


def _first_page(staff: Staff) -> str:
    """With one event under way, straight to that person's post."""
    current = list(Event.objects.filter(archived=False)[:2])
    if len(current) != 1:
        return "new_event" if staff.is_organiser and not current else "events"
    return reverse("home" if staff.is_organiser else "desk" if staff.at_desk else "people", args=[current[0].slug])


@for_organiser
def team(request: StaffRequest) -> HttpResponseBase:
    form = VolunteerForm(posted(request))
    if form.is_valid():
        # A volunteer and their link are saved together, or not at all.
        with transaction.atomic():
            if staff := attempt(form, lambda: add_volunteer(**form.cleaned_data)):
                return _show_link(request, staff)
    return render(request, "tournament/team.html", {"form": form, "team": Staff.objects.filter(is_active=True)})


@for_organiser
@require_POST
def new_link(request: StaffRequest, pk: int) -> HttpResponseBase:
    return _show_link(request, get_object_or_404(Staff, pk=pk, is_active=True))


def _show_link(request: StaffRequest, staff: Staff) -> HttpResponseBase:
    path = invite(staff=staff)
    link = address_for_phones(path) or request.build_absolute_uri(path)
    context = {"staff": staff, "link": link, "reachable": bool(settings.PUBLIC_URL)}
    return render(request, "tournament/invitation.html", context)


@for_organiser
@require_POST
def remove(request: StaffRequest, pk: int) -> HttpResponseBase:
    staff = get_object_or_404(Staff, pk=pk)
    remove_volunteer(staff=staff, actor=request.user)
    messages.success(request, _("%(name)s no longer has access.") % {"name": staff.username})
    return redirect("team")
