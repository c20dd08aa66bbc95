"""Hits and healing, which are the same in a fight and out of one."""
