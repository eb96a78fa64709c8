from django.conf import settings


def address_for_phones(path: str) -> str:
    """The page's full address for a QR code, or "" while other devices cannot reach this server."""
    return settings.PUBLIC_URL and f"{settings.PUBLIC_URL}{path}"
