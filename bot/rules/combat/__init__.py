"""Attacks, damage and conditions. Each function takes values and dice, and returns an outcome."""
