"""The Discord side: client, renderer, replies, post delivery and scheduler."""
