"""What a droid, a model or a campaign looks like on a card."""
