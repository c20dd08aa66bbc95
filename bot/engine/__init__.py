"""What every action runs on: its context, saving, timers and approvals. It knows no feature."""
