import io
import random
import re
import struct
import zlib

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from standings.copying.services import copy_event
from tests.factories import EventFactory, crowd
from tests.pages import at
from tests.pictures import give_branding, picture_file
from tests.playing import play_to_the_end
from tournament.branding.pictures import encode_picture
from tournament.models import Branding, Event, Picture


def kept(file):
    return Image.open(io.BytesIO(encode_picture(file).content))


def send(client, event, form, file, **more):
    return client.post(at("branding", event), {"form": form, f"{form}-picture": file, **more}, follow=True)


def named(content):
    file = io.BytesIO(content)
    file.name = "herb.png"
    return file


def png_that_claims(width, height):
    """Its pixels are too few for that size, so decoding it would give another refusal."""
    real = picture_file().getvalue()
    header = b"IHDR" + struct.pack(">II", width, height) + real[24:29]
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ewa Nowak"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()

    encoded = encode_picture(picture_file("JPEG", exif=exif, comment="Ewa Nowak", icc_profile=profile))

    assert (encoded.width, encoded.height) == (40, 60)
    assert not re.search(b"Ewa|Exif|ICC_PROFILE", encoded.content)


@pytest.mark.parametrize("tag", [ExifTags.Base.XResolution, ExifTags.Base.ImageWidth, ExifTags.IFD.GPSInfo])
def test_a_photo_with_text_in_a_tag_for_a_number_is_still_turned_upright(tag):
    tags = struct.pack(">HHIHH", ExifTags.Base.Orientation, 3, 1, 6, 0) + struct.pack(">HHI4s", tag, 2, 4, b"abc")
    exif = b"Exif\0\0MM\0*" + struct.pack(">IH", 8, 2) + tags + bytes(4)

    assert kept(picture_file("JPEG", exif=exif)).size == (40, 60)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_no_damage_to_the_metadata_costs_the_picture(kind):
    exif, chance = Image.Exif(), random.Random(1)
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Ewa Nowak", ExifTags.Base.XResolution: 72})
    for _ in range(300):
        damaged = bytearray(exif.tobytes())
        for _ in range(3):
            damaged[chance.randrange(6, len(damaged))] = chance.choice([*range(13), 255])
        assert sorted(kept(picture_file(kind, exif=bytes(damaged[: chance.randrange(8, 200)]))).size) == [40, 60]


@pytest.mark.parametrize(("mode", "colour"), [("RGB", (9, 8, 7)), ("P", 0), ("L", 9), ("I;16", 0x8000)])
def test_a_png_with_a_colour_profile_keeps_its_transparent_colour(mode, colour):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()

    picture = kept(picture_file(mode=mode, colour=colour, transparency=colour, icc_profile=profile))

    assert picture.getpixel((0, 0))[3:] == (0,)


def test_a_png_keeps_its_transparency_and_loses_its_text_and_whatever_follows_it():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "Ewa Nowak")
    file = named(picture_file(mode="P", colour=0, transparency=0, pnginfo=notes).getvalue() + b"Ewa")

    content = encode_picture(file).content

    assert (Image.open(io.BytesIO(content)).getpixel((0, 0))[3], b"Ewa" in content) == (0, False)


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "shown"),
    [("JPEG", "CMYK", (0, 0, 0, 0), 255), ("PNG", "I;16", 0x8000, 128), ("PNG", "1", 1, 255), ("JPEG", "L", 0, 0)],
)
def test_every_kind_of_colour_comes_out_as_it_looked(kind, mode, colour, shown):
    assert kept(picture_file(kind, mode=mode, colour=colour)).getpixel((0, 0)) == (shown,) * 3


def test_what_is_kept_is_small():
    noise = io.BytesIO()
    Image.frombytes("RGB", (600, 600), random.Random(1).randbytes(600 * 600 * 3)).save(noise, "PNG")

    assert kept(picture_file(size=(4000, 400))).size == (2000, 200)
    assert len(encode_picture(named(noise.getvalue())).content) <= 512 * 1024


