"""Running and looking after a bot: settings, the guided set-up, and the database file."""
