"""Cancelling a sign-up, and withdrawing a consent that play needs: by staff, and from the person's own page."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from registration.models import Consent, Person
from registration.requirements import in_force, partners_of
from registration.services.attendance import cancel
from registration.services.consents import withdraw_consent
from registration.services.lineups import remove_member
from registration.views.person import after_withdrawal
from standings.decisions.account import Account
from standings.decisions.asking import Question, confirm
from standings.decisions.own_consequences import own_consequences
from standings.decisions.preview import carry_out, mark_of, tried
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_door


def _cancelling(person: Person) -> Question:
    action = partial(cancel, person=person)
    if person.seats.drawn().exists():
        return Question(_("Leave the tournament?"), action, button=_("Leave every game"), person=person)
    if partners_of(person):
        return Question(
            _("Leave the tournament?") if person.checked_in else _("Cancel the sign-up?"),
            action,
            person=person,
            note=_("This is for one person. The others keep the start number and the seats."),
        )
    return Question(_("Cancel the sign-up?"), action, button=_("Cancel the sign-up"), person=person)


def _withdrawing(person: Person, kind: str) -> Question:
    return Question(
        _("Withdraw “%(kind)s”?") % {"kind": Consent.Kind(kind).label},
        partial(withdraw_consent, person=person, kind=kind),
        button=_("Withdraw"),
        person=person,
        note=_("Without it nobody can be checked in or play. Agreeing again does not undo any of this."),
        even_if_locked=True,
    )


@for_door
def cancel_signup(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person = get_object_or_404(event.people, number=number)
    if partners_of(person):
        question = Question(
            _("Take this person off?"),
            partial(remove_member, member=person),
            button=_("Take off"),
            person=person,
            note=_("This is for one person. The others keep the start number and the seats."),
        )
        return confirm(request, question, reverse("person_details", args=[event.slug, person.start_number]))

    def then() -> HttpResponseBase:
        if event.people.get(pk=person.pk).cancelled:
            messages.success(request, _("The sign-up is cancelled. Checking in brings it back."))
        else:
            said = _("This person had been drawn, so they have left every game and keep their points.")
            messages.warning(request, said)
        return redirect("people", event.slug)

    return confirm(request, _cancelling(person), reverse("person_details", args=[event.slug, number]), then=then)


@for_door
def withdraw(request: StaffRequest, event: Event, number: int) -> HttpResponseBase:
    person, kind = get_object_or_404(event.people.humans(), number=number), request.GET.get("kind", "")
    back = reverse("person_details", args=[event.slug, number])
    if kind not in in_force(person):
        return redirect(back)
    then = partial(after_withdrawal, request, person) if kind == Consent.Kind.ORGANISING else None
    return confirm(request, _withdrawing(person, kind), back, then=then)


@login_not_required
def cancel_my_signup(request: HttpRequest, token: str) -> HttpResponseBase:
    person = get_object_or_404(Person.objects.humans(), token=token)
    return redirect("my_signup", token) if person.cancelled else _ask_person(request, person, _cancelling(person))


@login_not_required
def withdraw_my_consent(request: HttpRequest, token: str) -> HttpResponseBase:
    person, kind = get_object_or_404(Person.objects.humans(), token=token), request.GET.get("kind", "")
    if kind not in in_force(person):
        return redirect("my_signup", token)
    return _ask_person(request, person, _withdrawing(person, kind))


def _ask_person(request: HttpRequest, person: Person, question: Question) -> HttpResponseBase:
    """As `confirm`, but with only the person's own part of the account."""
    event, act, back = person.event, partial(question.action, actor=None), reverse("my_signup", args=[person.token])
    words: Callable[[Account], list[str]] = partial(own_consequences, player=person.start_number)
    context = {"event": event, "question": question, "back": back, "has_changed": "shown" in request.POST}

    def was_shown(account: Account) -> bool:
        return mark_of(words(account)) == request.POST.get("shown")

    try:
        if request.method == "POST" and carry_out(event, None, act, was_shown, even_if_locked=question.even_if_locked):
            return redirect(back)
        effects = tried(event, None, act, words, even_if_locked=question.even_if_locked)
        context |= {"effects": effects, "mark": mark_of(effects)}
    except Refused as refusal:
        context["refusal"] = refusal.message
    return render(request, "standings/decisions/own_question.html", context)
