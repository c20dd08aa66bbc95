"""A fight by post: its rounds, its one card, and attacks."""
