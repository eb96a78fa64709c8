"""The organiser's guide and the pages it links to. They need no account: one of them is about a forgotten password."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import get_language

from tournament.guide.pages import page_names, read_page


@login_not_required
def guide(request: HttpRequest, name: str = "") -> HttpResponse:
    folder = settings.ASSETS_DIR / "docs"
    if name and name not in page_names(folder):
        raise Http404
    context = {
        "page": read_page(folder, name or f"guide.{get_language()}", _address_of),
        "is_guide": not name,
        "frame": "staff.html" if request.user.is_authenticated else "base.html",
    }
    return render(request, "tournament/guide/page.html", context)


def _address_of(name: str) -> str:
    if name == f"guide.{get_language()}":
        return reverse("guide")
    if name.startswith("guide."):
        return f"{reverse('language', args=[name.removeprefix('guide.')])}?next={reverse('guide')}"
    return reverse("guide_page", args=[name])
