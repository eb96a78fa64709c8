import io

from django.http import FileResponse, HttpResponse
from django.shortcuts import render

from standings.announcing.invitation import Invitation
from standings.announcing.picture import draw_invitation
from tournament.models import Branding, Event
from tournament.web.access import StaffRequest, for_staff


@for_staff
def poster(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "standings/announcing/poster.html", {"invitation": Invitation(event)})


@for_staff
def post(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "standings/announcing/post.html", {"invitation": Invitation(event)})


@for_staff
def picture(request: StaffRequest, event: Event) -> FileResponse:
    drawn = draw_invitation(Invitation(event), Branding.objects.filter(event=event).first())
    return FileResponse(io.BytesIO(drawn), filename=f"{event.slug}.png")
