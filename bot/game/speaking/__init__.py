"""Posts in character, and the rolls in them."""
