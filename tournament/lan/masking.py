"""Stored contact data, as a device on the LAN gets it: usable by the code, and never written out."""

from contextvars import ContextVar
from typing import Any

from django import forms
from django.utils.translation import gettext as _

_DOT = "•"
MASK = _DOT * 6

# Whether the request being answered came over the LAN. The middleware sets it.
on_lan = ContextVar("on_lan", default=False)


class Masked(str):
    """Compares and saves as the real text, so duplicates are still found. A page, box or message shows the mask."""

    __slots__ = ()

    def __str__(self) -> str:
        return MASK

    def __format__(self, format_spec: str) -> str:
        return MASK


def mask_fields(row: object, *names: str) -> None:
    """For a row just read. A blank stays blank, and a deferred field stays unread."""
    if on_lan.get():
        vars(row).update({name: Masked(text) for name in names if (text := vars(row).get(name))})


def keep_behind_masks(form: forms.Form, *names: str) -> None:
    """Makes a box that is sent back with its mask stand for the text that it hid."""
    for name in names:
        if name in form.fields and _DOT in form.data.get(form.add_prefix(name), ""):
            form.fields[name] = _MaskField(form.fields[name], hidden=form.initial.get(name, ""))


class _MaskField(forms.Field):
    def __init__(self, shown: forms.Field, *, hidden: str) -> None:
        super().__init__(
            label=shown.label, widget=shown.widget, required=False, show_hidden_initial=shown.show_hidden_initial
        )
        self.hidden = hidden

    def clean(self, value: Any) -> str:
        if value.strip() != MASK:
            raise forms.ValidationError(_("To change this, delete all the dots and type it whole."))
        return self.hidden

    def has_changed(self, initial: Any, data: Any) -> bool:
        return False
