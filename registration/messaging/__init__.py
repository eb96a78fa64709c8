"""Messages to those who signed up, for the officer's own mail program or phone. The app sends nothing."""
