"""Reading and writing droids: stat blocks, Foundry actors and our own files."""
