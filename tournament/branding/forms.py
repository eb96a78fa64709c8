from django import forms
from django.utils.translation import gettext_lazy as _

from tournament.branding.pictures import Encoded, encode_picture
from tournament.limits import MAX_NAME_LENGTH
from tournament.refusals import Refused
from tournament.web.forms import LineField


class PictureForm(forms.Form):
    file = forms.FileField(
        label=_("A PNG or JPEG file"),
        widget=forms.FileInput({"accept": "image/png,image/jpeg"}),
        error_messages={"required": _("Choose a picture first.")},
    )

    def clean_file(self) -> Encoded:
        try:
            return encode_picture(self.cleaned_data["file"])
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None


class LogoForm(PictureForm):
    name = LineField(
        label=_("Whose logo it is"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        help_text=_("Optional. Screen readers say it in place of the picture."),
    )
