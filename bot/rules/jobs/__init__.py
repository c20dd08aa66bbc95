"""Work that takes rolls and time, such as an install or a repair."""
