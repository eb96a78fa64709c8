"""The invitation as a picture, in the upright shape that Facebook and Instagram show whole."""

import math

from django.utils.translation import gettext as _

from standings.announcing.invitation import Invitation
from tournament.branding.drawing import (
    ACCENT,
    BLACK,
    CARD,
    GAME_COLOURS,
    GOLD,
    LINE,
    PAPER,
    REGULAR,
    SOFT,
    WOOD,
    Canvas,
)
from tournament.models import Branding, Game

WIDTH, HEIGHT = 1080, 1350
_LEFT, _RIGHT, _MIDDLE = 60, WIDTH - 60, WIDTH / 2
_HEAD = 560
_FLAGS = ["#ee8878", "#f7cd5c", "#74c2bf", "#b69ae0", "#a5ca68"]


def draw_invitation(invitation: Invitation, branding: Branding | None) -> bytes:
    canvas = Canvas(WIDTH, HEIGHT)
    _head(canvas, invitation, branding)
    bottom = canvas.sponsors(branding) - 16
    if invitation.organiser:
        canvas.text(invitation.organiser, (_LEFT, bottom - 50, _RIGHT, bottom), 25, SOFT, REGULAR)
        bottom -= 50
    details = [*invitation.details, *([(invitation.address_label, invitation.address)] if invitation.address else [])]
    rows = math.ceil(len(invitation.games) / _columns(invitation.games))
    lines = sum(_lines(text) for _label, text in details)
    # The height that each part would like. They shrink together if there is less, and spread out if there is more.
    wanted = [80 * bool(invitation.when), 70 * bool(invitation.place), 96 * min(rows, 3), 36 + 58 * lines]
    top: float = _HEAD + 30
    scale = min(1, (bottom - top - 80) / sum(wanted))
    gap = (bottom - top - scale * sum(wanted)) / 4
    when, place, games, card = (height * scale for height in wanted)
    top += gap
    if when:
        canvas.text(invitation.when, (_LEFT, top, _RIGHT, top + when), 62, ACCENT, BLACK)
    if place:
        canvas.text(invitation.place, (_LEFT, top + when, _RIGHT, top + when + place), 42)
    top += when + place + gap
    _games(canvas, invitation.games, top, games / max(rows, 1))
    if details:
        _details(canvas, details, top + games + gap, card)
    return canvas.png()


def _head(canvas: Canvas, invitation: Invitation, branding: Branding | None) -> None:
    canvas.box((0, 0, WIDTH, _HEAD), WOOD)
    canvas.draughtboard(_HEAD)
    for number in range(16):
        # Two swags of bunting, each half a sine wave.
        left, right = (
            (x, 4 + 46 * abs(math.sin(x / _MIDDLE * math.pi))) for x in (number * 67.5 + 5, number * 67.5 + 62)
        )
        tip = (left[0] + right[0]) / 2 - (right[1] - left[1]), (left[1] + right[1]) / 2 + 58
        canvas.polygon([left, right, tip], _FLAGS[number % len(_FLAGS)])
    for x, colour in zip((-270, -175, 175, 270), ("#ee8878", "#74c2bf", "#a5ca68", "#b69ae0"), strict=True):
        if invitation.is_sport:
            _star(canvas, _MIDDLE + x, 190, 40, colour)
        else:
            _pawn(canvas, _MIDDLE + x, 262, colour)
    canvas.box((_MIDDLE - 80, 102, _MIDDLE + 80, 262), "#ffffff", 30)
    if branding and branding.crest:
        canvas.pictures([branding.crest], (_MIDDLE - 68, 114, _MIDDLE + 68, 250))
    elif invitation.is_sport:
        _star(canvas, _MIDDLE, 187, 64, GOLD)
    else:
        for x, y in ((-42, -42), (42, -42), (0, 0), (-42, 42), (42, 42)):
            _dot(canvas, _MIDDLE + x, 182 + y, 15, ACCENT)
    canvas.text(_("Come and play!"), (_LEFT, 280, _RIGHT, 336), 44, GOLD)
    canvas.text(invitation.name, (_LEFT, 332, _RIGHT, _HEAD - 14), 116, PAPER, BLACK)


def _dot(canvas: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    canvas.box((x - radius, y - radius, x + radius, y + radius), colour, radius)


def _star(canvas: Canvas, x: float, y: float, radius: float, colour: str) -> None:
    corners = ((step * math.pi / 5, radius / (1 + step % 2)) for step in range(10))
    canvas.polygon([(x + out * math.sin(angle), y - out * math.cos(angle)) for angle, out in corners], colour)


def _pawn(canvas: Canvas, x: float, foot: float, colour: str) -> None:
    side = [(9 + 22 * (step / 8) ** 2, foot - 66 + 7 * step) for step in range(9)]
    canvas.polygon([*((x + out, y) for out, y in side), *((x - out, y) for out, y in reversed(side))], colour)
    canvas.box((x - 34, foot - 13, x + 34, foot), colour, 6)
    canvas.box((x - 20, foot - 69, x + 20, foot - 60), colour, 4)
    _dot(canvas, x, foot - 88, 22, colour)


def _columns(games: list[Game]) -> int:
    return 2 if len(games) in (2, 4) else max(1, min(len(games), 3 if len(games) < 10 else 4))


def _games(canvas: Canvas, games: list[Game], top: float, height: float) -> None:
    columns = _columns(games)
    width = (_RIGHT - _LEFT + 16) / max(columns, 2)
    for number, game in enumerate(games):
        row, column = divmod(number, columns)
        in_row = min(columns, len(games) - row * columns)
        left, upper = _MIDDLE + (column - in_row / 2) * width + 8, top + (row + 0.08) * height
        right, lower = left + width - 16, upper + 0.84 * height
        canvas.box((left, upper, right, lower), GAME_COLOURS[game.kind][0], height * 0.42)
        canvas.text(game.label, (left + 22, upper + 2, right - 22, lower - 2), 42, "#ffffff")


def _details(canvas: Canvas, details: list[tuple[str, str]], top: float, height: float) -> None:
    canvas.box((_LEFT, top, _RIGHT, top + height), CARD, 26, LINE)
    line, upper = (height - 28) / sum(_lines(text) for _label, text in details), top + 14
    for label, text in details:
        lower = upper + line * _lines(text)
        canvas.text(label, (_LEFT + 32, upper, 340, lower), 28, ACCENT, centred=False)
        canvas.text(text, (356, upper, _RIGHT - 26, lower), 32, centred=False)
        upper = lower


def _lines(text: str) -> float:
    """A detail's share of the card, which grows more slowly than its text."""
    return max(1, math.sqrt(len(text) / 36))
