"""Importing and exporting sheets and campaigns, and removing a member's data."""
