import re

from django.template import Library
from django.utils.safestring import SafeString

register = Library()


@register.filter
def without_icons(cells: SafeString) -> SafeString:
    """A ranking's cells for a page that stands alone: an icon is a link to the app's own file."""
    return SafeString(re.sub(r"<svg.*?</svg>", "", cells))
