"""What is stored and sent: records and their kinds, calls, cards and text."""
