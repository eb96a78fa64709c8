"""Staff pages that draw on every app: an event's home page, and a person's card."""
