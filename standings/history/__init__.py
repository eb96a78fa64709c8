"""The event's history, as staff read it."""
