"""The ways to play a stage. Only this package asks for one by name; everyone else asks `format_of(rules)`."""

from games.engine.formats.lookup import FORMATS, applies, format_of, has_bracket, results_of

__all__ = ["FORMATS", "applies", "format_of", "has_bracket", "results_of"]
