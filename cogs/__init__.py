"""Slash command declarations. A handler is one call into the game."""
