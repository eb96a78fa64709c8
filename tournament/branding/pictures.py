"""Turns an uploaded file into a small, upright picture that holds nothing but its pixels."""

import hashlib
import io
import struct
import warnings
from contextlib import suppress
from typing import IO, NamedTuple

from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from tournament.limits import MEGABYTE
from tournament.refusals import Refused

LARGEST_UPLOAD_MB = 10
_MOST_MEGAPIXELS = 25
# Sharp in print even for a ready-made strip across the whole sheet.
_LARGEST_SIZE = (2000, 800)
# Every backup holds a copy.
_MOST_BYTES_KEPT = MEGABYTE // 2
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Encoded(NamedTuple):
    file_name: str
    width: int
    height: int
    content: bytes


def encode_picture(file: IO[bytes]) -> Encoded:
    """The picture as it is kept. Anything but a whole PNG or JPEG is refused, and a huge one before it is decoded."""
    data = file.read(LARGEST_UPLOAD_MB * MEGABYTE + 1)
    if len(data) > LARGEST_UPLOAD_MB * MEGABYTE:
        raise Refused(_("The picture may have up to %(limit)d MB. Save a smaller one.") % {"limit": LARGEST_UPLOAD_MB})
    too_many_pixels = _("The picture may have up to %(limit)d million pixels. Save it smaller: 1000 across is plenty.")
    try:
        # Pillow warns of huge pictures and of broken metadata, and both are dealt with here.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=["PNG", "JPEG"]) as image:
            if image.width * image.height > _MOST_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            return _encoded(_pixels(image), "png" if image.format == "PNG" else "jpeg")
    except Image.DecompressionBombError:
        raise Refused(too_many_pixels % {"limit": _MOST_MEGAPIXELS}) from None
    except UnidentifiedImageError:
        raise Refused(_("That is not a PNG or JPEG picture. Open it, and save or export it as PNG.")) from None
    except (OSError, SyntaxError, ValueError):
        raise Refused(_("The picture is damaged or incomplete. Download or save it again.")) from None


def _upright(image: Image.Image) -> Image.Image:
    """Reads the orientation alone. Pillow's `exif_transpose` writes the other tags back, and fails on a bad one."""
    image.load()
    try:
        return image.transpose(_TURNS[image.getexif()[ExifTags.Base.Orientation]])
    except (KeyError, SyntaxError, TypeError, ValueError, struct.error):
        return image


def _pixels(source: Image.Image) -> Image.Image:
    image = _upright(source)
    if image.mode == "I;16":
        # Converting would clip the greys to white instead of scaling them.
        image = image.point(lambda value: value / 256)
        if image.has_transparency_data:
            image.info["transparency"] //= 256
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != "CMYK":
        # A transparent colour must become an alpha channel before the profile changes the colours.
        image = image.convert(mode)
    if profile := source.info.get("icc_profile"):
        # The profile is dropped, so its colours are applied first. A printer's CMYK logo would be garish otherwise.
        with suppress(ImageCms.PyCMSError):
            plain = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), plain, outputMode=mode) or image
    image = image.convert(mode)
    image.thumbnail(_LARGEST_SIZE, Image.Resampling.LANCZOS)
    return Image.frombytes(image.mode, image.size, image.tobytes())


def _encoded(image: Image.Image, kind: str) -> Encoded:
    while True:
        saved = io.BytesIO()
        image.save(saved, kind, **({"quality": 90, "subsampling": 0} if kind == "jpeg" else {}))
        if len(content := saved.getvalue()) <= _MOST_BYTES_KEPT:
            return Encoded(f"{hashlib.sha256(content).hexdigest()}.{kind}", image.width, image.height, content)
        image = ImageOps.scale(image, 0.75, Image.Resampling.LANCZOS)
