"""Reads and writes droids and people: stat blocks, other programs' files and our own."""
