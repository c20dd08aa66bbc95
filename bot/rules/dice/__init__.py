"""Die codes, throws with the Wild Die, and their exact odds."""
