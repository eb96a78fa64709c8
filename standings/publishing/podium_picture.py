"""A podium as a picture, for a website or Facebook."""

from django.utils.translation import gettext as _

from standings.publishing.publication import PublishedPodium, Winner, dateline
from tournament.branding.drawing import ACCENT, BLACK, GOLD, REGULAR, WOOD, Canvas
from tournament.models import Branding, Event

WIDTH, HEIGHT = 1200, 900
_STEP_WIDTH = 360
# From the best: each step's left edge and height.
_STEPS = [(420, 290), (50, 220), (790, 165)]
_MEDALS = {1: GOLD, 2: "#cfd3d6", 3: "#dba06b"}


def podium_picture(event: Event, podium: PublishedPodium) -> bytes:
    canvas, branding = Canvas(WIDTH, HEIGHT), Branding.objects.filter(event=event).first()
    canvas.box((0, 0, WIDTH, 170), WOOD)
    canvas.draughtboard(170)
    margin = 50
    if branding and branding.crest:
        margin = 190
        canvas.box((30, 15, 170, 155), "#ffffff", 18)
        canvas.pictures([branding.crest], (40, 25, 160, 145))
    when = dateline(event)
    canvas.text(event.name, (margin, 14, WIDTH - margin, 116 if when else 156), 62, "#ffffff", BLACK)
    canvas.text(when, (margin, 116, WIDTH - margin, 160), 28, GOLD, REGULAR)
    title = _("%(title)s: prizes") % {"title": podium.title} if podium.moved_up else podium.title
    canvas.text(title, (50, 212, WIDTH - 50, 286), 46, ACCENT, BLACK)

    floor, places = canvas.sponsors(branding) - 30, list(podium.places.items())
    if further := places[len(_STEPS) :]:
        lines = (f"{place}.\N{NO-BREAK SPACE}{', '.join(one.name for one in level)}" for place, level in further)
        canvas.text(" · ".join(lines), (50, floor - 50, WIDTH - 50, floor + 20), 28, weight=REGULAR)
        floor -= 66
    # Logos and further places leave less room, which the steps give up before the names do.
    scale = min(1, (floor - 300) / 540)
    for (place, winners), (left, height) in zip(places, _STEPS, strict=False):
        # With two steps, the pair is centred.
        _step(canvas, place, winners, left + (185 if len(places) == 2 else 0), floor - height * scale, floor)
    canvas.box((30, floor - 6, WIDTH - 30, floor + 8), WOOD, 7)
    return canvas.png()


def _step(canvas: Canvas, place: int, winners: list[Winner], left: float, top: float, floor: float) -> None:
    right, points = left + _STEP_WIDTH, {winner.points for winner in winners}
    canvas.box((left, top, right, floor + 8), _MEDALS.get(place, _MEDALS[3]), 16)
    canvas.text(str(place), (left, top + 6, right, floor - 48), 130, WOOD, BLACK)
    notes = [_("shared place")] if winners[1:] else []
    notes += filter(None, points) if len(points) == 1 else ()
    canvas.text(" · ".join(notes), (left + 10, floor - 56, right - 10, floor - 14), 30, WOOD)
    # A hyphen is where a long surname may break.
    names = "\n".join(one.name.replace("-", "-\n") if len(one.name) > 24 else one.name for one in winners)
    canvas.text(
        names, (left + 8, max(292, top - 50 - 62 * len(names.splitlines())), right - 8, top - 8), 48, weight=BLACK
    )
