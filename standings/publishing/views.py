"""The page for the morning after, and its downloads."""

import io
from typing import Any

from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from registration.privacy.headcount import SMALLEST_GROUP
from standings.publishing.article import article
from standings.publishing.figures import figures_of_event, figures_of_year
from standings.publishing.podium_picture import podium_picture
from standings.publishing.publication import Publication
from standings.publishing.result_files import results_file_name
from standings.publishing.web_page import web_page
from standings.scoreboard import read_scoreboard
from tournament.models import Event
from tournament.refusals import Refused
from tournament.web.access import StaffRequest, for_organiser


@for_organiser
def afterwards(request: StaffRequest, event: Event) -> HttpResponse:
    try:
        publication = Publication(read_scoreboard(event))
        context: dict[str, Any] = {"publication": publication, "article": article(publication)}
    except Refused as refusal:
        context = {"refusal": refusal.message}
    return render(request, "standings/publishing/afterwards.html", context)


@for_organiser
def results_html(request: StaffRequest, event: Event) -> FileResponse:
    publication = Publication(read_scoreboard(event))
    name = results_file_name(event.slug, final=publication.final, for_publishing=True)
    content, kind = io.BytesIO(web_page(publication).encode()), "text/html; charset=utf-8"
    return FileResponse(content, as_attachment=True, filename=f"{name}.html", content_type=kind)


@for_organiser
def podium_png(request: StaffRequest, event: Event) -> FileResponse:
    podiums = {podium.key: podium for podium in Publication(read_scoreboard(event)).podiums}
    if not podiums:
        raise Refused(_("The article and the pictures appear when the results are final."))
    key = request.GET.get("of", next(iter(podiums)))
    if key not in podiums:
        raise Http404
    return FileResponse(io.BytesIO(podium_picture(event, podiums[key])), filename=f"{event.slug}-podium-{key}.png")


@for_organiser
def figures(request: StaffRequest, event: Event) -> HttpResponse:
    context = {"own": figures_of_event(event), "year": figures_of_year(event), "least": SMALLEST_GROUP}
    return render(request, "standings/publishing/figures.html", context)
