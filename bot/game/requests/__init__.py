"""Requests: calls that wait for someone to approve them, or to roll."""
