"""What every action runs on: the scene, saving, timers and consent. It knows no feature."""
