"""Pictures for the organiser's branding."""

import io

from PIL import Image

from tournament.branding.pictures import encode_picture
from tournament.branding.services import MOST_LOGOS, add_logo, set_crest, set_funding


def picture_file(kind="PNG", size=(60, 40), colour="red", mode="RGB", **options):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind, **options)
    file.seek(0)
    file.name = f"picture.{kind.lower()}"
    return file


def give_branding(event, logos=MOST_LOGOS, funding="Dofinansowano ze środków Gminy Lipowo. " * 5):
    set_crest(event=event, actor=None, picture=encode_picture(picture_file(size=(300, 380), colour="navy")))
    for number in range(logos):
        logo = picture_file(size=(150 + 90 * number, 200), colour=(30 * number, 120, 60))
        add_logo(event=event, actor=None, picture=encode_picture(logo), name=f"Sponsor {number}")
    set_funding(event=event, actor=None, funding=funding.strip())
