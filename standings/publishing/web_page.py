"""All the results as one HTML file, which needs no other file and links to none."""

from base64 import b64encode
from mimetypes import guess_type

from django.template.loader import render_to_string

from standings.publishing.article import article
from standings.publishing.publication import Publication, dateline
from standings.rankings.cross_table import CrossTable, cross_tables
from standings.rankings.lines import Ranking
from tournament.models import Branding, Picture


def web_page(publication: Publication) -> str:
    branding = Branding.objects.filter(event=publication.event).first()

    def crosses(ranking: Ranking) -> list[list[CrossTable]]:
        game = ranking.whole_game
        return [[cross] for cross in cross_tables(game, publication.names)] if game and ranking.stages else []

    context = {
        "publication": publication,
        "sections": [(one, crosses(one), publication.finals(one)) for one in publication.rankings],
        "event": publication.event,
        "dateline": dateline(publication.event),
        "article": article(publication),
        "crest": branding and branding.crest and _embedded(branding.crest),
        "logos": [_embedded(logo) for logo in branding.logos] if branding else [],
        "funding": branding and branding.funding,
    }
    return render_to_string("standings/publishing/web_page.html", context)


def _embedded(picture: Picture) -> dict[str, str]:
    source = f"data:{guess_type(picture.file_name)[0]};base64,{b64encode(picture.content).decode()}"
    return {"name": picture.name, "source": source}
