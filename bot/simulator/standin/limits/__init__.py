"""Discord's limits, as models of the request bodies that it accepts."""
