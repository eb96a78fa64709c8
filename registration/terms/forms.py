"""The organiser's own rulebook and wording."""

from typing import Any

from django import forms
from django.core.validators import URLValidator
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from registration.models import Consent, Wording
from registration.terms.wording import editable_wordings
from tournament.limits import MAX_NAME_LENGTH, MEGABYTE
from tournament.models import Event
from tournament.polish import tidy


class WordingForm(forms.Form):
    def __init__(self, data: QueryDict | None, event: Event) -> None:
        super().__init__(data, initial=editable_wordings(event))
        for kind, label in [*Consent.Kind.choices, (Wording.NOTICE, _("Privacy notice"))]:
            rows = 24 if kind == Wording.NOTICE else 4 if kind == Consent.Kind.PROMOTION else 2
            self.fields[kind] = forms.CharField(
                label=label, required=False, max_length=20_000, widget=forms.Textarea({"rows": rows})
            )

    def texts(self) -> dict[str, str]:
        return {kind: text.replace("\r\n", "\n") for kind, text in self.cleaned_data.items()}


# Every backup holds a copy.
_LARGEST_PDF_MB = 10


class RulebookForm(forms.Form):
    file = forms.FileField(
        label=_("A PDF file"),
        required=False,
        widget=forms.FileInput({"accept": ".pdf,application/pdf"}),
        help_text=_("It opens in the hall without the internet, and backups hold it."),
    )
    link = forms.URLField(
        label=_("Or a link"),
        required=False,
        max_length=500,
        assume_scheme="https",
        help_text=_("Phones need the internet to open it."),
    )

    def clean_link(self) -> str:
        link: str = self.cleaned_data["link"]
        if link:
            URLValidator(["http", "https"])(link)
        return link

    def clean_file(self) -> dict[str, Any]:
        if not (file := self.cleaned_data["file"]):
            return {}
        if file.size > _LARGEST_PDF_MB * MEGABYTE:
            text = gettext("The file may have up to %(limit)d MB. Save a smaller one, or give a link.")
            raise forms.ValidationError(text % {"limit": _LARGEST_PDF_MB})
        pdf = file.read()
        if b"%PDF-" not in pdf[:1024]:
            raise forms.ValidationError(gettext("That is not a PDF file. In Word, use Save as and choose PDF."))
        stem = tidy(file.name).removesuffix(".pdf").removesuffix(".PDF")
        return {"file_name": f"{stem[: MAX_NAME_LENGTH - 4]}.pdf", "pdf": pdf}

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["link"]):
            self.add_error(None, _("Choose a file or type a link: one of the two."))

    def rulebook(self) -> dict[str, Any]:
        return self.cleaned_data["file"] or {"link": self.cleaned_data["link"]}
