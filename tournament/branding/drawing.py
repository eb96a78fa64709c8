"""Draws pictures for sharing: the palette, text fitted into a box, and the event's crest and logos."""

import io
import re
import textwrap
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import fontpkg
from PIL import Image, ImageDraw, ImageFont

from tournament.models import Branding, Picture

# Left, top, right, bottom.
Box = tuple[float, float, float, float]

# As in static/css/base.css.
PAPER, CARD, INK, SOFT, LINE = "#fbf3e2", "#fffdf8", "#2f2016", "#6b5643", "#e5d4b5"
WOOD, ACCENT, GOLD = "#3d2415", "#a8400f", "#f5bd3f"
# Each game's colour and tint, by its icon.
GAME_COLOURS = {
    "ludo": ("#b32d25", "#fbe3df"),
    "draughts": ("#176367", "#daeeec"),
    "morris": ("#47681a", "#e7f0d4"),
    "noughts": ("#623f99", "#ebe3f7"),
    "star": ("#855400", "#fbebc8"),
    "crown": ("#1f4f96", "#dfe9f8"),
    "cards": ("#9c2a63", "#f9e1ec"),
    "die": ("#524b44", "#ebe6df"),
    "pingpong": ("#0d5c8c", "#dcedf7"),
    "darts": ("#963a12", "#fae5d8"),
    "foosball": ("#1c6638", "#dcf0e2"),
    "ball": ("#4a44a3", "#e6e5f8"),
}
REGULAR, BOLD, BLACK = 600, 800, 900
_LINE_HEIGHT = 1.18
# A longer word, such as an address, is broken: whole, it would have to be too small to read.
_LONGEST_WORD = 44


@lru_cache(maxsize=64)
def font(size: int, weight: int = BOLD) -> ImageFont.FreeTypeFont:
    """Nunito, which has Polish and Ukrainian letters."""
    face = ImageFont.truetype(io.BytesIO(fontpkg.path("Nunito").read_bytes()), size)
    face.set_variation_by_axes([weight])
    return face


def _drawable(text: str) -> str:
    """The text without emoji and other signs that the font lacks, which would be drawn as empty boxes."""
    face = font(24)
    missing = bytes(face.getmask("\uffff"))
    return "".join(s for s in unicodedata.normalize("NFC", text) if s.isspace() or bytes(face.getmask(s)) != missing)


def _wrapped(text: str, face: ImageFont.FreeTypeFont, width: float) -> list[str]:
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in paragraph.split():
            if line and face.getlength(f"{line} {word}") > width:
                lines.append(line)
                line = ""
            line = f"{line} {word}".lstrip()
        lines.append(line)
    return lines


def fitted(text: str, width: float, height: float, size: int, weight: int = BOLD) -> tuple[list[str], int]:
    """The lines of the text, and the largest size up to `size` at which all of them fit."""
    text = re.sub(r"\S+", lambda word: "\n".join(textwrap.wrap(word[0], _LONGEST_WORD)), _drawable(text))
    while True:
        face = font(size, weight)
        lines = _wrapped(text, face, width)
        fits = len(lines) * size * _LINE_HEIGHT <= height and all(face.getlength(line) <= width for line in lines)
        if fits or size == 1:
            break
        size = int(size * 0.94)
    # The narrowest wrapping with as many lines, so that no word is left alone on the last.
    while len(lines) > 1 and width > size and len(even := _wrapped(text, face, width := width * 0.95)) == len(lines):
        lines = even
    return lines, size


class Canvas:
    """A picture being drawn. It is drawn larger and then reduced, since Pillow's shapes have jagged edges."""

    _SCALE = 2

    def __init__(self, width: int, height: int, colour: str = PAPER) -> None:
        self.width, self.height = width, height
        self._image = Image.new("RGB", (width * self._SCALE, height * self._SCALE), colour)
        self._draw = ImageDraw.Draw(self._image)

    def _scaled(self, numbers: Sequence[float]) -> list[int]:
        return [round(number * self._SCALE) for number in numbers]

    def box(self, box: Box, fill: str, radius: float = 0, outline: str | None = None) -> None:
        """A rectangle. A square with half its side as the radius is a circle."""
        self._draw.rounded_rectangle(self._scaled(box), radius * self._SCALE, fill, outline, 3 * self._SCALE)

    def polygon(self, points: Sequence[tuple[float, float]], fill: str) -> None:
        self._draw.polygon(self._scaled([number for point in points for number in point]), fill)

    def draughtboard(self, top: float, square: float = 15) -> None:
        """Two rows of squares across the picture, as under the app's top bar."""
        for column in range(int(self.width / square) + 1):
            for row in (0, 1):
                left, upper = column * square, top + row * square
                self.box((left, upper, left + square, upper + square), WOOD if (column + row) % 2 else GOLD)

    def text(self, text: str, box: Box, size: int, fill: str = INK, weight: int = BOLD, centred: bool = True) -> None:
        """Writes the whole text halfway down the box, wrapped, and smaller than `size` if it must be."""
        left, top, right, bottom = self._scaled(box)
        lines, size = fitted(text, right - left, bottom - top, size * self._SCALE, weight)
        x, anchor = ((left + right) / 2, "mm") if centred else (left, "lm")
        for number, line in enumerate(lines):
            y = (top + bottom) / 2 + (number - (len(lines) - 1) / 2) * size * _LINE_HEIGHT
            self._draw.text((x, y), line, fill, font(size, weight), anchor)

    def pictures(self, pictures: Sequence[Picture], box: Box, gap: float = 24) -> None:
        """A crest, or a row of logos of one height, as large as fits in the middle of the box."""
        if not pictures:
            return
        left, top, right, bottom = self._scaled(box)
        gaps = gap * self._SCALE * (len(pictures) - 1)
        widths = [picture.width / picture.height for picture in pictures]
        height = min(bottom - top, (right - left - gaps) / sum(widths))
        x = (left + right - gaps - height * sum(widths)) / 2
        for picture, width in zip(pictures, widths, strict=True):
            size = max(1, round(width * height)), max(1, round(height))
            image = Image.open(io.BytesIO(picture.content)).convert("RGBA").resize(size, Image.Resampling.LANCZOS)
            self._image.paste(image, (round(x), round((top + bottom - height) / 2)), image)
            x += size[0] + gap * self._SCALE

    def sponsors(self, branding: Branding | None) -> float:
        """Draws the logos and the line about funding on a white strip at the foot. Returns where the strip begins."""
        if not branding or not (branding.logos or branding.funding):
            return self.height
        logos_end = self.height - (56 if branding.funding else 16)
        top = logos_end - (86 if branding.logos else 4)
        self.box((0, top, self.width, self.height), "#ffffff")
        self.pictures(branding.logos, (40, top + 16, self.width - 40, logos_end))
        if branding.funding:
            self.text(branding.funding, (40, logos_end + 4, self.width - 40, self.height - 6), 22, SOFT, REGULAR)
        return top

    def png(self) -> bytes:
        saved = io.BytesIO()
        self._image.reduce(self._SCALE).save(saved, "png")
        return saved.getvalue()
