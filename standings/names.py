"""Released names. They are in `games`, whose pages for the boards show them too."""

from games.public_names import MOST_LETTERS, numbered, public_names

__all__ = ["MOST_LETTERS", "numbered", "public_names"]
