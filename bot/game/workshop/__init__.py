"""Building, improving, repairing and wiping."""
