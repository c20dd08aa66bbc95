"""Droids and people, with everything that is stored about them."""