@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG or JPEG"),
        (lambda: picture_file("GIF").getvalue(), "not a PNG or JPEG"),
        (lambda: picture_file().getvalue()[:60], "damaged or incomplete"),
        (lambda: picture_file().getvalue().ljust(10 * 1024 * 1024 + 1), "up to 10 MB"),
        *((lambda side=side: png_that_claims(side, side), "25 million pixels") for side in (5001, 10_000, 60_000)),
    ],
)
def test_anything_else_is_refused_with_its_cause_and_the_crest_stays(organiser, event, content, refusal):
    give_branding(event, logos=0)
    crest = Picture.objects.get()

    assert refusal in send(organiser, event, "crest", named(content())).text
    assert Picture.objects.get() == crest


def test_a_crest_is_replaced_and_served_to_anyone_for_good(organiser, client, event):
    send(organiser, event, "crest", picture_file())
    old = Picture.objects.get().get_absolute_url()
    send(organiser, event, "crest", picture_file("JPEG"))

    response = client.get(Picture.objects.get().get_absolute_url())

    assert (response["Content-Type"], response["Cache-Control"]) == (
        "image/jpeg",
        "public, max-age=31536000, immutable",
    )
    assert Image.open(io.BytesIO(response.content)).size == (60, 40)
    assert client.get(old).status_code == 404
    assert "The crest, the logos" in organiser.get(at("history", event)).text


def test_logos_are_added_moved_and_removed_once_however_often_asked_even_when_locked(organiser, event):
    Event.objects.update(locked=True)
    for colour in ("red", "red", "green", "blue"):
        send(organiser, event, "logo", picture_file(colour=colour), **{"logo-name": colour})
    red, green, blue = Picture.objects.all()

    for _ in range(2):
        organiser.post(at("move_logo", event), {"picture": blue.pk, "before": green.pk})
        organiser.post(at("remove_picture", event), {"picture": red.pk})
        organiser.post(at("remove_picture", EventFactory()), {"picture": green.pk})

    assert [logo.name for logo in Branding.objects.get(event=event).logos] == ["blue", "green"]


def test_a_ninth_logo_is_refused(organiser, event):
    give_branding(event)

    assert "The strip holds 8 logos" in send(organiser, event, "logo", picture_file()).text
    assert Picture.objects.count() == 9


def test_it_is_on_the_projector_and_on_paper_as_text_and_no_page_reads_a_picture(organiser, settings):
    settings.PUBLIC_URL, event = "http://hall.test", EventFactory(games=1, rounds=1)
    crowd(event, 2)
    play_to_the_end(event)
    give_branding(event, logos=2)
    organiser.post(at("branding", event), {"form": "funding", "funding": "<b>Gmina</b>"})
    pictures = {picture.get_absolute_url() for picture in Picture.objects.all()}

    for path in [
        *(at(r, event) for r in ("screen", "poster", "protocol", "diplomas")),
        at("diplomas", event) + "?style=formal",
    ]:
        with CaptureQueriesContext(connection) as queries:
            page = organiser.get(path).text
        assert set(re.findall(r'src="(/look/[^"]+)', page)) == pictures, path
        assert "&lt;b&gt;Gmina" in page, path
        about_pictures = [query["sql"] for query in queries if "tournament_picture" in query["sql"]]
        assert ['"content"' in sql for sql in about_pictures] == [False], path


def test_a_copy_has_the_branding_and_keeps_it_when_the_original_goes(event):
    give_branding(event, logos=2, funding="Gmina")

    copy = copy_event(event=event, actor=None, name="Wiosna", key="0" * 32)
    event.delete()

    branding = Branding.objects.get(event=copy)
    assert (branding.funding, [logo.name for logo in branding.logos]) == ("Gmina", ["Sponsor 0", "Sponsor 1"])
    assert Image.open(io.BytesIO(branding.crest.content)).size == (300, 380)
