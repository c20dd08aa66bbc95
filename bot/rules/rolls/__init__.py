"""What goes into a roll: its pool of dice, its difficulty, and how it is typed."""
