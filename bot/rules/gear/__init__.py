"""Gear and bought items, and the figures that the tables give them."""
