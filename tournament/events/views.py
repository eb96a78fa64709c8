from collections import Counter
from collections.abc import Iterator

from django.conf import settings
from django.contrib import messages
from django.db.models import OuterRef, Subquery
from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournament.events.forms import DeleteEventForm, NewEventForm, SignUpSettingsForm, TypedNameForm
from tournament.events.services import create_event, delete_event, edit_event
from tournament.models import Event, HistoryEntry
from tournament.polish import fold
from tournament.storage.backups.state import read_state
from tournament.storage.backups.views import warning_line
from tournament.storage.database import uses_sqlite
from tournament.web.access import StaffRequest, for_organiser, for_staff, go_back
from tournament.web.addresses import address_for_phones
from tournament.web.forms import EditForm, attempt, posted


def about_dates(event: Event) -> Iterator[str]:
    if event.starts_at is None:
        return
    if event.signup_deadline and event.signup_deadline > event.starts_at:
        yield _("The sign-up deadline is after the start.")
    if event.keep_until and event.keep_until < timezone.localdate(event.starts_at):
        yield _("The privacy notice promises to erase personal data before the event starts.")


def signup_address(event: Event) -> dict[str, object]:
    """The context of parts/signup_address.html."""
    return {"signup_link": address_for_phones(reverse("sign_up", args=[event.slug])), "on_the_internet": settings.HTTPS}


_FIELDS_OF_PAGE = {
    "details": ["name", "starts_at", "place", "organiser", "contact", "keep_until"],
    "signups": ["signup_deadline", "signup_open", "asks_email", "asks_town", "asks_note", "fee"],
    "public_pages": ["public_pages", "full_names"],
}


@for_staff
def events(request: StaffRequest) -> HttpResponseBase:
    first_entry = HistoryEntry.objects.filter(event=OuterRef("pk")).order_by("pk").values("at")[:1]
    listed = Event.objects.annotate(created_at=Subquery(first_entry))
    names = Counter(fold(event.name) for event in listed)
    namesakes = [event for event in listed if names[fold(event.name)] > 1]
    return render(request, "tournament/events/events.html", {"events": listed, "namesakes": namesakes})


@for_organiser
def new_event(request: StaffRequest) -> HttpResponseBase:
    form = NewEventForm(posted(request))
    if event := attempt(form, lambda: create_event(actor=request.user, **form.cleaned_data)):
        return redirect(event)
    return render(request, "tournament/events/new_event.html", {"form": form})


@for_organiser
def settings_page(request: StaffRequest, event: Event, page: str) -> HttpResponseBase:
    form = (SignUpSettingsForm if page == "signups" else EditForm)(posted(request), event, _FIELDS_OF_PAGE[page])
    context = {"form": form, "cautions": list(about_dates(event)), **signup_address(event)}
    return save_settings(request, event, form) or render(request, f"tournament/events/{page}.html", context)


def save_settings(request: StaffRequest, event: Event, form: EditForm) -> HttpResponseBase | None:
    kept_until = event.keep_until
    attempt(form, lambda: edit_event(event=event, actor=request.user, **form.edits()))
    if not form.is_valid():
        return None
    messages.success(request, _("Saved."))
    if event.keep_until not in (None, kept_until) and "keep_until" not in form.changed_data:
        moved = _("The date for erasing personal data has followed the start, to %(day)s.")
        messages.success(request, moved % {"day": date_format(event.keep_until, "j E Y")})
    return redirect(request.path)


@for_organiser
@require_POST
def archive(request: StaffRequest, event: Event) -> HttpResponseBase:
    edit_event(event=event, actor=request.user, archived=request.POST.get("archived") == "yes")
    messages.success(
        request, _("The event is archived.") if event.archived else _("The event is back from the archive.")
    )
    return go_back(request)


@for_organiser
def delete(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = (DeleteEventForm if uses_sqlite() else TypedNameForm)(posted(request))
    attempt(form, lambda: delete_event(event=event, **form.cleaned_data))
    if form.is_valid():
        messages.success(request, _("The event is deleted."))
        if warning := warning_line(read_state()):
            messages.warning(request, warning)
        return redirect("events")
    return render(request, "tournament/events/delete_event.html", {"form": form, "first_entry": event.history.last()})
