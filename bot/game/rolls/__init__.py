"""Rolls, odds, and asking for a roll."""
