"""The law, as a GM applies it: scans, charges, penalties and seizures."""
