"""The rules as pure functions on frozen values. Time and dice are arguments."""
