from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST, require_safe

from tournament.branding import services
from tournament.branding.pictures import LARGEST_UPLOAD_MB, Encoded, encode_picture
from tournament.limits import MAX_NAME_LENGTH
from tournament.models import Branding, Event, Picture
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_organiser
from tournament.web.forms import EditForm, LineField, number_in, saved


class PictureForm(forms.Form):
    picture = forms.FileField(
        label=_("A PNG or JPEG file"),
        widget=forms.FileInput({"accept": "image/png,image/jpeg"}),
        error_messages={"required": _("Choose a picture first.")},
    )

    def clean_picture(self) -> Encoded:
        try:
            return encode_picture(self.cleaned_data["picture"])
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None


class LogoForm(PictureForm):
    name = LineField(
        label=_("Whose logo it is"),
        required=False,
        max_length=MAX_NAME_LENGTH,
        help_text=_("Optional. Screen readers say it in place of the picture."),
    )


@for_organiser
def branding_settings(request: StaffRequest, event: Event) -> HttpResponseBase:
    branding, actor = Branding.objects.filter(event=event).first(), request.user
    sent = request.POST.get("form")
    crest = PictureForm(request.POST, request.FILES, prefix="crest") if sent == "crest" else PictureForm(prefix="crest")
    logo = LogoForm(request.POST, request.FILES, prefix="logo") if sent == "logo" else LogoForm(prefix="logo")
    funding = EditForm(request.POST if sent == "funding" else None, branding or Branding(), ["funding"])
    if (
        saved(request, crest, lambda: services.set_crest(event=event, actor=actor, **crest.cleaned_data))
        or saved(request, logo, lambda: services.add_logo(event=event, actor=actor, **logo.cleaned_data))
        or saved(request, funding, lambda: services.set_funding(event=event, actor=actor, **funding.cleaned_data))
    ):
        return redirect("branding", event.slug)
    logos = branding.logos if branding else []
    context = {
        "branding": branding,
        # Each with the one in front of it.
        "logos": list(zip(logos, [None, *logos], strict=False)),
        "crest_form": crest,
        "logo_form": logo,
        "funding_form": funding,
        "most_logos": services.MOST_LOGOS,
        "largest_mb": LARGEST_UPLOAD_MB,
    }
    return render(request, "tournament/branding/settings.html", context)


@for_organiser
@require_POST
def move_logo(request: StaffRequest, event: Event) -> HttpResponseBase:
    pk, before = number_in(request.POST, "picture"), number_in(request.POST, "before")
    services.move_logo(event=event, actor=request.user, pk=pk, before=before)
    return redirect("branding", event.slug)


@for_organiser
@require_POST
def remove_picture(request: StaffRequest, event: Event) -> HttpResponseBase:
    services.remove_picture(event=event, actor=request.user, pk=number_in(request.POST, "picture"))
    return redirect("branding", event.slug)


@login_not_required
@require_safe
def picture(request: HttpRequest, file_name: str) -> HttpResponse:
    """A picture, for anyone who knows its hash. The address changes with it, so browsers may keep it for good."""
    content = Picture.objects.filter(file_name=file_name).values_list("content", flat=True).first()
    if content is None:
        raise Http404
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(bytes(content), f"image/{file_name.rpartition('.')[2]}", headers=headers)
