"""The organiser's pages about volunteers: adding them, their links and their roles."""

from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournament.lan.switch import OPEN, has_switch
from tournament.models import Staff
from tournament.staff.forms import RoleForm, VolunteerForm
from tournament.staff.services import (
    account_for_own_phone,
    add_volunteer,
    change_role,
    find_invitation,
    invite,
    remove_volunteer,
)
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.addresses import address_for_phones
from tournament.web.forms import attempt, posted, saved


@for_organiser
def team(request: StaffRequest) -> HttpResponseBase:
    form = VolunteerForm(posted(request))
    if form.is_valid():
        # A volunteer and their link are saved together, or not at all.
        with transaction.atomic():
            if staff := attempt(form, lambda: add_volunteer(**form.cleaned_data)):
                return _make_link(request, staff)
    members = [(staff, bool(_unused_link(request, staff))) for staff in Staff.objects.filter(is_active=True)]
    context = {"form": form, "team": members, "has_switch": has_switch()}
    return render(request, "tournament/staff/team.html", context)


@for_organiser
@require_POST
@transaction.atomic
def own_phone_link(request: StaffRequest) -> HttpResponseBase:
    return _make_link(request, account_for_own_phone(organiser=request.user))


@for_organiser
@require_POST
def new_link(request: StaffRequest, pk: int) -> HttpResponseBase:
    return _make_link(request, get_object_or_404(Staff, pk=pk, is_active=True))


@for_organiser
@require_safe
def invitation(request: StaffRequest, pk: int) -> HttpResponseBase:
    staff = get_object_or_404(Staff, pk=pk, is_active=True)
    path = _unused_link(request, staff)
    laptop_only = staff.is_organiser and has_switch()
    for_phones = "" if laptop_only else address_for_phones(path)
    link = path and (for_phones or request.build_absolute_uri(path))
    context = {
        "staff": staff,
        "link": link,
        "reachable": bool(for_phones),
        "laptop_only": laptop_only,
        "link_at_the_laptop": settings.PHONES == OPEN and not laptop_only and request.build_absolute_uri(path),
    }
    return render(request, "tournament/staff/invitation.html", context)


@transaction.atomic
def _make_link(request: StaffRequest, staff: Staff) -> HttpResponseBase:
    """Makes a new link and shows it. Only the organiser's session keeps it, and backups leave sessions out."""
    request.session[f"link-{staff.pk}"] = invite(staff=staff)
    # With the link, and not after the view, where a full disk would go unexplained.
    request.session.save()
    request.session.modified = False
    return redirect("invitation", staff.pk)


def _unused_link(request: StaffRequest, staff: Staff) -> str:
    path: str = request.session.get(f"link-{staff.pk}", "")
    return path if path and find_invitation(path.split("/")[-2]) else ""


@for_organiser
def member(request: StaffRequest, pk: int) -> HttpResponseBase:
    staff = get_object_or_404(Staff, pk=pk, is_active=True)
    form = RoleForm(posted(request), initial={"role": staff.role})
    if saved(request, form, lambda: change_role(staff=staff, actor=request.user, **form.cleaned_data)):
        return redirect("team")
    return render(request, "tournament/staff/member.html", {"form": form, "staff": staff})


@for_organiser
@require_POST
def remove(request: StaffRequest, pk: int) -> HttpResponseBase:
    staff = get_object_or_404(Staff, pk=pk)
    remove_volunteer(staff=staff, actor=request.user)
    messages.success(request, _("%(name)s no longer has access.") % {"name": staff.username})
    return redirect("team")
