"""What the forms share: a phone, the extras, and a choice of games."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from registration.categories import games_follow_categories, games_required
from registration.models import Person
from registration.phones import normalise_phone
from registration.services.seats import choose_at_least
from tournament.limits import MAX_NAME_LENGTH
from tournament.models import Event, Game
from tournament.web.forms import LineField, model_form_field
from tournament.web.templatetags import icon


class PhoneField(LineField):
    widget = forms.TextInput({"type": "tel", "autocomplete": "off"})

    def to_python(self, value: Any) -> str:
        phone = normalise_phone(super().to_python(value))
        if phone is None:
            raise ValidationError(gettext("That is not a phone number. Type nine digits, or + and a country code."))
        return phone


def extra_fields(names: list[str]) -> dict[str, forms.Field]:
    """Boxes for those fields of a person. None has to be filled in."""
    fields: dict[str, Any] = {field.name: field for field in Person._meta.fields}
    return {name: box for name in names if (box := model_form_field(fields[name]))}


def own_name_field(event: Event, **kwargs: Any) -> forms.Field:
    return LineField(
        label=_("Name of the pair (optional)") if event.most_members == 2 else _("Name of the team (optional)"),
        help_text=_("Without one they go by their own names."),
        max_length=MAX_NAME_LENGTH,
        required=False,
        **kwargs,
    )


def seats_in_words(left: int | None) -> str:
    if left is None:
        return ""
    if left == 0:
        return gettext("full: waiting list")
    return ngettext("%(count)d free seat", "%(count)d free seats", left) % {"count": left}


def seats_line(game: Game, words: str) -> str:
    return format_html('<small class="soft" id="free-seats-{}">{}</small>', game.pk, words)


class GamesField(forms.TypedMultipleChoiceField):
    """The games that can be joined, each with its free seats, or with its line from `notes` in their place."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {"invalid_choice": _("A game that you chose can no longer be joined. Choose again.")}

    def __init__(self, free: dict[Game, int | None], notes: dict[Game, str] | None = None, **kwargs: Any) -> None:
        said = {game: seats_in_words(left) for game, left in free.items()} | (notes or {})
        chip = '<span class="chip {}" data-only-for="{}">{} {}</span> {}'
        chips = {
            game: (game.kind, game.category_id or "", icon(game.kind), game.label, seats_line(game, said[game]))
            for game in free
        }
        choices = [(game.pk, format_html(chip, *parts)) for game, parts in chips.items()]
        coerce = {str(game.pk): game for game in free}.__getitem__
        super().__init__(label=_("Games"), choices=choices, coerce=coerce, required=False, **kwargs)


def games_fields(
    event: Event, free: dict[Game, int | None], *, notes: dict[Game, str] | None = None, exempt: bool = False
) -> dict[str, forms.Field]:
    """The field for games, or none if there is nothing to choose: no open game, or one for everyone or per category."""
    if not free or (len(free) == 1 and event.games.count() == 1) or games_follow_categories(free):
        return {}
    # With games for single categories the number depends on the person, and a refusal gives it.
    alike_for_all = not any(game.category_id for game in free)
    required = 1 if exempt else games_required(event, on_offer=len(free))
    help_text = choose_at_least(required) if alike_for_all else gettext("Some games appear once a category is chosen.")
    return {"games": GamesField(free, notes, help_text=help_text)}
