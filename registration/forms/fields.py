from typing import Any

from django import forms
from django.core.exceptions import BadRequest, ValidationError
from django.http import QueryDict
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from registration.phones import normalise_phone
from tournament.forms.base import LineField
from tournament.models import Game
from tournament.templatetags import icon


class PhoneField(LineField):
    widget = forms.TextInput({"type": "tel", "autocomplete": "off"})

    def to_python(self, value: Any) -> str:
        phone = normalise_phone(super().to_python(value))
        if phone is None:
            raise ValidationError(gettext("That is not a phone number. Type nine digits, or + and a country code."))
        return phone


def seats_in_words(left: int | None) -> str:
    if left is None:
        return ""
    if left == 0:
        return gettext("full: waiting list")
    return ngettext("%(count)d free seat", "%(count)d free seats", left) % {"count": left}


class GamesField(forms.TypedMultipleChoiceField):
    """The games that can be joined, each with its free seats."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": _("A game that you chose can no longer be joined. Choose again.")}

    def __init__(self, free: dict[Game, int | None], notes: dict[Game, str] | None = None, **kwargs: Any) -> None:
        """`notes` stand in place of some games' free seats."""
        said = {game: seats_in_words(left) for game, left in free.items()} | (notes or {})
        chip = '<span class="chip {}">{} {}</span> <small class="soft">{}</small>'
        choices = [(game.pk, format_html(chip, game.kind, icon(game.kind), game.label, said[game])) for game in free]
        coerce = {str(game.pk): game for game in free}.__getitem__
        super().__init__(label=_("Games"), choices=choices, coerce=coerce, required=False, **kwargs)


def numbers_in(data: QueryDict, name: str) -> list[int]:
    """The start numbers that our own tick boxes sent."""
    texts = data.getlist(name)
    if not all(text.isdecimal() and len(text) < 10 for text in texts):
        raise BadRequest
    return [int(text) for text in texts]
