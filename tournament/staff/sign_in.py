"""Signing in and out, and the one-time links."""

from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from tournament.lan.masking import on_lan
from tournament.lan.middleware import only_at_the_laptop, sign_in
from tournament.lan.switch import is_at_the_laptop
from tournament.models import Event, Staff
from tournament.staff.forms import JoinForm, PasswordForm, SignInForm
from tournament.staff.services import accept_invitation, find_invitation, reset_password
from tournament.storage.database import uses_sqlite
from tournament.terminal.launcher import command_on_this_data, password_launcher
from tournament.web.access import StaffRequest, for_staff, safe_address
from tournament.web.forms import attempt, posted


class SignInView(LoginView):
    template_name = "tournament/staff/login.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {
            "first_run": not Staff.objects.exists(),
            "public_events": Event.objects.filter(public_pages=True, archived=False),
            # The command names folders on this computer, which are nobody else's business.
            "reset_command": is_at_the_laptop(self.request) and command_on_this_data("resetpassword"),
            "password_launcher": password_launcher(),
        }


@for_staff
@require_POST
def sign_out(request: StaffRequest) -> HttpResponseBase:
    """Signs out. Someone with no password could not get back in, so they are offered one first.

    Over the LAN a password is no way back, so everyone is asked, and offered none.
    """
    after = request.POST.get("next", request.GET.get("next", ""))
    can_return = request.user.has_usable_password() and not on_lan.get()
    if not (can_return or "anyway" in request.POST or settings.DEMO):
        form = PasswordForm(request.POST if "password" in request.POST else None)
        if not form.is_valid():
            return render(request, "tournament/staff/sign_out.html", {"form": form, "next": after})
        reset_password(staff=request.user, **form.cleaned_data)
    auth.logout(request)
    return redirect(safe_address(request, after) if after else "login")


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponseBase:
    invitation = find_invitation(token)
    if invitation is None:
        return render(request, "tournament/staff/link_used.html", status=404)
    if on_lan.get() and (invitation.staff is None or invitation.staff.is_organiser):
        return only_at_the_laptop(request)
    if settings.DEMO and invitation.staff and invitation.staff.is_organiser:
        sign_in(request, invitation.staff)
        return redirect(_first_page(invitation.staff))
    if request.user.is_authenticated and request.user != invitation.staff:
        return render(request, "tournament/staff/link_for_another.html", {"staff": invitation.staff})
    form = JoinForm(posted(request), invitation.staff)
    if staff := attempt(form, lambda: accept_invitation(invitation=invitation, **form.cleaned_data)):
        sign_in(request, staff)
        return redirect(_first_page(staff))
    may_restore = invitation.staff is None and uses_sqlite()
    context = {"form": form, "staff": invitation.staff, "token": token, "may_restore": may_restore}
    return render(request, "tournament/staff/join.html", context)


def _first_page(staff: Staff) -> str:
    """Where someone lands: at their post, if just one event is under way. The demo opens on its newest."""
    current = list(Event.objects.filter(archived=False)[: 1 if settings.DEMO else 2])
    if len(current) != 1:
        return "new_event" if staff.is_organiser and not current else "events"
    return reverse("home" if staff.is_organiser else "desk" if staff.at_desk else "people", args=[current[0].slug])
