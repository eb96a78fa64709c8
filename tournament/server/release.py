import hashlib
from importlib.metadata import version
from pathlib import Path


def release_mark(assets: Path) -> str:
    """Changes whenever an upgrade changes something that a browser may have kept."""
    digest = hashlib.sha256(version("django-bootstrap-static").encode())
    for path in sorted([*assets.glob("static/**/*"), *assets.glob("templates/**/*")]):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
