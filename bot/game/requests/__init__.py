"""Whatever waits for a yes or a roll."""
