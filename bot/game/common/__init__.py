"""What several features share: finding things, rights, secrets, money, places and workers."""
