"""The figures that /gm set can change, besides skills and attributes."""
