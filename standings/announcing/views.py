import io

from django.http import FileResponse, HttpResponse
from django.shortcuts import render

from standings.announcing.invitation import invitation_to
from standings.announcing.picture import draw_invitation
from tournament.models import Branding, Event
from tournament.web.access import StaffRequest, for_staff


@for_staff
def poster(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "standings/announcing/poster.html", {"event": event, "invitation": invitation_to(event)})


@for_staff
def post(request: StaffRequest, event: Event) -> HttpResponse:
    return render(request, "standings/announcing/post.html", {"event": event, "invitation": invitation_to(event)})


@for_staff
def picture(request: StaffRequest, event: Event) -> FileResponse:
    drawn = draw_invitation(invitation_to(event), Branding.objects.filter(event=event).first())
    return FileResponse(io.BytesIO(drawn), filename=f"{event.slug}.png")
