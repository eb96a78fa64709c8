"""A laptop has no PostgreSQL driver, so neither has a command that the tests run on SQLite. It starts sooner too."""

raise ImportError("psycopg is not installed")
