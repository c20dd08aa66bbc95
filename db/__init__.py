"""Storage. It speaks rows and knows no rules."""
