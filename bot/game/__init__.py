"""The runner, and one action per command: who may, what changes, what the card says."""
