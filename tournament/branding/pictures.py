"""Turns an uploaded file into a small, upright picture that holds nothing but its pixels."""

import hashlib
import io
import struct
import warnings
from contextlib import suppress
from typing import IO, NamedTuple

from django.utils.translation import gettext as _
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from tournament.limits import MEGABYTE
from tournament.refusals import Refused

LARGEST_UPLOAD_MB = 10
_MOST_MEGAPIXELS = 25
# Sharp in print even for a ready-made strip across the whole sheet.
_LARGEST_SIZE = (2000, 800)
# Every backup holds a copy.
_MOST_BYTES_KEPT = MEGABYTE // 2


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


def _pixels(image: Image.Image) -> Image.Image:
    image.load()
    # Once it has turned the picture, Pillow writes the other tags back, and fails on a bad one.
    with suppress(KeyError, SyntaxError, TypeError, ValueError, AttributeError, struct.error):
        ImageOps.exif_transpose(image, in_place=True)
    profile = image.info.get("icc_profile")
    if image.mode == "I;16":
        # Converting would clip the greys to white instead of scaling them.
        image = image.point(lambda value: value / 256)
        if image.has_transparency_data:
            image.info["transparency"] //= 256
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != "CMYK":
        # A transparent colour must become an alpha channel before the profile changes the colours.
        image = image.convert(mode)
    if profile:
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
