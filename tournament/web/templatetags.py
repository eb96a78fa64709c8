import re
from collections.abc import Hashable
from decimal import Decimal
from functools import lru_cache

import segno
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from tournament.web.point_fields import points_text
from tournament.web.settings_tabs import TABS

register = template.Library()
register.filter("points", points_text)


@register.filter
def money(amount: Decimal) -> str:
    return gettext("PLN %(amount)s") % {"amount": number_format(amount, 2 if amount % 1 else 0)}


@register.filter
def beside(name: str, number: int) -> str:
    """A name that stands beside its start number, so without the one that tells a namesake apart."""
    return name.removesuffix(f" ({number})")


@register.simple_tag
@lru_cache(maxsize=64)
def icon(name: str) -> SafeString:
    """Drawn in place. For each `<use>` that arrives, Chromium loads the file again and lays out every icon anew."""
    symbols = (settings.ASSETS_DIR / "static" / "icons.svg").read_text("utf-8")
    shapes = dict(re.findall(r'<symbol id="(\w+)" viewBox="0 0 24 24">(.*)</symbol>', symbols)).get(name, "")
    return format_html('<svg class="icon" aria-hidden="true" viewBox="0 0 24 24">{}</svg>', mark_safe(shapes))


@register.simple_tag
@lru_cache(maxsize=16)
def qr_code(address: str) -> SafeString:
    drawing = segno.make_qr(address, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    return mark_safe(drawing.replace("<svg", '<svg aria-hidden="true"', 1))


@register.simple_tag(takes_context=True)
def tab(context: template.Context, label: str, route: str, *args: object, exact: bool = False) -> SafeString:
    """A link that is marked as current on its page, and on the pages below it."""
    address, here = reverse(route, args=args), context["request"].path
    current = here == address if exact else here.startswith(address)
    return format_html('<a href="{}"{}>{}</a>', address, mark_safe(' aria-current="page"' if current else ""), label)


@register.inclusion_tag("tournament/events/tabs.html", takes_context=True)
def settings_tabs(context: template.Context) -> dict[str, object]:
    request = context["request"]
    here = request.resolver_match.url_name
    open_pages = next((pages for pages in TABS.values() if any(here in page.routes for page in pages)), [])
    return {"tabs": TABS, "open_pages": open_pages, "here": here, "slug": request.event.slug}


@register.simple_tag(takes_context=True)
def button(
    context: template.Context, address: str, label: str, classes: str, *, quick: bool = False, **fields: object
) -> SafeString:
    """A form of one button. A quick one saves without a reload, so its view must lead back to a live page."""
    fields["csrfmiddlewaretoken"] = context["csrf_token"]
    return format_html(
        '<form class="inline" method="post" action="{}"{}>{}<button class="btn {}">{}</button></form>',
        address,
        " data-quick" if quick else "",
        format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items()),
        classes,
        label,
    )


@register.filter
def shown_by(value: Hashable, template_name: str) -> SafeString:
    """Renders an immutable value as `it`, once per language. A result changes few of a live page's rows."""
    return _rendered(value, template_name, get_language())


@lru_cache(maxsize=12_000)
def _rendered(value: Hashable, template_name: str, language: str) -> SafeString:
    return render_to_string(template_name, {"it": value})
