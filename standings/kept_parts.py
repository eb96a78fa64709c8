"""Parts of pages that are rendered again only when what they are made from has changed.

Unlike the filter `shown_by`, it takes values that cannot be hashed, and keeps one rendering of each part.
"""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string


class KeptParts:
    def __init__(self) -> None:
        self._kept: dict[tuple[str, object], tuple[object, str]] = {}

    def html(self, template: str, made_from: object, context: dict[str, Any], which: object = None) -> str:
        """Renders the template, unless `made_from` is the same as last time.

        So `made_from` must differ whenever the text would. `which` tells apart several uses of one template.
        """
        kept = self._kept.get((template, which))
        if kept is None or kept[0] != made_from:
            # A template may write into the context that it is given.
            kept = self._kept[template, which] = made_from, render_to_string(template, dict(context))
        return kept[1]


@lru_cache(maxsize=2048)
def kept_parts(event: int, language: str, player: int | None = None) -> KeptParts:
    """The store of a player's own parts, or of those that are the same for everyone."""
    return KeptParts()
