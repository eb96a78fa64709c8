"""The wording of consents, and erasure."""

from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from registration.forms.consents import WordingForm
from registration.services import erasure
from registration.services.consents import edit_wordings
from tournament.access import StaffRequest, for_door, for_organiser
from tournament.backups.views import confirm_or_warn
from tournament.forms.base import attempt, posted
from tournament.forms.events import TypedNameForm
from tournament.models import Event


@for_organiser
def wording(request: StaffRequest, event: Event) -> HttpResponseBase:
    form = WordingForm(posted(request), event)
    attempt(form, lambda: edit_wordings(event=event, actor=request.user, texts=form.texts()))
    if form.is_valid():
        messages.success(request, _("Saved."))
        return redirect(request.path)
    return render(request, "registration/wording.html", {"form": form})


@for_door
def erase_person(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people, number=number)
    if request.method == "POST":
        erasure.erase_person(person=person, actor=request.user)
        confirm_or_warn(request, _("The data is erased."))
        return redirect("people", event.slug)
    return render(
        request,
        "registration/erase_person.html",
        {"person": person, "in_play": person.seats.in_play().filter(game__in=event.games_to_join()).exists()},
    )


@for_organiser
def erase_event(request: StaffRequest, event: Event) -> HttpResponseBase:
    phones_only = "phones" in request.POST
    form = TypedNameForm(None if phones_only else posted(request))
    if phones_only:
        erasure.erase_phones(event=event, actor=request.user)
    attempt(form, lambda: erasure.erase_everyone(event=event, actor=request.user, **form.cleaned_data))
    if phones_only or form.is_valid():
        confirm_or_warn(request, _("The data is erased."))
        return redirect(request.path)
    context = {
        "form": form,
        "phones": event.people.exclude(phone="").count(),
        "named": event.people.filter(erased=False).count(),
    }
    return render(request, "registration/erasure.html", context)
