"""`droidbay selftest`: trying everything that the bot relies on, on a real server."""
