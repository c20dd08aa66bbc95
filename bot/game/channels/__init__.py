"""The channels that a campaign posts in, and what happens when one is lost or exposed."""
