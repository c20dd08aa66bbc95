"""Finding what a member names: actors, models, craft and entries in the history."""
