"""What every action runs on: the context, saving, timers and consent. It knows no feature."""
