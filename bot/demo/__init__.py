"""The sample campaign in a browser: the real bot, on simcord's imitation of Discord."""
