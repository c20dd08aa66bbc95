"""What every action runs on: records, cards, the scene, and the transaction around it."""
