from django.conf import settings

# A season's public pages are at /e/season.SLUG/, where the server keeps them in memory. An event's slug has no dot.
SEASON_PREFIX = "season."


def address_for_phones(path: str) -> str:
    """The page's full address for a QR code, or "" while other devices cannot reach this server."""
    return settings.PUBLIC_URL and f"{settings.PUBLIC_URL}{path}"
