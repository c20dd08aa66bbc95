"""The screens that lead to every other feature, and the buttons that lead on from a refusal."""
