"""Tells one version of turniej from another, even in a checkout, whose version number does not change."""

import hashlib
from importlib.metadata import version
from pathlib import Path

_APPS = ("tournament", "registration", "games", "standings")
_CODE = Path(__file__).resolve().parents[2]


def code_digest(assets: Path, code: Path = _CODE) -> str:
    """A digest that changes whenever an upgrade may change a page or a file that a browser has kept."""
    digest = hashlib.sha256(version("django-bootstrap-static").encode())
    paths = [*assets.glob("static/**/*"), *assets.glob("templates/**/*"), *code.glob("tournament/locale/*/*/*.mo")]
    paths += [path for app in _APPS for path in (code / app).rglob("*.py")]
    for path in sorted(paths):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
