"""The page that copies an event, with its form."""

import re

from django import forms
from django.contrib import messages
from django.http import HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.utils.html import escape
from django.utils.translation import gettext as _

from standings.copying.services import copy_event, games_left_behind, obstacle_to_carrying, who_is_carried
from tournament.events.services import last_organiser
from tournament.models import Event
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import OneTimeKeyField, attempt, model_form_field, posted


def _next_name(name: str) -> str:
    """Counts on a meeting's number: "Liga, spotkanie 2". A number after any other word may be a school's or an age."""
    numbered = r"(?i)(\b(?:spotkanie|kolejka|edycja|etap|runda|meeting|round|edition) (?:nr |no\. )?|#)([0-9]{1,3})$"
    return re.sub(numbered, lambda found: f"{found[1]}{int(found[2]) + 1}", name)


class _CopyForm(forms.ModelForm):  # type: ignore[type-arg]
    key = OneTimeKeyField()

    class Meta:
        model = Event
        fields = ["name", "starts_at", "signup_deadline", "organiser"]
        widgets = {"name": forms.TextInput({"autofocus": True})}
        formfield_callback = model_form_field

    def __init__(self, data: QueryDict | None, event: Event, count: int) -> None:
        super().__init__(
            data, initial={"name": _next_name(event.name), "organiser": event.organiser or last_organiser()}
        )
        if seasons := ", ".join(event.meetings.values_list("season__name", flat=True)):
            label = _("Add it to the season: %(names)s") % {"names": seasons}
            # Crispy prints a label as markup.
            self.fields["in_seasons"] = forms.BooleanField(label=escape(label), initial=True, required=False)
        obstacle = obstacle_to_carrying(event)
        if count or obstacle:
            self.fields["with_people"] = forms.BooleanField(
                label=_("Carry the people over (%(count)d)") % {"count": count},
                required=False,
                widget=forms.CheckboxInput({"disabled": bool(obstacle)}),
                help_text=obstacle
                or _(
                    "They keep their start numbers, games, categories and teams, and are not checked in. "
                    "The door asks for their consents again. Erasing someone in one event leaves them in the other."
                ),
            )


@for_organiser
def copy(request: StaffRequest, event: Event) -> HttpResponseBase:
    carried, left = who_is_carried(event)
    form = _CopyForm(posted(request), event, len(carried))
    if made := attempt(form, lambda: copy_event(event=event, actor=request.user, **form.cleaned_data)):
        messages.success(request, _("The copy is ready, and you are in it now."))
        return redirect(made)
    context = {"form": form, "games_left": games_left_behind(event)}
    if not obstacle_to_carrying(event):
        context |= {"carried": carried, "left": left.items()}
    return render(request, "standings/copying/copy_event.html", context)
