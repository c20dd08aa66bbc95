"""A player's character: its card, its skills and its payments."""
