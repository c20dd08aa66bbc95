"""The routes of Discord's API that the bot uses. Any other is answered 404, as a mistake."""
