"""Droids in the field: places, journeys, loads and vessels."""
